import type { Mark } from "../../progress/log.ts";

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[−–—‐]/g, "-")
    .replace(/^[\s"']+|[\s"'.]+$/g, "")
    .replace(/(?<=\p{L})-(?=\p{L})/gu, " ")
    .replace(/\s*([^\p{L}\p{N}\s])\s*/gu, "$1")
    .replace(/\s+/g, " ");
}

export function gradeWord(text: string, words: string[]): Mark {
  // A word made of punctuation alone, such as ".", would otherwise vanish.
  const key = (word: string) => plain(word) || word.trim();
  return { status: words.some((word) => key(word) === key(text)) ? "right" : "wrong" };
}
