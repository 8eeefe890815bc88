import MiniSearch from "minisearch";

export interface SearchEntry {
  /** The slide's address in the site. */
  id: string;
  lesson: string;
  title: string;
  text: string;
}
export type Hit = SearchEntry & { terms: string[] };

function makeIndex(entries: SearchEntry[]): (query: string) => Hit[] {
  const index = new MiniSearch<SearchEntry>({
    fields: ["title", "text"],
    storeFields: ["lesson", "title", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    searchOptions: { prefix: true, boost: { title: 3 }, combineWith: "AND" },
  });
  index.addAll(entries);
  // Misspellings are forgiven only when nothing matches, or "covariance" would find "variance".
  const forgiving = { fuzzy: (term: string) => term.length > 4 && 0.25 };
  return (query) => {
    const exact = index.search(query);
    return (exact.length ? exact : index.search(query, forgiving)) as unknown as Hit[];
  };
}

export type MakeIndex = typeof makeIndex;
Object.assign(window, { slateworkSearch: makeIndex });
