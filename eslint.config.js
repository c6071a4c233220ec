import js from "@eslint/js";
import globals from "globals";

const SERVED = "src/**/static/**";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // No newer than the browsers that too-old.js lets in.
  { files: [SERVED], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { ignores: [SERVED], languageOptions: { globals: globals.nodeBuiltin } },
];
