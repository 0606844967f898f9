// The page's scripts and styles must work on an iPad that stopped at iOS 12.

import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

import safari from "./tests/lint/safari.js";

const SCRIPTS = ["controller/**/static/**/*.js"];
const STYLES = ["controller/**/static/**/*.css"];
const banned = (names, message) => names.map((property) => ({ property, message }));
const matching = (selectors, message) => selectors.map((selector) => ({ selector, message }));

export default [
  { ignores: ["*", "!controller/", "!tests/"] },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: globals.node },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: SCRIPTS, ...js.configs.recommended },
  { files: SCRIPTS, ...compat.configs["flat/recommended"] },
  { files: SCRIPTS, ...esx.configs["flat/restrict-to-es2019"] },
  {
    files: SCRIPTS,
    languageOptions: { ecmaVersion: 2020, globals: globals.browser },
    plugins: { safari },
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      "safari/events": "error",
      // Where Safari 12 is ahead of ES2019, and where it is behind.
      "es-x/no-dynamic-import": "off",
      "es-x/no-object-fromentries": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // These share their names with methods of arrays, which a linter cannot tell apart.
      ...Object.fromEntries(
        Object.keys(esx.rules)
          .filter((name) => name.startsWith("no-iterator-prototype-"))
          .map((name) => [`es-x/${name}`, "off"]),
      ),
      "no-restricted-properties": [
        "error",
        ...banned(
          ["animate", "getAnimations", "replaceChildren", "showModal", "requestSubmit", "setPointerCapture"],
          "Safari 12 lacks it.",
        ),
        ...banned(
          ["randomUUID", "wakeLock", "serviceWorker", "mediaDevices", "clipboard"],
          "It needs HTTPS.",
        ),
        ...banned(["innerHTML", "outerHTML", "insertAdjacentHTML"], "Use h(), so that text stays text."),
      ],
      // The kit has its own confirm(), and forgetting to import it would go unnoticed.
      "no-restricted-globals": ["error", "alert", "confirm", "prompt", "name", "event", "close", "open"],
      "no-restricted-syntax": [
        "error",
        ...matching(
          [
            "Property[key.name=/^(de|fr)$/]:not([value.value=/^[a-z]{2}-[A-Z]{2}$/])",
            "MemberExpression[property.name=/^(de|fr)$/]",
          ],
          "Translations belong in locale/. Write tr(), and show a text with h() or t().",
        ),
        ...matching(
          [
            "CallExpression[callee.name=/^tr(In|Plural)?$/][arguments.0.type!='Literal']",
            "CallExpression[callee.name=/^tr(In|Plural)$/][arguments.1.type!='Literal']",
          ],
          "A message is one plain string, or the catalogues miss it. Put what varies in {placeholders}.",
        ),
      ],
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-unused-vars": ["error", { caughtErrors: "none", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: STYLES,
    language: "css/css",
    plugins: { css, safari },
    rules: { "safari/styles": "error", "css/no-empty-blocks": "error" },
  },
];
