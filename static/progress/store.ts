// The one store: drafts, positions and an append-only log, under the course's id.
// Every record has a key of its own and is written at once, so two tabs never overwrite each other's
// work and a closed tab loses nothing.
import {
  type Address,
  type Draft,
  type Entry,
  FORMAT_VERSION,
  type Happening,
  type Position,
  type Progress,
} from "./log.ts";

interface Tables {
  log: Entry;
  draft: Draft;
  position: Position;
  setting: string | number | boolean;
}
type Table = keyof Tables;
/** A value of null removes the record. */
export type Change = { [T in Table]: [table: T, key: string, value: Tables[T] | null] }[Table];

export const CANNOT_SAVE =
  "Your progress cannot be saved, because this browser's storage is full or switched off. " +
  "The lesson still works, but new answers will be gone when you leave this page.";
export const TOO_NEW = "Your progress was saved by a newer version of this site. Reload to keep saving it.";

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** The fingerprint is in the key, so that work is never overwritten when ids move between questions. */
export const draftKey = ({ lesson, activity, fingerprint }: Address): string =>
  `${lesson}/${activity}/${fingerprint}`;

/** Where a draft goes when another takes its place, and the student may still want it. */
export const asideKey = (draft: Draft): string => `${draftKey(draft)}/${draft.time}`;

export class Store {
  private readonly tables: { [T in Table]: Map<string, Tables[T]> } = {
    log: new Map(),
    draft: new Map(),
    position: new Map(),
    setting: new Map(),
  };
  private readonly listeners: ((table: Table, elsewhere: boolean) => void)[] = [];
  private readonly prefix: string;
  private readonly storage: () => Storage;
  private readonly warn: (problem: string) => void;
  private lastTime = 0;
  /** A newer version of the site wrote this store, so nothing may be written to it. */
  readonly frozen: boolean;

  /** `storage` is a function because merely asking for it throws where it is forbidden. */
  constructor(course: string, storage: () => Storage, warn: (problem: string) => void) {
    this.prefix = `slatework:${encodeURIComponent(course)}:`;
    this.storage = storage;
    this.warn = warn;
    try {
      for (const key of Object.keys(storage())) this.take(key, storage().getItem(key));
    } catch {
      warn(CANNOT_SAVE);
    }
    this.frozen = Number(this.get("setting", "version")) > FORMAT_VERSION;
    if (this.frozen) warn(TOO_NEW);
    if (!this.get("setting", "profile")) {
      this.put("setting", "version", FORMAT_VERSION);
      this.put("setting", "profile", randomId());
    }
  }

  private take(storageKey: string, text: string | null): Table | undefined {
    if (!storageKey.startsWith(this.prefix)) return undefined;
    const [name, key = ""] = storageKey.slice(this.prefix.length).split(/:(.*)/s);
    if (!name || !Object.hasOwn(this.tables, name)) return undefined;
    const table: Map<string, unknown> = this.tables[name as Table];
    try {
      if (text === null) table.delete(key);
      else table.set(key, JSON.parse(text) ?? {});
    } catch {
      return undefined; // one damaged record must not take the others with it
    }
    this.lastTime = Math.max(this.lastTime, (table.get(key) as { time?: number })?.time ?? 0);
    return name as Table;
  }

  /** Takes in what another tab wrote. */
  receive(storageKey: string, text: string | null): void {
    const table = this.take(storageKey, text);
    if (table) this.announce(table, true);
  }

  onChange(listener: (table: Table, elsewhere: boolean) => void): void {
    this.listeners.push(listener);
  }

  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    return this.tables[table].get(key);
  }

  list<T extends Table>(table: T): Tables[T][] {
    return [...this.tables[table].values()];
  }

  records<T extends Table>(table: T): [key: string, value: Tables[T]][] {
    return [...this.tables[table]];
  }

  get progress(): Progress {
    return {
      profile: String(this.get("setting", "profile")),
      name: String(this.get("setting", "name") ?? ""),
      log: this.list("log"),
      drafts: this.list("draft"),
      positions: this.list("position"),
    };
  }

  private write(key: string, text: string | null): void {
    if (text === null) this.storage().removeItem(key);
    else this.storage().setItem(key, text);
  }

  private encoded([table, key, value]: Change): [key: string, text: string | null] {
    return [`${this.prefix}${table}:${key}`, value === null ? null : JSON.stringify(value)];
  }

  /** What cannot be stored still holds in this page. */
  private change(changes: Change[], elsewhere: boolean): void {
    for (const [key, text] of changes.map((each) => this.encoded(each))) {
      this.take(key, text);
      try {
        if (!this.frozen) this.write(key, text);
      } catch {
        this.warn(CANNOT_SAVE);
      }
    }
    for (const table of new Set(changes.map(([table]) => table))) this.announce(table, elsewhere);
  }

  put<T extends Table>(table: T, key: string, value: Tables[T]): void {
    this.change([[table, key, value] as Change], false);
  }

  /** For changes that no activity made itself, and that each must catch up with. */
  putAll(changes: Change[]): void {
    this.change(changes, true);
  }

  /** Makes every change, or none if there is no room for them all. */
  putAllOrNone(changes: Change[]): boolean {
    const records = changes.map((each) => this.encoded(each));
    const written: [key: string, before: string | null][] = [];
    try {
      if (this.frozen) return false;
      for (const [key, text] of records) {
        const before = this.storage().getItem(key);
        this.write(key, text);
        written.push([key, before]);
      }
    } catch {
      for (const [key, before] of written.reverse()) this.write(key, before);
      return false;
    }
    for (const [key, text] of records) this.take(key, text);
    for (const table of new Set(changes.map(([table]) => table))) this.announce(table, true);
    return true;
  }

  private announce(table: Table, elsewhere: boolean): void {
    for (const listener of this.listeners) listener(table, elsewhere);
  }

  /** Always later than anything stored, even if the clock was set back. */
  now(): number {
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    return this.lastTime;
  }

  append(happening: Happening): Entry {
    const entry = { ...happening, id: randomId(), time: this.now() };
    this.put("log", entry.id, entry);
    return entry;
  }
}
