// Reads a typed number, and judges it.
import type { Mark } from "../../progress/log.ts";

export interface Quantity {
  value: number;
  /** Every digit of a whole number that is too large for `value` to hold. */
  digits?: string;
}

export interface NumberBlank extends Quantity {
  tolerance: number | null;
  upToSign: boolean;
  /** The sentence has its own % sign after the blank. */
  inPercent?: boolean;
}

interface Typed extends Quantity {
  /** The place value of the last digit written, or none for a fraction. */
  unit?: number;
}

export const FIGURES = 3;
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
  const shift = Number(exponent) - decimals.length;
  const typed = { value, unit: 10 ** (shift + zeros) };
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return typed;
  const [written, power] = [BigInt(`${sign}${whole}${decimals}`), 10n ** BigInt(Math.abs(shift))];
  if (shift >= 0) return { ...typed, digits: String(written * power) };
  return written % power ? typed : { ...typed, digits: String(written / power) };
}

/** The number, or why it cannot be read. */
export function readNumber(written: string): Typed | string {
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

export function negated<Each extends Quantity>(number: Each): Each {
  return { ...number, value: -number.value, digits: number.digits && String(-BigInt(number.digits)) };
}

function isWhole({ value, digits }: Quantity): boolean {
  const nearest = Math.round(value);
  const noise = Math.min(1e-6, 1e-9 * Math.abs(value));
  return !!digits || (!!nearest && Number.isSafeInteger(nearest) && Math.abs(value - nearest) <= noise);
}

function distance(typed: Quantity, truth: Quantity): number {
  if (typed.digits && truth.digits) return Math.abs(Number(BigInt(typed.digits) - BigInt(truth.digits)));
  // What is not a whole number cannot be that whole number, even where floats cannot tell them apart.
  return Math.max(Math.abs(typed.value - truth.value), truth.digits ? 0.5 : 0);
}

function judge(typed: Typed, truth: Quantity, tolerance: number | null): Mark {
  const { value, unit } = typed;
  const [error, size, whole] = [distance(typed, truth), Math.abs(truth.value), isWhole(truth)];
  // Rounding noise grows with the number, but excuses no digit that the number is known to.
  const noise = Math.min(1e-9 * size, Math.max(1e-3, whole ? 0 : 1e-14 * size));
  const within = (reach: number) => error <= reach + noise;
  if (within(tolerance ?? 0)) return { status: "right" };
  if (!value) return { status: "wrong" };
  const coarsest = 10 ** (Math.floor(Math.log10(size)) - FIGURES + 1);
  // 10.2 may stand for 10.16, and 10 for 10.02; a digit that is written must be right.
  const rounded = tolerance === null && within(Math.min(unit ?? coarsest, coarsest) / 2);
  if (whole) {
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

export function gradeNumber(text: string, blank: NumberBlank): Mark {
  const percent = PERCENT.test(text);
  const typed = readNumber(text.replace(PERCENT, ""));
  if (typeof typed === "string") return { status: "unfinished", message: typed };
  const isShare = !blank.inPercent && Math.abs(blank.value) <= 1 + 1e-9;
  if (percent && !isShare && !blank.inPercent) {
    return { status: "unfinished", message: "This is not a share. Write it without the % sign." };
  }
  const unsigned = <Each extends Quantity>(number: Each) =>
    blank.upToSign && number.value < 0 ? negated(number) : number;
  const scaled = (by: number) =>
    judge(
      unsigned(by === 1 ? typed : { value: typed.value * by, unit: typed.unit && typed.unit * by }),
      unsigned(blank),
      blank.tolerance,
    );
  const mark = scaled(percent && isShare ? 0.01 : 1);
  if (mark.status !== "wrong" || percent) return mark;
  if (isShare && Math.abs(typed.value) > 1 && blank.value && scaled(0.01).status === "right") {
    return { status: "unfinished", message: "If that is a percentage, add the % sign." };
  }
  if (blank.inPercent && Math.abs(typed.value) <= 1 && blank.value && scaled(100).status === "right") {
    return { status: "unfinished", message: "The blank is followed by %, so give it as a percentage." };
  }
  return mark;
}
