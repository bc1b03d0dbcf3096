import typescript from "typescript-eslint";

// The build lowers syntax, and tsc refuses the language's later built-ins. These get past both.
const message = "The oldest browsers that docs/browser.md names do not have this.";
const LATE_GLOBALS = ["structuredClone", "CompressionStream", "DecompressionStream", "reportError"];
const LATE_PROPERTIES = [
  ...[
    "randomUUID",
    "showModal",
    "showPicker",
    "checkVisibility",
    "requestSubmit",
    "inert",
    "throwIfAborted",
  ].map((property) => ({ property })),
  ...["timeout", "any"].map((property) => ({ object: "AbortSignal", property })),
  ...["canParse", "parse"].map((property) => ({ object: "URL", property })),
];
const LOOKBEHIND = "Literal[regex.pattern=/\\(\\?<[=!]/]";

export default [
  { ignores: ["dist", "wasm/target"] },
  ...typescript.configs.recommended,
  {
    files: ["src/**/*.{js,ts}", "example/**/*.ts"],
    ignores: ["example/server/**"],
    rules: {
      "no-restricted-globals": ["error", ...LATE_GLOBALS.map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...LATE_PROPERTIES.map((each) => ({ ...each, message }))],
      "no-restricted-syntax": ["error", { selector: LOOKBEHIND, message }],
    },
  },
];
