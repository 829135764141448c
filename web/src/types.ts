// The JSON that crates/urlesc-wasm writes. Its Rust types of the same names say what each field is.

export type Options = Record<string, string | boolean>;

export type Level = "error" | "warning" | "hint";

export interface Place {
  position: number;
  line: number;
  column: number;
  start: number;
  end: number;
}

export type Effect =
  | { kind: "switch"; name: string }
  | { kind: "choose"; name: string; value: string }
  | { kind: "reset"; name: string }
  | { kind: "guess"; charset: string }
  | { kind: "again" };

export interface Message {
  level: Level;
  place: Place | null;
  text: string;
  actions: { label: string; effect: Effect }[];
}

export interface Mark {
  level: Level;
  place: Place;
}

export interface Pairs {
  rows: { line: number; name: string; value: string }[];
  isPartial: boolean;
}

export interface Branch {
  name: string;
  value: string;
  branches: Branch[];
}

export interface Anatomy {
  parts: { name: string; raw: string; forms: [label: string, text: string][] }[];
  findings: Message[];
  nested: Branch[];
}

export interface Picture {
  steps: { kind: "plain" | "escaped" | "faulty"; text: string; bytes: string; written: string }[];
  charset: string;
  isPartial: boolean;
}

export interface View {
  messages: Message[];
  marks: Mark[];
  pairs: Pairs;
  anatomy: Anatomy | null;
  picture: Picture;
}

export interface Choice {
  value: string;
  label: string;
}

export interface Catalog {
  sets: Choice[];
  charsets: Choice[];
  limit: number;
}

export type Built = { url: string } | { error: string };
