import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** Makes `import data from "./file?gzip"` give the file, compressed, in Base64. */
function gzipImports(): Plugin {
  const suffix = "?gzip";
  return {
    name: "gzip-imports",
    enforce: "pre",
    load(id) {
      if (!id.endsWith(suffix)) return null;
      const packed = gzipSync(readFileSync(id.slice(0, -suffix.length)), { level: 9 });
      return `export default "${packed.toString("base64")}";`;
    },
  };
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

/** Moves the script and the style into the page, which is then the only file. */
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
        .replace("</body>", () => `<script type="module">${script}</script></body>`);
      this.emitFile({ type: "asset", fileName: "index.html", source });
    },
  };
}

export default defineConfig({
  plugins: [gzipImports(), singleFile()],
  build: { modulePreload: false, chunkSizeWarningLimit: 1000 },
});
