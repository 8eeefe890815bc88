// Under `serve`: reloads when the course is rebuilt, and shows its faults over the page.
import { make } from "./dom.ts";
import { siteRoot } from "./settings.ts";

export function followRebuilds(): void {
  const list = make("pre");
  const overlay = make(
    "div",
    { class: "faults", role: "alert" },
    make("h2", {}, "The course has faults"),
    list,
  );
  let events: EventSource | undefined;
  // A browser allows a host six connections, so tabs in the background give theirs up.
  const follow = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("preview-events", siteRoot));
    events.onmessage = ({ data }) => {
      const { version, faults } = JSON.parse(data);
      if (version !== document.documentElement.dataset.version) location.reload();
      list.textContent = faults;
      if (!faults) overlay.remove();
      else if (!overlay.isConnected) document.body.append(overlay);
    };
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}
