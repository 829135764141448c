// The only module that talks to WebAssembly.

import { gunzipSync } from "fflate";
import * as wasm from "../generated/urlesc_wasm.js";
import packed from "../generated/urlesc_wasm_bg.wasm?gzip";
import { requireWellFormed, tooLarge } from "./refusal.ts";
import type { Built, Catalog, Options, View } from "./types.ts";

/** A code unit of UTF-16 takes at most three bytes of UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

function unpack(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return gunzipSync(bytes);
}

export class Engine {
  // Synchronous, so that a page which has loaded is a page that works.
  readonly #memory = wasm.initSync({ module: unpack(packed) }).memory;
  readonly #workbench = new wasm.Workbench();
  readonly catalog = JSON.parse(wasm.catalog()) as Catalog;

  /** Replaces the result. Throws a `Refusal` for text that cannot be converted at all. */
  convert(text: string, options: Options): View {
    const { limit } = this.catalog;
    if (text.length > limit) throw tooLarge(limit);
    requireWellFormed(text);
    const room = Math.min(text.length * MAX_BYTES_PER_UNIT, limit);
    const input = this.#bytes(this.#workbench.reserve(room), room);
    const { read, written } = new TextEncoder().encodeInto(text, input);
    if (read < text.length) throw tooLarge(limit);
    return JSON.parse(this.#workbench.convert(written, JSON.stringify(options))) as View;
  }

  /** The last result in UTF-8. It is a window on the module's memory, good until the next call. */
  result(): Uint8Array<ArrayBuffer> {
    return this.#bytes(this.#workbench.resultAddress(), this.#workbench.resultLength());
  }

  build(base: string, pairs: [string, string][]): Built {
    [base, ...pairs.flat()].forEach(requireWellFormed);
    return JSON.parse(wasm.build(JSON.stringify({ base, pairs }))) as Built;
  }

  #bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#memory.buffer, address, length);
  }
}
