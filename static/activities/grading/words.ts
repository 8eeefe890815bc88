import type { Mark } from "../../progress/log.ts";

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[−–—‐]/g, "-")
    .replace(/^[\s"']+|[\s"'.]+$/g, "")
    .replace(/(?<=\p{L})-(?=\p{L})/gu, " ")
    .replace(/\s*([^\p{L}\p{N}\s])\s*/gu, "$1")
    .replace(/(?<=\p{L})\s+(?=\p{N})|(?<=\p{N})\s+(?=\p{L})/gu, "")
    .replace(/\s+/g, " ");
}

const lower = (text: string) => text.toLowerCase();
const unaccented = (text: string) => text.normalize("NFD").replace(/(?<=\p{L})[\u0300-\u036f]+/gu, "");

export function gradeWord(text: string, words: string[], matchCase = false): Mark {
  // A word made of punctuation alone, such as ".", would otherwise vanish.
  const key = (word: string) => plain(word) || word.trim();
  const fits = (fold: (text: string) => string) => words.some((word) => fold(key(word)) === fold(key(text)));
  if (fits(matchCase ? String : lower)) return { status: "right" };
  if (fits(lower)) return { status: "wrong", message: "Capital letters matter here." };
  if (fits((word) => unaccented(lower(word)))) return { status: "unfinished", message: "Check the accents." };
  return { status: "wrong" };
}
