import assert from "node:assert/strict";
import { test } from "node:test";
import { bringIn } from "../../static/progress/bring-in.ts";
import { doStoredClears } from "../../static/progress/clears.ts";
import { erase } from "../../static/progress/erase.ts";
import { exportProgress } from "../../static/progress/export.ts";
import { readProgress } from "../../static/progress/file.ts";
import { matcher, reasonToRevisit, rightFirstTime, standings } from "../../static/progress/history.ts";
import { planReviews } from "../../static/progress/schedule.ts";
import { Store } from "../../static/progress/store.ts";
import { fakeStorage } from "../support/storage.ts";

const HERE = { lesson: "l", activity: "q", fingerprint: "f" };
const QUESTIONS = [{ id: "q", fingerprint: "f" }];

const attempt = (status, more = {}) => ({
  type: "attempt",
  ...HERE,
  verdict: { status },
  context: "lesson",
  ...more,
});

function standingAfter(...happenings) {
  const log = happenings.map((happening, time) => ({ ...happening, id: `e${time}`, time: time + 1 }));
  return standings(log.toReversed(), "l", QUESTIONS).get("q");
}

test("starting again reopens a question but does not erase the first try", () => {
  const standing = standingAfter(attempt("wrong"), attempt("right"), { type: "reset", ...HERE });
  assert.equal(standing.finished, false);
  assert.equal(rightFirstTime(standing), false);
  assert.equal(reasonToRevisit(standing).reason, "Your first answer was wrong");
});

test("an undone reset never happened", () => {
  assert.ok(
    standingAfter(attempt("right"), { type: "reset", ...HERE }, { type: "undo", entry: "e1" }).finished,
  );
});

test("a right answer to an earlier wording does not finish the question", () => {
  assert.equal(standingAfter(attempt("right", { fingerprint: "old" })).finished, false);
});

test("work follows its question through a new id, and keeps to its id through a rewording", () => {
  const ownerOf = matcher(
    [
      { id: "a", fingerprint: "new" },
      { id: "a-2", fingerprint: "f" },
    ],
    [],
  );
  assert.equal(ownerOf({ activity: "a", fingerprint: "f" }), "a-2");
  assert.equal(ownerOf({ activity: "a", fingerprint: "old" }), "a");
  assert.equal(ownerOf({ activity: "gone", fingerprint: "old" }), undefined);
});

test("a question that inherits a removed one's id keeps its own work alone", () => {
  const standing = standingAfter(attempt("right", { activity: "q-2" }), {
    type: "reset",
    ...HERE,
    fingerprint: "removed",
  });
  assert.ok(standing.finished);
});

test("a wrong answer comes back the next day, however well it was known", () => {
  const day = 86_400_000;
  const attempts = ["right", "right", "right", "wrong"].map((status, n) =>
    attempt(status, { time: 30 * n * day }),
  );
  const [{ due }] = planReviews([{ slug: "l", activities: QUESTIONS }], () => ({ attempts }));
  assert.equal(due, 91 * day);
});

test("on a shared computer, an import after a reset brings back the file's work and nobody else's", async () => {
  const [course, storage] = [{ id: "c", title: "C" }, fakeStorage()];
  const store = new Store("c", () => storage, assert.fail);
  const sitting = (name) => {
    store.put("setting", "name", name);
    store.append(
      attempt("done", { answer: { name }, solutionShown: false, verdict: { status: "done", tone: "wrong" } }),
    );
    store.put("draft", "l/q/f", { ...HERE, kind: "steps", time: store.now(), answer: { name } });
    const file = readProgress(exportProgress(store, course), course);
    erase(store, null);
    return file;
  };
  const [first] = ["first", "second"].map(sitting);
  await bringIn(store, first, { whose: assert.fail });
  const { name, log, drafts } = JSON.parse(
    exportProgress(new Store("c", () => storage, assert.fail), course),
  );
  assert.deepEqual([name, drafts], ["first", first.drafts]);
  assert.deepEqual(
    standings(log, "l", QUESTIONS).get("q").attempts,
    first.log.map(({ imported: _, ...rest }) => rest),
  );
  assert.equal(first.log[0].verdict.tone, "wrong");
});

test("a damaged record does not take the others with it", () => {
  const storage = fakeStorage({ "slatework:c:log:bad": "{", "slatework:c:log:null": "null" });
  new Store("c", () => storage, assert.fail).append(attempt("right"));
  const log = new Store("c", () => storage, assert.fail).list("log");
  assert.ok(standings(log, "l", QUESTIONS).get("q").finished);
});

test("progress from a newer format is left untouched, and the student is told", () => {
  const items = { "slatework:c:setting:version": "2", "slatework:c:setting:profile": '"p"' };
  const [storage, warnings] = [fakeStorage(items), []];
  new Store(
    "c",
    () => storage,
    (text) => warnings.push(text),
  ).append(attempt("right"));
  assert.deepEqual({ ...storage }, items);
  assert.match(warnings[0], /newer version/);
});

test("a prediction is finished by being made, with or without a confidence", () => {
  assert.ok(standingAfter(attempt("wrong", { answer: { committed: true } })).finished);
  assert.ok(!standingAfter(attempt("wrong", { answer: {} })).finished);
});

test("work that a stored clear hides is erased, and work whose clear was undone is kept", () => {
  const storage = fakeStorage();
  const open = () => new Store("c", () => storage, assert.fail);
  const old = open();
  const { profile } = old.progress;
  old.append(attempt("wrong", { answer: "the last student's" }));
  old.put("draft", "l/q/f", { ...HERE, kind: "fill", time: old.now(), answer: "the last student's" });
  old.put("setting", "opened/l/the last student's/f/1", old.now());
  old.append({ type: "clear", lesson: null });
  const kept = [old.append(attempt("right")), old.append(attempt("right", { lesson: "m" }))];
  old.append({ type: "undo", entry: old.append({ type: "clear", lesson: "m" }).id });
  old.append(attempt("right", { lesson: "n" }));
  old.append({ type: "clear", lesson: "n" });
  doStoredClears(open());
  assert.deepEqual(open().progress.log, kept);
  assert.notEqual(open().progress.profile, profile);
  assert.ok(!JSON.stringify(storage).includes("the last student's"));
});

test("an import with no room changes nothing, even where it would replace someone's work", async () => {
  const [theirs, ours] = [fakeStorage(), fakeStorage({}, 600)].map(
    (each) => new Store("c", () => each, assert.fail),
  );
  theirs.append(attempt("right", { answer: "x".repeat(600) }));
  ours.append(attempt("wrong"));
  ours.put("setting", "name", "Student 1");
  const before = ours.progress;
  for (const whose of ["mine", "theirs"]) {
    assert.equal(await bringIn(ours, theirs.progress, { whose: () => whose, handOver() {} }), "no room");
    assert.deepEqual(ours.progress, before);
  }
});
