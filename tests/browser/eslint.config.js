import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import compat from "./compat.js";

const TOP_LEVEL_AWAIT = {
  selector: "AwaitExpression:not(:function AwaitExpression)",
  message: "WebKit can run a module's importers before its top-level await has finished.",
};

export default [
  {
    files: ["**/*.js"],
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    plugins: { compat },
    rules: {
      "compat/script": "error",
      // People's text must never be taken for markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
      "no-restricted-syntax": ["error", TOP_LEVEL_AWAIT],
    },
  },
  {
    files: ["src/**/core/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        TOP_LEVEL_AWAIT,
        { selector: "[source.value=/^\\.\\./]", message: "core/ imports nothing above it." },
      ],
    },
  },
  {
    files: ["src/**/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css, compat },
    rules: { "compat/style": "error" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
