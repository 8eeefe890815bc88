import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { gradeNumber } from "../../static/activities/grading/numbers.ts";
import { type BlankWithSlips, gradeNumbers, proveSlips } from "../../static/activities/grading/slips.ts";

fc.configureGlobal({ seed: 1, numRuns: 300 });

type Fence = [key: string, fit: "any" | "each" | "scale", numbers: number[]];

/** Blanks that every fence covers. */
function blanksOf(values: number[], ...fences: Fence[]): BlankWithSlips[] {
  return values.map((value, place) => ({
    value,
    tolerance: null,
    upToSign: false,
    slips: fences.map(([key, fit, numbers], fence) => ({
      fence,
      key,
      fit,
      numbers: numbers.filter((_, index) => fit === "any" || index === place).map((value) => ({ value })),
    })),
  }));
}

const marks = (blanks: BlankWithSlips[], texts: string[]) =>
  gradeNumbers(blanks.map((blank, place) => ({ text: texts[place] ?? "", blank })));

/** What is said of each blank, with "-" for nothing. */
const said = (blanks: BlankWithSlips[], ...texts: string[]) =>
  marks(blanks, texts)
    .map(({ status, mistake, message }) => mistake ?? (status === "wrong" && message ? "sign" : "-"))
    .join(" ");

test("a known wrong number is named as a right one would be read", () => {
  const blanks = blanksOf([0.9], ["first", "any", [1 / 3, 0.9]], ["second", "any", [1 / 3, -0.9]]);
  const named = (text: string) => said(blanks, text);
  assert.deepEqual(["1/3", "33.3%", "0,333", "-.9"].map(named), ["first", "first", "first", "second"]);
  assert.deepEqual(["0.9", "0.34", "third"].map(named), ["-", "-", "-"]);
  assert.equal(named("0.33"), "first");
});

test("a slip is named only when every blank that it covers fits it", () => {
  const each = blanksOf([100, 25], ["swapped", "each", [25, 100]]);
  assert.equal(said(each, "25", "100"), "swapped swapped");
  assert.equal(said(each, "400", "100"), "- -");
  assert.equal(said(each, "100", "100"), "- -");
  const any = blanksOf([100, 25], ["other", "any", [25, 100]]);
  assert.equal(said(any, "400", "100"), "- -");
  assert.equal(said(any, "100", "100"), "- other");
});

test("half an answer names a slip only if no other could be meant", () => {
  const blanks = blanksOf([100, 25], ["swapped", "each", [25, 100]], ["sums", "each", [400, 100]]);
  assert.equal(said(blanks, "", "100"), "- -");
  assert.equal(said(blanks, "400", ""), "sums -");
  assert.equal(said(blanks, "400", "100"), "sums sums");
});

test("the sign is blamed only when nothing else is wrong", () => {
  const blanks = blanksOf([-2, -1]);
  assert.equal(said(blanks, "3", "1"), "- -");
  assert.equal(said(blanks, "-2", "1"), "- sign");
  assert.equal(said(blanks, "2", "1"), "sign sign");
});

test("any multiple of a direction fits it, except one that is about the answer", () => {
  const blanks = blanksOf([-0.6, 0.8], ["long", "scale", [-3, 4]]);
  for (const texts of ["-36 48", "-3/4 1", "1 -1.33", "-.06 .08"])
    assert.equal(said(blanks, ...texts.split(" ")), "long long", texts);
  for (const texts of ["-0.61 0.8", "3 4", "-3 5", "0 0", "-3"])
    assert.equal(said(blanks, ...texts.split(" ")), "- -", texts);
  assert.equal(said(blanks, "0.6", "-0.8"), "sign sign");
});

const small = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 });

test("slips never change a grade, and one that is named accounts for every number typed", () => {
  fc.assert(
    fc.property(small, small, small, fc.constantFrom("any", "each"), (right, wrong, typed, fit) => {
      const blanks = blanksOf(right, ["slip", fit, wrong]);
      for (const [place, mark] of marks(blanks, typed.map(String)).entries()) {
        assert.equal(mark.status, gradeNumber(String(typed[place]), blanks[place]).status);
        if (mark.message) assert.deepEqual(typed.map(Math.abs), right.map(Math.abs));
        if (mark.mistake && fit === "each") assert.deepEqual(typed, wrong);
        if (mark.mistake) assert.ok(typed.every((n, index) => wrong.includes(n) || n === right[index]));
      }
    }),
  );
});

test("the build learns which fences could be marked right, and which are never heard", () => {
  const fences = [[2.501], [0.33], [1 / 3], [0.3333], [7]].map((numbers): Fence => ["key", "any", numbers]);
  assert.deepEqual(proveSlips(blanksOf([2.5], ...fences)), [
    [0, "passes"],
    [3, "unheard"],
  ]);
  assert.deepEqual(proveSlips(blanksOf([2 ** 32 - 1], ["key", "any", [2 ** 32]])), []);
});
