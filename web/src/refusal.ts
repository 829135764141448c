import type { Place } from "./types.ts";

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
export function loneSurrogate(text: string): Refusal {
  const start = text.search(/\p{Surrogate}/u);
  const place = { position: 1, line: 1, column: 1, start, end: start + 1 };
  for (const character of text.slice(0, start)) {
    place.position++;
    place.column = character === "\n" ? 1 : place.column + 1;
    if (character === "\n") place.line++;
  }
  const code = text.charCodeAt(start).toString(16).toUpperCase();
  return new Refusal(
    `a lone surrogate, \`U+${code}\`, is half of a character and has no bytes; remove it`,
    place,
  );
}
