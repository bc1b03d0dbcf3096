/** The package, as somebody who installs it meets it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Linter } from "eslint";
import { vectorFiles } from "./page-support";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "fairdeal-package-"));
const [source, app] = [join(folder, "source"), join(folder, "app")];

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function compile(name, text, lib) {
  writeFileSync(join(app, `${name}.mts`), text);
  const flags = ["--strict", "--target", "ES2020", "--module", "NodeNext", "--lib", lib];
  run(app, process.execPath, join(root, "node_modules/typescript/bin/tsc"), `${name}.mts`, ...flags);
}

before(() => {
  // Packing builds, so it is done in a copy that has nothing built.
  for (const name of ["package.json", "tsconfig.json", "tsconfig.library.json", "scripts", "src"])
    cpSync(join(root, name), join(source, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(source, "node_modules"), "junction");
  const tarball = run(source, "npm", "pack", "--silent").trim().split("\n").at(-1);
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), "{}");
  run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", join(source, tarball));
});
after(() => rmSync(folder, { recursive: true, force: true }));

test("an app without the DOM's types compiles strictly, and runs", () => {
  const { bundle, receipt } = vectorFiles("holdem");
  const text = `
    import { httpTransport, joinMatch, listReceipts, type KeyValueStorage } from "fairdeal-web";
    import { Refusal, verify, type Verdict } from "fairdeal-web/verify";
    declare const console: { log(text: string): void };

    const [bundle, receipt] = ${JSON.stringify([bundle, receipt])};
    const verdicts: Verdict[] = [
      verify(bundle, receipt).verdict,
      verify([bundle]).verdict,
      verify(bundle, receipt, { dealerKey: "00".repeat(32) }).verdict,
    ];
    let refused = "";
    try {
      // @ts-expect-error A parsed bundle will not do.
      verify({}, receipt);
    } catch (error) {
      if (error instanceof Refusal) refused = error.text.en;
    }

    const saved = new Map<string, string>();
    const storage: KeyValueStorage = { get: (key) => saved.get(key), set: (key, text) => saved.set(key, text) };
    const { update } = JSON.parse(receipt.split("\\n")[0]);
    const table = { match: update.match as string, seat: update.seat as number };
    const transport = httpTransport({
      ...table,
      url: "unused",
      token: "unused",
      request: async ({ signal }) => ({ status: signal.aborted ? 500 : 200, body: JSON.stringify({ updates: [update] }) }),
    });
    const player = await joinMatch({
      ...table,
      storage,
      transport,
      onError: (error) => console.log(error.code),
      async onUpdate() {
        await player.close();
        console.log(JSON.stringify([verdicts, refused, (await listReceipts({ storage })).length]));
      },
    });`;
  compile("app", text, "ES2020");
  assert.deepEqual(JSON.parse(run(app, process.execPath, "app.mjs")), [
    ["verified", "incomplete", "failed"],
    "Give each bundle and the receipt as text, not parsed.",
    1,
  ]);
});

test("the exports are the released ones, and with the DOM's types, signals and the wallet's zip are the browser's own", () => {
  const text = `
    import { catchUp, exportWallet, type Transport } from "fairdeal-web";
    const transport: Transport = {
      receive: async (start: number, wait: boolean, signal: AbortSignal) => (await fetch("", { signal })).json(),
      send: async (message, signal) => void (await fetch("", { signal })),
      bundle: async () => "",
    };
    void (() => catchUp({ transportFor: () => transport, onError() {}, signal: AbortSignal.timeout(1) }));
    void (async () => URL.createObjectURL(await exportWallet()));`;
  const released = JSON.parse(readFileSync(join(root, "test/release/exports.json"), "utf8"));
  const lines = Object.entries(released).map(
    ([entry, { types }], at) =>
      `import type { ${types.map((name) => `${name} as ${name}${at}`)} } from "${entry}";
      console.log(Object.keys(await import("${entry}")).join());`,
  );
  compile("exports", [text, ...lines].join("\n"), "ES2022,DOM");
  assert.deepEqual(
    run(app, process.execPath, "exports.mjs").trim().split("\n"),
    Object.values(released).map(({ values }) => values.join()),
  );
});

for (const name of ["player.js", "player.cjs", "verify.js", "verify.cjs"]) {
  test(`${name} is ES2020, and names no global beyond it that it does not check for`, () => {
    const code = readFileSync(join(app, "node_modules/fairdeal-web/dist", name), "utf8");
    const languageOptions = { ecmaVersion: 2020, sourceType: name.endsWith(".cjs") ? "commonjs" : "module" };
    const problems = new Linter().verify(code, { languageOptions, rules: { "no-undef": "error" } });
    const unchecked = problems
      .map(({ message }) => /^'(\w+)' is not defined/.exec(message)?.[1] ?? message)
      .filter((global) => !code.includes(`typeof ${global} `));
    assert.deepEqual(unchecked, []);
  });
}

test("the package cannot be published, and its lock file names no host", () => {
  const manifest = JSON.parse(readFileSync(join(app, "node_modules/fairdeal-web/package.json"), "utf8"));
  assert.equal(manifest.private, true);
  assert.doesNotMatch(readFileSync(join(root, "package-lock.json"), "utf8"), /"resolved"/);
});
