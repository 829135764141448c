import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { encode } from "./src/base85.ts";

/** The WebAssembly module as inert text, which a browser reads faster than a string in a script. */
function packedModule(): string {
  const packed = readFileSync("generated/urlesc_wasm_bg.wasm.gz");
  return `<template id="module" data-length="${packed.length}">${encode(packed)}</template>`;
}

/** The page is passed on as one file, so the licence of the editor goes inside it. */
function notice(): string {
  return `<!-- CodeMirror: ${readFileSync("node_modules/@codemirror/view/LICENSE", "utf8")}-->`;
}

/** Allows the page's own script and style, and no request of any kind. */
function policy(script: string, style: string): string {
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** Moves the module, the script and the style into the page, which is then the only file. */
function singleFile(): Plugin {
  return {
    name: "single-file",
    enforce: "post",
    generateBundle(_, bundle) {
      const take = (extension: string) => {
        const [file, ...others] = Object.values(bundle).filter((it) =>
          it.fileName.endsWith(extension),
        );
        if (!file || others.length > 0) return this.error(`expected one ${extension} file`);
        Reflect.deleteProperty(bundle, file.fileName);
        return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
      };
      const [script, style] = [take(".js"), take(".css")];
      if (/<\/script|<!--/i.test(script)) this.error("the script cannot stand inside HTML");
      const meta = `<meta http-equiv="Content-Security-Policy" content="${policy(script, style)}" />`;
      // Functions, since a replacement string gives `$` a meaning.
      const source = take(".html")
        .replace(/<script type="module".*<\/script>/, "")
        .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
        .replace("<title>", () => `${meta}\n    <title>`)
        .replace(
          "</body>",
          () => `${packedModule()}<script type="module">${script}</script>${notice()}</body>`,
        );
      this.emitFile({ type: "asset", fileName: "index.html", source });
    },
  };
}

export default defineConfig({
  plugins: [singleFile()],
  build: { modulePreload: false },
});
