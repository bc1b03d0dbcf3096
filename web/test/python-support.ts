/** Runs the scripts in test/python with the interpreter that the command `fairdeal` was installed for. */
import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fairdeal } from "./service-support";

export { skip } from "./service-support";

const root = fileURLToPath(new URL("../..", import.meta.url));

export function python(script: string, input: unknown = null) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, fairdeal));
  const command = realpathSync(onPath.find(existsSync) ?? fairdeal);
  const printed = execFileSync(
    join(dirname(command), "python"),
    [join(root, "web/test/python", `${script}.py`)],
    {
      input: JSON.stringify(input),
      env: { ...process.env, PYTHONPATH: root, PYTHONUTF8: "1" },
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    },
  );
  return JSON.parse(printed);
}

/** Each command's exit status and output. One process runs them all, since starting it is the slow part. */
export function commandLines(commands: string[][]): { status: number; out: string; err: string }[] {
  return python("command_line", commands);
}

export const flags = (name: string, values: readonly unknown[] = []) =>
  values.map((value) => `--${name}=${value}`);
