import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

const forbid = (message, ...names) => names.map((name) => ({ name, message }));

export default defineConfig(
  globalIgnores(["dist", "generated", "test-results"]),
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ["src/**/*.ts"],
    rules: {
      "no-restricted-globals": [
        "error",
        ...forbid("Encoding rules belong to the library.", "encodeURI", "encodeURIComponent"),
        ...forbid("Encoding rules belong to the library.", "decodeURI", "decodeURIComponent"),
        ...forbid("Users' text is never stored.", "localStorage", "sessionStorage", "history"),
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text is only ever text.",
        })),
      ],
    },
  },
);
