// Usage: node scripts/build.js [--out DIR] [page] [site] [cli] [player] [verify] [types]
// With no names it builds them all. The output depends on the sources and the lock file alone.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";

const PAGE_LIMIT = 500_000;
const OLDEST_BROWSERS = ["safari15", "chrome90", "firefox90"];
const root = fileURLToPath(new URL("..", import.meta.url));
const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const out = resolve(values.out ?? join(root, "dist"));

function bundle(entry, options = {}) {
  const defaults = { bundle: true, write: false, format: "esm", target: OLDEST_BROWSERS, charset: "utf8" };
  return buildSync({ ...defaults, absWorkingDir: root, entryPoints: [entry], ...options }).outputFiles[0]
    .text;
}

const sha256 = (text, encoding) => createHash("sha256").update(text).digest(encoding);

function write(name, text) {
  writeFileSync(join(out, name), text);
  console.log(`${name}: ${Buffer.byteLength(text)} bytes, SHA-256 ${sha256(text, "hex")}`);
}

const source = (name) => readFileSync(join(root, "src/page", name), "utf8").replaceAll("\r\n", "\n");
const integrity = (text) => `sha256-${sha256(text, "base64")}`;

/** The hosted page may also load its service worker, manifest and icon, from its own host alone. */
function pageText(hosted) {
  const small = { minify: true };
  const scripts = [bundle("src/page/main.ts", { ...small, format: "iife" })];
  if (hosted) scripts.push('navigator.serviceWorker?.register("service-worker.js").catch(() => {})');
  const style = bundle("src/page/style.css", small);
  if (/<\/script|<!--/i.test(scripts[0])) throw new Error("the script holds text that would end its element");
  const policy = [
    "default-src 'none'",
    `script-src ${scripts.map((script) => `'${integrity(script)}'`).join(" ")} 'wasm-unsafe-eval'`,
    `style-src '${integrity(style)}'`,
    // A worker made from a blob inherits this policy, so it cannot send anything either.
    ...(hosted ? ["worker-src blob: 'self'", "manifest-src 'self'", "img-src 'self'"] : ["worker-src blob:"]),
    // Safari before 15.5 does not know worker-src.
    hosted ? "child-src blob: 'self'" : "child-src blob:",
    "frame-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const links = '<link rel="manifest" href="manifest.json" /><link rel="icon" href="icon.svg" />';
  const parts = {
    policy,
    head: `${hosted ? links : ""}<style>${style}</style>`,
    script: scripts.map((script) => `<script>${script}</script>`).join(""),
  };
  const html = source("index.html").replace(
    /\{\{(\w+)\}\}|<!-- (head|script) -->/g,
    (_, value, element) => parts[value ?? element],
  );
  if (Buffer.byteLength(html) >= PAGE_LIMIT) throw new Error(`the page is not under ${PAGE_LIMIT} bytes`);
  return html;
}

function site() {
  const files = {
    "index.html": pageText(true),
    "manifest.json": source("site/manifest.json"),
    "icon.svg": source("site/icon.svg"),
  };
  const kept = Object.entries(files).map(([name, text]) => [
    name.replace("index.html", "./"),
    integrity(text),
  ]);
  const define = { FILES: JSON.stringify(kept), BUILD: JSON.stringify(sha256(kept.join(), "hex")) };
  files["service-worker.js"] = bundle("src/page/site/service-worker.js", { format: "iife", define });
  mkdirSync(join(out, "site"), { recursive: true });
  for (const [name, text] of Object.entries(files)) write(`site/${name}`, text);
}

/** An ES module, and CommonJS for hosts that load nothing else, such as a WeChat mini-game. */
function library(name, entry) {
  const target = ["es2020", ...OLDEST_BROWSERS];
  write(`${name}.js`, bundle(entry, { target }));
  write(`${name}.cjs`, bundle(entry, { target, format: "cjs" }));
}

function types() {
  const directory = join(out, "types");
  rmSync(directory, { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.library.json", "--outDir", directory], {
    cwd: root,
    stdio: "inherit",
  });
  // Node's way of resolving modules, which a caller's compiler may follow, needs each file's whole name.
  for (const name of readdirSync(directory, { recursive: true }).filter((each) => each.endsWith(".d.ts"))) {
    const file = join(directory, name);
    const whole = (_, before, path) =>
      `${before}"${path}${existsSync(join(dirname(file), `${path}.d.ts`)) ? "" : "/index"}.js"`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/(from |import\()"(\.[^"]*)"/g, whole));
  }
  console.log("types/: written");
}

const targets = {
  page: () => write("verifier.html", pageText(false)),
  site,
  cli: () => write("cli.js", bundle("src/cli.ts", { platform: "node", target: "es2022" })),
  player() {
    library("player", "src/player/index.ts");
    write("prover.js", bundle("src/player/blind/worker.ts", { format: "iife" }));
  },
  verify: () => library("verify", "src/verify.ts"),
  types,
};

mkdirSync(out, { recursive: true });
for (const name of positionals.length ? positionals : Object.keys(targets)) {
  try {
    if (!Object.hasOwn(targets, name)) throw new Error(`choose from ${Object.keys(targets).join(", ")}`);
    targets[name]();
  } catch (error) {
    console.error(`Could not build ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
