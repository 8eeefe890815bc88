// Reads a typed number, and judges it.
import type { Mark } from "../../progress/log.ts";

export interface NumberBlank {
  value: number;
  tolerance: number | null;
  upToSign: boolean;
  /** The sentence has its own % sign after the blank. */
  inPercent?: boolean;
  /** Each known mistake's key, and the numbers that it leads to. */
  mistakes?: [key: string, values: number[]][];
}

interface Typed {
  value: number;
  /** The place value of the last digit written, or none for a fraction. */
  unit?: number;
}

const FIGURES = 3;
const DECIMAL = /^([+-]?)(\d*)(?:[.,](\d*))?(?:e([+-]?\d+))?$/;
const GROUPED = /^[+-]?\d{1,3}(?:([,.' ])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;
const PERCENT = /([%％]|per ?cent)\s*$/i;
const UNREADABLE = "That is not a number yet. Write it like 0.25 or 1/4.";

function readDecimal(text: string): Typed | string {
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `${text} could mean ${text.replace(",", "")} or ${text.replace(",", ".")}. Write the one you mean.`;
  }
  const separator = DECIMAL.test(text) ? undefined : GROUPED.exec(text)?.[1];
  const [, sign, whole = "", decimals = "", exponent = "0"] =
    DECIMAL.exec(separator ? text.replaceAll(separator, "") : text) ?? [];
  const value = Number(`${sign}${whole || 0}.${decimals || 0}e${exponent}`);
  if (!(whole + decimals) || !Number.isFinite(value)) return UNREADABLE;
  // Zeros at the end of a whole number may be rounding, as in 12300.
  const zeros = decimals ? 0 : (/0*$/.exec(whole)?.[0].length ?? 0);
  return { value, unit: 10 ** (Number(exponent) - decimals.length + zeros) };
}

/** The number, or why it cannot be read. */
function readNumber(written: string): Typed | string {
  const typed = written.replace(/\s*[*×x·]\s*10\s*(?:\^|\*\*)\s*\(?([-−+]?\d+)\)?/, "e$1");
  if (/\d\s*(?!e\s*[-−–+]?\s*\d)\p{L}/iu.test(typed))
    return "Give the number alone, with no unit or letters after it.";
  if (/[⁰¹²³⁴-⁹]|\d\s*[+*×^(]|\)/.test(typed.replace(/e\+/i, "e"))) return "Work it out to a single number.";
  const text = typed
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/, " ")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–—‐]/g, "-")
    .replace(/[⁄÷]/, "/")
    .replace(/^\s*(about|approx\.?|approximately|roughly)/, "")
    .replace(/[‘’]/g, "'")
    .replace(/^[\s"“”'=≈~]+|[\s"“”'°]+$/g, "")
    .replace(/\s*([-+/.,])\s*/g, "$1")
    .replace(/(?<=\.\d+)\.$/, "");
  const [, minus, whole, part, parts] = /^(-?)(\d+) (\d\d?)\/([1-9]\d?)$/.exec(text) ?? [];
  if (whole) return { value: (minus ? -1 : 1) * (Number(whole) + Number(part) / Number(parts)) };
  const [top = "", bottom, ...more] = text.split("/");
  const [above, below] = [readDecimal(top), readDecimal(bottom ?? "1")];
  if (typeof above === "string") return above;
  if (typeof below === "string") return below;
  if (more.length || !below.value) return UNREADABLE;
  return bottom === undefined ? above : { value: above.value / below.value };
}

function judge({ value, unit }: Typed, expected: number, tolerance: number | null): Mark {
  const error = Math.abs(value - expected);
  const within = (distance: number) => error <= distance + 1e-9 * Math.abs(expected);
  if (within(tolerance ?? 0)) return { status: "right" };
  const noise = Math.min(1e-6, 1e-9 * Math.max(1, Math.abs(expected)));
  const whole =
    Number.isSafeInteger(Math.round(expected)) && Math.abs(expected - Math.round(expected)) <= noise;
  if (!value) return { status: "wrong" };
  const coarsest = 10 ** (Math.floor(Math.log10(Math.abs(expected))) - FIGURES + 1);
  // 10.2 may stand for 10.16, and 10 for 10.02; a digit that is written must be right.
  const rounded = tolerance === null && within(Math.min(unit ?? coarsest, coarsest) / 2);
  if (whole && Math.abs(expected) >= 0.5) {
    const message = "Close so far. This one is a whole number, so give every digit.";
    return rounded && coarsest > 1 ? { status: "unfinished", message } : { status: "wrong" };
  }
  if (rounded) return { status: "right" };
  if (unit && within(Math.min(unit, coarsest * 10 ** (FIGURES - 1), 1) / 2)) {
    const wanted = tolerance === null ? "at least three significant figures" : "more decimal places";
    return { status: "unfinished", message: `Close so far. Give ${wanted}.` };
  }
  return { status: "wrong" };
}

function gradeAgainst(text: string, blank: NumberBlank): Mark {
  const percent = PERCENT.test(text);
  const typed = readNumber(text.replace(PERCENT, ""));
  if (typeof typed === "string") return { status: "unfinished", message: typed };
  const isShare = !blank.inPercent && Math.abs(blank.value) <= 1 + 1e-9;
  if (percent && !isShare && !blank.inPercent) {
    return { status: "unfinished", message: "This is not a share. Write it without the % sign." };
  }
  const unsigned = (value: number) => (blank.upToSign ? Math.abs(value) : value);
  const scaled = (by: number) =>
    judge(
      { value: unsigned(typed.value) * by, unit: typed.unit && typed.unit * by },
      unsigned(blank.value),
      blank.tolerance,
    );
  const mark = scaled(percent && isShare ? 0.01 : 1);
  if (mark.status !== "wrong" || percent) return mark;
  if (scaled(-1).status === "right")
    return { status: "wrong", message: "The size is right. Check the sign." };
  if (isShare && Math.abs(typed.value) > 1 && blank.value && scaled(0.01).status === "right") {
    return { status: "unfinished", message: "If that is a percentage, add the % sign." };
  }
  if (blank.inPercent && Math.abs(typed.value) <= 1 && blank.value && scaled(100).status === "right") {
    return { status: "unfinished", message: "The blank is followed by %, so give it as a percentage." };
  }
  return mark;
}

export function gradeNumber(text: string, blank: NumberBlank): Mark {
  const mark = gradeAgainst(text, blank);
  if (mark.status !== "wrong") return mark;
  const gives = (value: number) => gradeAgainst(text, { ...blank, value }).status === "right";
  // A rounded wrong number is the same mistake, unless the right one rounds to it too.
  const roundings = (value: number) =>
    [FIGURES, FIGURES - 1]
      .filter((figures) => value.toPrecision(figures) !== blank.value.toPrecision(figures))
      .map((figures) => Number(value.toPrecision(figures)));
  const typed = (value: number) => [value, ...roundings(value)].some(gives);
  const [mistake] = blank.mistakes?.find(([, values]) => values.some(typed)) ?? [];
  return mistake ? { status: "wrong", mistake } : mark;
}
