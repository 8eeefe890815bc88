const asked = new URLSearchParams(location.search).get("view");

/** How a lesson is shown. */
export const view = asked === "handout" || asked === "presenter" ? asked : "slides";
