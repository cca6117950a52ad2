// Holds the scripts to the browsers in .browserslistrc. Biome does all other linting.

import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";
import { tooNewMembers } from "./too-new-members.js";

// Without types, the linter can't tell an iterator's `map` or `filter` from an array's.
const ARRAY_METHODS = "every filter find flatmap foreach map reduce some".split(" ");
const allowArrayMethods = ARRAY_METHODS.map((name) => [
  `es-x/no-iterator-prototype-${name}`,
  ["error", { aggressive: false }],
]);

export default [
  // camera/vision/ is loaded only by browsers that can run it, as supported.js finds.
  { ignores: ["static/js/camera/vision/*", "!static/js/camera/vision/supported.js"] },
  // So is Hands-free, as shared/app.js finds.
  { ignores: ["static/js/camera/hands-free/*"] },
  // So is a site, as first-screen.js finds.
  { ignores: ["static/js/site/*", "!static/js/site/first-screen.js", "!static/js/site/page.js"] },
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: globals.browser },
    settings: {
      "es-x": { aggressive: true },
      // Extras, used only where the browser has them.
      polyfills: ["navigator.userActivation", "navigator.wakeLock"],
    },
    rules: {
      ...Object.fromEntries(allowArrayMethods),
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      "no-restricted-properties": ["error", ...tooNewMembers],
    },
  },
  // htmx looks for each newer browser API before using it. Its syntax and built-ins are checked.
  {
    files: ["static/vendor/htmx-*.js"],
    rules: { "compat/compat": "off", "no-restricted-properties": "off" },
  },
  {
    files: ["static/js/shared/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
