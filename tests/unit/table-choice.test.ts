import assert from "node:assert/strict";
import { test } from "node:test";
import { amended, isTicked } from "../../static/activities/explore/table-choice.ts";

test("ticks add up, and a list of columns replaces them", () => {
  const choice = amended(amended({ own: "a" }, { ticks: { x: false } }), { ticks: { y: true } });
  assert.deepEqual(choice, { own: "a", ticks: { x: false, y: true } });
  assert.deepEqual(amended(choice, { columns: [] }), { own: "a", columns: [] });
});

test("a new header ends what was said of columns by name, and a new sheet ends everything", () => {
  const choice = { own: "a", label: "x", ticks: { y: true }, rows: { 4: false } };
  assert.deepEqual(amended(choice, { header: false }), { own: "a", rows: { 4: false }, header: false });
  assert.deepEqual(amended(choice, { sheet: "B" }), { sample: undefined, own: "a", sheet: "B" });
});

test("the student's tick outranks an older report, whatever the column is called", () => {
  const column = { name: "constructor", role: "", ticked: false };
  assert.equal(isTicked({ ticks: {} }, column), false);
  assert.equal(isTicked({ ticks: { constructor: true } }, column), true);
});
