import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-shadow": "error",
      // Users' text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  // Tests also hold functions that run in the page.
  { ignores: ["web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
