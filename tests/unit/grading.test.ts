import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { gradeNumber, type NumberBlank } from "../../static/activities/grading/numbers.ts";
import { scrambled, shuffled } from "../../static/activities/grading/shuffle.ts";
import {
  gradeBlanks,
  gradeChoice,
  gradeGuess,
  gradeOrder,
} from "../../static/activities/grading/verdicts.ts";
import { gradeWord } from "../../static/activities/grading/words.ts";

fc.configureGlobal({ seed: 1, numRuns: 500 });

const status = (text: string, value: number, more: Partial<NumberBlank> = {}) =>
  gradeNumber(text, { value, tolerance: null, upToSign: false, ...more }).status;

const TYPED: [value: number, right: string[], unfinished: string[], wrong: string[]][] = [
  [
    0.5,
    ["0.5", ".5", "0,5", "1/2", " 1 / 2 ", "½", "50%", "50 %", "5e-1", "+0.50", "“0.5”", "0.5."],
    ["", "half", "50", "1/0"],
    ["0.6", "5", "-0.5"],
  ],
  [-3, ["-3", "−3", "– 3", "-3.0", "-6/2"], ["--3", "3-", "-3%"], ["3", "-3.001", "-2.999"]],
  [10.161722, ["10.2", "10.16", "10,1617", "≈ 10.162"], ["10", "10,162"], ["10.1", "10.17", "10.20", "11"]],
  [0.033828, ["0.0338", "3.38%", "0,0338"], ["0.034", "0.03", "3.4%"], ["0", "0.0339", "0.338"]],
  [1797, ["1797", "1 797", "1’797", "1,797.0"], ["1,797", "1800"], ["1790", "1796", "2000", "1.797"]],
  [2.998e8, ["2.998e8", "299800000"], ["3.00e8"], ["3.01e8", "2.99e8"]],
  [17.32, ["17.3"], ["17.3 m/s", "17.3m", "1.73e1 e"], []],
  [12345.6, ["12300", "12346", "1.23e4"], [], ["12400", "10000"]],
  [4.75, ["4¾", "4 3/4", "19÷4", "about 4.75"], ["4.8", "4+3/4", "19/(2+2)", "2²"], ["43/4"]],
  [939964521954.066, ["9.40e11"], [], ["9.39e11"]],
  [6.02214076e23, ["6.02e23"], [], ["6.03e23"]],
  [0, ["0", "0.0", "-0"], [], ["0.01"]],
  [6.626e-34, ["6.63e-34", "6.626 × 10^-34", "6.63*10**(-34)"], [], ["0", "6.63e-33"]],
];

test("the forms in which people type numbers are understood", () => {
  for (const [value, ...groups] of TYPED) {
    for (const [place, expected] of ["right", "unfinished", "wrong"].entries()) {
      for (const text of groups[place] ?? [])
        assert.equal(status(text, value), expected, `${text} for ${value}`);
    }
  }
});

test("a tolerance, either sign and a % in the sentence are honoured", () => {
  assert.equal(status("13", 15, { tolerance: 2 }), "right");
  assert.equal(status("12.9", 15, { tolerance: 2 }), "wrong");
  assert.equal(status("0.97", 0.9678, { tolerance: 0.001 }), "unfinished");
  assert.equal(status("0.792", -0.79198, { upToSign: true }), "right");
  const percent = (text: string) => status(text, 90, { inPercent: true });
  assert.deepEqual(["90", "90%", "0.9", "9"].map(percent), ["right", "right", "unfinished", "wrong"]);
});

const values = fc
  .tuple(fc.double({ min: 1e-4, max: 1e6, noNaN: true }), fc.constantFrom(1, -1))
  .map(([size, sign]) => size * sign)
  .filter((value) => Math.abs(value) < 0.5 || Math.abs(value - Math.round(value)) > 1e-2);

test("any number correctly rounded to three or more figures is right", () => {
  fc.assert(
    fc.property(values, fc.integer({ min: 3, max: 9 }), (value, figures) => {
      assert.equal(status(value.toPrecision(figures), value), "right");
    }),
  );
});

test("a number that is two percent off is never right", () => {
  fc.assert(fc.property(values, (value) => status((value * 1.02).toPrecision(6), value) !== "right"));
});

test("any text gets a verdict, and an unfinished one has a reason", () => {
  const texts = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(..."0123456789.,/-e% ") }));
  fc.assert(
    fc.property(texts, values, (text, value) => {
      const mark = gradeNumber(text, { value, tolerance: null, upToSign: false });
      assert.ok(mark.status !== "unfinished" || mark.message);
    }),
  );
});

