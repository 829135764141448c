import type { Place } from "./types.ts";

export const LONE_SURROGATE = /\p{Surrogate}/u;

/** Text that the page cannot take. Its message is for the user. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly place: Place | null = null,
  ) {
    super(message);
  }
}

export function tooLarge(limit: number): Refusal {
  const size = `${limit / 2 ** 20} MiB`;
  return new Refusal(
    `this is more than the page’s limit of ${size}; the \`urlesc\` command takes files of any size`,
  );
}

/** For the first lone surrogate of `text`, which the way to UTF-8 would silently turn into U+FFFD. */
export function loneSurrogate(text: string, place: Place | null): Refusal {
  const code = text.charCodeAt(text.search(LONE_SURROGATE)).toString(16).toUpperCase();
  return new Refusal(
    `a lone surrogate, \`U+${code}\`, is half of a character and has no bytes; remove it`,
    place,
  );
}
