import MiniSearch, { type SearchOptions } from "minisearch";
import { stemmer } from "stemmer";

export interface SearchEntry {
  /** The slide's address in the site. */
  id: string;
  lesson: string;
  title: string;
  keywords: string;
  text: string;
}
/** `marks` says whether a word of the text is one that was looked for. */
export type Hit = SearchEntry & { marks(word: string): boolean };

/** Sets a stem apart from a word that is spelt the same. */
const STEM = "~";
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
/** The stemmer knows only American endings. */
const american = (word: string) => word.replace(/(?<=[iy])s(?=(e|ed|es|ing|ations?)$)/, "z");

function makeIndex(entries: SearchEntry[], language: string): (query: string) => Hit[] {
  const formsOf = (written: string): string[] => {
    const word = written.toLowerCase();
    return /^en\b/i.test(language) ? [word, STEM + stemmer(american(word))] : [word];
  };
  const index = new MiniSearch<SearchEntry>({
    fields: ["title", "keywords", "text"],
    storeFields: ["lesson", "title", "text"],
    tokenize: wordsOf,
    processTerm: formsOf,
    searchOptions: {
      tokenize: (form) => [form],
      processTerm: (form) => form,
      prefix: (form) => !form.startsWith(STEM),
      boost: { title: 3, keywords: 3 },
    },
  });
  index.addAll(entries);
  // Misspellings are forgiven only when nothing matches, or "covariance" would find "variance".
  const forgiving: SearchOptions = { fuzzy: (form) => !form.startsWith(STEM) && form.length > 4 && 0.25 };
  return (text) => {
    const queries = wordsOf(text).map((word) => ({ combineWith: "OR" as const, queries: formsOf(word) }));
    const exact = index.search({ combineWith: "AND", queries });
    return (exact.length ? exact : index.search({ combineWith: "AND", queries }, forgiving)).map((hit) => ({
      ...(hit as unknown as SearchEntry),
      marks: (word) => formsOf(word).some((form) => hit.terms.includes(form)),
    }));
  };
}

export type MakeIndex = typeof makeIndex;
Object.assign(window, { slateworkSearch: makeIndex });