test("a word ignores case, spacing and the kind of quote, but not spelling", () => {
  const words = ["Student's t", "(n, 2)", "low-rank"];
  for (const text of [" STUDENT’S  T ", "“student's t”.", "(n,2)", "( N , 2 )", "low rank"]) {
    assert.equal(gradeWord(text, words).status, "right", text);
  }
  assert.equal(gradeWord("(2, n)", words).status, "wrong");
  assert.equal(gradeWord("=", ["≠"]).status, "wrong");
  assert.equal(gradeWord("H 2 O", ["H₂O"]).status, "right");
  assert.equal(gradeWord("Le Châtelier", ["le chatelier"]).status, "unfinished");
  assert.deepEqual(
    ["Co", "CO"].map((text) => gradeWord(text, ["Co"], true).status),
    ["right", "wrong"],
  );
});

test("an unfinished blank is never wrong, and keeps a guess from being judged at all", () => {
  const [right, wrong, unfinished] = [{ status: "right" }, { status: "wrong" }, { status: "unfinished" }];
  assert.equal(gradeBlanks({ 0: right, 1: unfinished }).status, "unfinished");
  assert.equal(gradeBlanks({ 0: wrong, 1: unfinished }).status, "wrong");
  assert.deepEqual(gradeGuess({ 0: wrong, 1: unfinished }), {
    status: "unfinished",
    marks: { 1: unfinished },
  });
});

test("a choice is right for exactly the right options", () => {
  const some = fc.subarray(["a", "b", "c", "d"], { minLength: 1 });
  fc.assert(
    fc.property(
      some,
      some,
      (picked, right) => (gradeChoice(picked, right).status === "right") === (`${picked}` === `${right}`),
    ),
  );
});

function permutations(items: string[]): string[][] {
  if (!items.length) return [[]];
  return items.flatMap((item, place) =>
    permutations(items.toSpliced(place, 1)).map((rest) => [item, ...rest]),
  );
}

test("of every order of four cards, two with the same text, exactly the valid ones pass", () => {
  const passing = (stages: string[][]) =>
    permutations(stages.flat())
      .filter((sequence) => gradeOrder(sequence, stages).status === "right")
      .map((sequence) => sequence.join(""))
      .sort();
  assert.deepEqual(passing([["a"], ["b"], ["a"], ["c"]]), ["abac", "abac"]);
  assert.deepEqual(passing([["a"], ["b", "a"], ["c"]]), ["aabc", "aabc", "abac", "abac"]);
});

test("an order never starts solved, and keeps its cards", () => {
  const stage = fc.array(fc.constantFrom("a", "b", "c", "d"), { minLength: 1, maxLength: 3 });
  const activities = fc
    .array(stage, { minLength: 2, maxLength: 4 })
    .filter((all) => new Set(all.flat()).size > 1);
  fc.assert(
    fc.property(activities, fc.string(), (stages, seed) => {
      const start = scrambled(stages, seed);
      assert.equal(gradeOrder(start, stages).status, "wrong");
      assert.deepEqual(start.toSorted(), stages.flat().sort());
    }),
  );
});

test("a shuffle ignores the author's order and favours no place", () => {
  const keys = ["0a1b2c3d4e", "9f8e7d6c5b", "5566778899", "abcdefabcd"];
  const places = [0, 0, 0, 0];
  for (let seed = 0; seed < 2000; seed++) {
    assert.deepEqual(shuffled(keys, `${seed}`), shuffled(keys.toReversed(), `${seed}`));
    places[shuffled(keys, `${seed}`).indexOf(keys[0])]++;
  }
  assert.ok(
    places.every((count) => count > 420 && count < 580),
    `${places}`,
  );
});

test("a large whole number must be right to its last digit", () => {
  const statuses = (texts: string[], value: number, more = {}) =>
    texts.map((text) => status(text, value, more));
  assert.deepEqual(
    statuses(["4294967295", "4,294,967,295", "4294967296", "4294967295.4", "4.29e9"], 2 ** 32 - 1),
    ["right", "right", "wrong", "wrong", "unfinished"],
  );
  assert.deepEqual(statuses(["4294967296", "4294967297"], 2 ** 32 - 1, { tolerance: 1 }), ["right", "wrong"]);
  assert.deepEqual(statuses(["4294967295.5", "4294967297", "4.29e9"], 4294967295.5), [
    "right",
    "wrong",
    "right",
  ]);
  const top = ["18446744073709551615", "1.8446744073709551615e19", "18446744073709551616", "1.84e19"];
  assert.deepEqual(statuses(top, 2 ** 64, { digits: top[0] }), ["right", "right", "wrong", "unfinished"]);
  assert.equal(status(`-${top[0]}`, 2 ** 64, { digits: top[0], upToSign: true }), "right");
  assert.notEqual(status(`${top[0]}.5`, 2 ** 64, { digits: top[0] }), "right");
});

test("no whole number of any size passes for its neighbour", () => {
  const wholes = fc.nat(120).chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits)));
  fc.assert(
    fc.property(wholes, fc.bigInt(-3n, 3n), (whole, off) => {
      const digits = Number.isSafeInteger(Number(whole)) ? undefined : String(whole);
      assert.equal(status(String(whole + off), Number(whole), { digits }) === "right", off === 0n);
    }),
  );
});
