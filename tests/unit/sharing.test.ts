// Several students take turns at several browsers. Every answer is stamped with who gave it, so the test
// can tell at any moment whether some has been lost, or has gone to another student.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { bringIn } from "../../static/progress/bring-in.ts";
import { erase } from "../../static/progress/erase.ts";
import { exportProgress } from "../../static/progress/export.ts";
import { readProgress } from "../../static/progress/file.ts";
import { hasWork } from "../../static/progress/identity.ts";
import { mergeChanges } from "../../static/progress/merge.ts";
import { draftKey, Store } from "../../static/progress/store.ts";
import { fakeStorage } from "../support/storage.ts";

const COURSE = { id: "c", title: "C" };
const NAMES = ["Student 0", "Student 1", "", ""];
const answersIn = ({ log, drafts }) => [...log, ...drafts].flatMap(({ answer }) => answer?.text ?? []);
const authorOf = (text) => Number(text[0]);

class Classroom {
  browsers = [0, 1, 2].map(() => ({ storage: fakeStorage(), undoable: [] }));
  files = [];
  /** Answers that their author has not chosen to be rid of. */
  precious = new Set();
  /** Whose each profile has been. */
  profiles = new Map();
  count = 0;

  /** A new page each time, so that only what was really stored counts. */
  open({ storage }) {
    return new Store("c", () => storage, assert.fail);
  }

  export(store, student) {
    this.files.push({ student, text: exportProgress(store, COURSE) });
  }

  /** Students tell the truth when they are asked. */
  async bring(browser, coming, student) {
    const [store, before] = [this.open(browser), browser.holder];
    const whose = async () => (before === student ? "mine" : "theirs");
    const outcome = await bringIn(store, coming, { whose, handOver: () => this.export(store, before) });
    assert.notEqual(outcome, "no room");
    const held = new Set(answersIn(this.open(browser).progress));
    assert.deepEqual(
      answersIn(coming).filter((text) => !held.has(text)),
      [],
    );
    browser.holder = student;
  }

  /** To give up an Undo is to give up what it holds. */
  leavePage(browser) {
    for (const { erased } of browser.undoable.splice(0)) {
      for (const text of answersIn(erased)) this.precious.delete(text);
    }
  }

  reset(browser, lesson) {
    const erased = erase(this.open(browser), lesson);
    browser.undoable.push({ erased, lesson, student: browser.holder });
    if (lesson !== null) return;
    browser.holder = undefined;
    assert.deepEqual(Object.keys(browser.storage).sort(), [
      "slatework:c:setting:profile",
      "slatework:c:setting:version",
    ]);
  }

  async play({ move, student, place, question, pick }) {
    const browser = this.browsers[place];
    const address = { lesson: `l${question % 2}`, activity: `q${question}`, fingerprint: "f" };
    const other = browser.holder !== undefined && browser.holder !== student;
    // A lesson's Undo is on that lesson's page, which nothing else is done from.
    if (browser.undoable.some(({ lesson }) => lesson) && (other || ["import", "reset all"].includes(move))) {
      this.leavePage(browser);
    }
    if (move === "import") {
      const own = this.files.filter((file) => file.student === student);
      const coming = own.length && readProgress(own[pick % own.length].text, COURSE);
      if (coming && hasWork(coming)) await this.bring(browser, coming, student);
    } else if (move === "undo") {
      const { erased, lesson, student: owner } = browser.undoable.pop() ?? {};
      if (lesson) this.open(browser).putAll(mergeChanges(this.open(browser), erased));
      else if (erased && hasWork(erased)) await this.bring(browser, erased, owner);
    } else if (other) {
      // Nobody types into work that they can see is not theirs. They export it for its owner, and reset.
      this.export(this.open(browser), browser.holder);
      this.reset(browser, null);
    } else if (move === "type" || move === "check") {
      const store = this.open(browser);
      const answer = { text: `${student} wrote ${this.count++}` };
      const overwritten = store.get("draft", draftKey(address))?.answer.text;
      if (!store.list("log").some((entry) => entry.answer?.text === overwritten))
        this.precious.delete(overwritten);
      store.put("draft", draftKey(address), { ...address, kind: "fill", time: store.now(), answer });
      const verdict = { status: pick % 2 ? "right" : "wrong" };
      if (move === "check") {
        store.append({
          type: "attempt",
          ...address,
          answer,
          verdict,
          context: "lesson",
          solutionShown: false,
        });
      }
      if (NAMES[student]) store.put("setting", "name", NAMES[student]);
      this.precious.add(answer.text);
      browser.holder = student;
    } else if (move === "leave") {
      this.leavePage(browser);
    } else if (browser.holder === student) {
      if (move === "export") this.export(this.open(browser), student);
      else this.reset(browser, move === "reset all" ? null : address.lesson);
    }
  }

  check() {
    const bodies = [
      ...this.browsers.map((browser) => [browser.holder, this.open(browser).progress]),
      ...this.browsers.flatMap(({ undoable }) => undoable.map(({ student, erased }) => [student, erased])),
      ...this.files.map(({ student, text }) => [student, JSON.parse(text)]),
    ];
    for (const [student, progress] of bodies) {
      assert.deepEqual(
        answersIn(progress).filter((text) => authorOf(text) !== student),
        [],
      );
      if (!hasWork(progress)) continue;
      assert.equal(progress.name, NAMES[student]);
      assert.equal(this.profiles.get(progress.profile) ?? student, student);
      this.profiles.set(progress.profile, student);
    }
    const held = new Set(bodies.flatMap(([, progress]) => answersIn(progress)));
    assert.deepEqual(
      [...this.precious].filter((text) => !held.has(text)),
      [],
    );
  }
}

const MOVES = [
  "type",
  "check",
  "check",
  "export",
  "export",
  "import",
  "import",
  "undo",
  "undo",
  "reset all",
  "reset lesson",
  "leave",
];
const turn = fc.record({
  move: fc.constantFrom(...MOVES),
  student: fc.nat(NAMES.length - 1),
  place: fc.nat(2),
  question: fc.nat(2),
  pick: fc.nat(9),
});

test("whatever students do at shared browsers, no work is lost and none goes to another", async (context) => {
  // Each browser's clock is its own, and may be behind.
  let clock = 1e12;
  context.mock.method(Date, "now", () => clock);
  const played = fc.asyncProperty(
    fc.array(fc.tuple(turn, fc.boolean()), { minLength: 30, maxLength: 80 }),
    async (turns) => {
      const room = new Classroom();
      let last = turns[0][0];
      for (const [step, [next, stays]] of turns.entries()) {
        // A student usually does several things before getting up.
        last = stays || next.pick > 4 ? { ...next, student: last.student, place: last.place } : next;
        clock = 1e12 + 1000 * step - 7300 * last.place;
        await room.play(last);
        room.check();
      }
    },
  );
  await fc.assert(played, { seed: 12, numRuns: 300 });
});
