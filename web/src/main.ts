import "./styles/base.css";
import "./styles/tool.css";
import "./styles/panels.css";

import { Builder } from "./builder.ts";
import { byId } from "./dom.ts";
import { Engine } from "./engine.ts";
import { Tool } from "./tool.ts";

async function start(): Promise<void> {
  const engine = await Engine.load();
  const tool = new Tool(engine);
  new Builder(engine, (url) => tool.load(url, "fix"));
  for (const button of document.querySelectorAll<HTMLElement>("[data-example]")) {
    const { example = "", mode = "encode", switch: checkbox } = button.dataset;
    button.addEventListener("click", () => tool.load(example, mode, checkbox));
  }
}

start().catch((error: unknown) => {
  byId("status", HTMLElement).textContent =
    "The page could not start. It needs a current browser, with WebAssembly turned on.";
  throw error;
});
