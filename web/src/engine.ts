// The only module that talks to WebAssembly.

import * as wasm from "../generated/urlesc_wasm.js";
import packed from "../generated/urlesc_wasm_bg.wasm?gzip";
import { loneSurrogate, tooLarge } from "./refusal.ts";
import type { Built, Catalog, Options, View } from "./types.ts";

/** A code unit of UTF-16 takes at most three bytes of UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

/** The module is compressed, since its Base64 would otherwise be twice the size of the page. */
function unpack(base64: string): Promise<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

export class Engine {
  readonly #memory: WebAssembly.Memory;
  readonly #workbench = new wasm.Workbench();
  readonly catalog = JSON.parse(wasm.catalog()) as Catalog;

  static async load(): Promise<Engine> {
    return new Engine(wasm.initSync({ module: await unpack(packed) }).memory);
  }

  private constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /**
   * Replaces the result. The text comes in pieces, since to join them would copy it once more.
   * Throws a `Refusal` for text that cannot be converted at all.
   */
  convert(pieces: string[], options: Options): View {
    const { limit } = this.catalog;
    const units = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (units > limit) throw tooLarge(limit);
    if (!pieces.every((piece) => piece.isWellFormed())) throw loneSurrogate(pieces.join(""));
    const room = Math.min(units * MAX_BYTES_PER_UNIT, limit);
    const input = this.#bytes(this.#workbench.reserve(room), room);
    let length = 0;
    for (const piece of pieces) {
      const { read, written } = new TextEncoder().encodeInto(piece, input.subarray(length));
      if (read < piece.length) throw tooLarge(limit);
      length += written;
    }
    return JSON.parse(this.#workbench.convert(length, JSON.stringify(options))) as View;
  }

  /** The last result in UTF-8. It is a window on the module's memory, good until the next call. */
  result(): Uint8Array<ArrayBuffer> {
    return this.#bytes(this.#workbench.resultAddress(), this.#workbench.resultLength());
  }

  build(base: string, pairs: [string, string][]): Built {
    const broken = [base, ...pairs.flat()].find((text) => !text.isWellFormed());
    if (broken) return { error: loneSurrogate(broken).message };
    return JSON.parse(wasm.build(JSON.stringify({ base, pairs }))) as Built;
  }

  #bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#memory.buffer, address, length);
  }
}
