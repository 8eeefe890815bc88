// The hidden frame through which every page of a portable build shares one localStorage.

const isOurs = (key: unknown): key is string => typeof key === "string" && key.startsWith("slatework:");
const tell = (message: object) => parent.postMessage(message, "*");

// On a web server any site could frame this page, and the pages there share their storage anyway.
if (location.protocol === "file:") {
  tell({ items: Object.fromEntries(Object.entries(localStorage).filter(([key]) => isOurs(key))) });
  addEventListener("storage", ({ key, newValue }) => isOurs(key) && tell({ key, value: newValue }));
  addEventListener("message", ({ source, data: { key, value } }) => {
    if (source !== parent || !isOurs(key)) return;
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      tell({ failed: true });
    }
  });
}

export {};
