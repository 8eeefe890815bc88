// The last slide: what was right first time, what to revisit, and what is still to do.
import { find, make, setText } from "../page/dom.ts";
import { siteRoot } from "../page/settings.ts";
import { standingOf, tally } from "../progress/current.ts";
import {
  type ActivityEntry,
  type LessonEntry,
  reasonToRevisit,
  rightFirstTime,
} from "../progress/history.ts";

function listed({ id, title, taught }: ActivityEntry, reason = ""): HTMLElement {
  const item = make("li", {}, make("a", { href: `#${id}` }, title), make("span", {}, reason));
  if (reason && taught) {
    const link = make("a", { href: new URL(taught.address, siteRoot).href }, taught.title);
    item.append(make("p", { class: "caption", "data-taught": "" }, "Taught in ", link));
  }
  return item;
}

export function drawSummary(slide: HTMLElement, lesson: LessonEntry): void {
  const asked = lesson.activities
    .filter(({ counted }) => counted)
    .map((activity) => ({ activity, standing: standingOf(lesson.slug, activity.id) }));
  if (!asked.length) return;
  const revisit = asked
    .flatMap(({ activity, standing }) => {
      const why = reasonToRevisit(standing);
      return why ? [{ activity, ...why }] : [];
    })
    .sort((a, b) => a.rank - b.rank);
  const first = asked.filter(({ standing }) => rightFirstTime(standing));
  const left = asked.filter(({ activity, standing }) => activity.core && !standing.finished);
  const [finished, total] = tally(lesson);

  setText(find(slide, "[data-headline]"), left.length ? "Where you stand" : "Lesson complete");
  find(slide, "[data-scores]").hidden = false;
  const scores = { finished: `${finished} / ${total}`, first: first.length, revisit: revisit.length };
  for (const [name, score] of Object.entries(scores))
    setText(find(slide, `[data-score="${name}"]`), `${score}`);
  const rolls: Record<string, { activity: ActivityEntry; reason?: string }[]> = { revisit, left, first };
  for (const [name, entries] of Object.entries(rolls)) {
    const roll = find(slide, `[data-roll="${name}"]`);
    const items = entries.map(({ activity, reason }) => listed(activity, reason));
    roll.hidden = !items.length;
    find(roll, "ul").replaceChildren(...items);
  }
}
