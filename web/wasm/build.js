// Usage: node wasm/build.js [--check]
// Compiles this crate into src/crypto/dalek.wasm.json, which holds the module deflated and in base64, so that Node and
// every bundler can import it. With --check it writes nothing, and fails unless that file holds what the sources give.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { deflateRawSync, inflateRawSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const crate = fileURLToPath(new URL(".", import.meta.url));
const committed = join(crate, "../src/crypto/dalek.wasm.json");
const { values } = parseArgs({ options: { check: { type: "boolean" } } });

const run = (program, args, env = process.env) =>
  execFileSync(program, args, { cwd: crate, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function compile() {
  const [, wanted] = readFileSync(join(crate, "environment.yml"), "utf8").match(/- rust=(\S+)/);
  const [, found] = run("rustc", ["--version"]).split(" ");
  if (found !== wanted)
    throw new Error(`it needs Rust ${wanted} from wasm/environment.yml first on PATH, and found ${found}`);
  const { packages, target_directory } = JSON.parse(
    run("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`]),
  );
  // Panic messages name source files, whose folders differ from one machine to the next.
  const flags = packages.map((each) => `--remap-path-prefix=${dirname(each.manifest_path)}=${each.name}`);
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  run("cargo", ["build", "--quiet", "--locked", "--release", `--target=${TARGET}`], env);
  return readFileSync(join(target_directory, TARGET, "release/fairdeal_wasm.wasm"));
}

try {
  const wasm = compile();
  console.log(
    `WebAssembly: ${wasm.length} bytes, SHA-256 ${createHash("sha256").update(wasm).digest("hex")}`,
  );
  if (!values.check) writeFileSync(committed, `"${deflateRawSync(wasm, { level: 9 }).toString("base64")}"\n`);
  // Another Node may deflate the same module to other bytes.
  else if (!inflateRawSync(Buffer.from(JSON.parse(readFileSync(committed, "utf8")), "base64")).equals(wasm))
    throw new Error("src/crypto/dalek.wasm.json is not what these sources give");
} catch (error) {
  console.error(`Could not ${values.check ? "confirm" : "build"} the WebAssembly: ${error.message}`);
  process.exitCode = 1;
}
