// Carries the module inside the page. Base85 makes it a quarter longer, where Base64 adds a third.

/** The characters from `(` to `}`, but for `<`, which starts a tag. */
const DIGITS = Array.from({ length: 86 }, (_, index) => String.fromCharCode(40 + index)).filter(
  (digit) => digit !== "<",
);

/** Writes each four bytes as five digits. Zeros fill the last four. */
export function encode(bytes: Uint8Array): string {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const digitsOf = (word: number) =>
    [4, 3, 2, 1, 0].map((power) => DIGITS[Math.floor(word / 85 ** power) % 85]).join("");
  return Array.from(new Uint32Array(padded.buffer), digitsOf).join("");
}

export function decode(text: string, length: number): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  DIGITS.forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const words = new Uint32Array(text.length / 5);
  for (let at = 0, index = 0; index < words.length; index++) {
    let word = 0;
    for (const end = at + 5; at < end; at++) {
      word = (Math.imul(word, 85) + (values[text.charCodeAt(at)] ?? 0)) | 0;
    }
    words[index] = word;
  }
  return new Uint8Array(words.buffer, 0, length);
}
