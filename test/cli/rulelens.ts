import { spawnSync } from "node:child_process";
import { CLI } from "../support/scratch";

/** Generous caps, which only a hang or a blow-up can reach. Speed is measured by the benchmark. */
const CAPS = { milliseconds: 100_000, heapMegabytes: 600 };

/** Runs the real command in a scratch project. */
export function rulelens(disk, args, { nodeArgs = [], cli = CLI, env, ...options } = {}) {
  const all = [
    `--max-old-space-size=${CAPS.heapMegabytes}`,
    ...nodeArgs,
    cli,
    ...(Array.isArray(args) ? args : args.split(" ").filter(Boolean)),
  ];
  return spawnSync(process.execPath, all, {
    cwd: disk.root,
    env: { ...disk.env, ...env },
    encoding: "utf8",
    timeout: CAPS.milliseconds,
    maxBuffer: 2 ** 28,
    ...options,
  });
}

export function diagnosticsOf(disk, args = [], options = {}) {
  const { stdout, stderr, signal } = rulelens(disk, ["check", "--format", "json", ...args], options);
  if (stdout === "") throw new Error(`No output (${signal}): ${stderr}`);
  return JSON.parse(stdout).diagnostics;
}

/** As "file check". */
export const findingsOf = (...args) => diagnosticsOf(...args).map(({ file, check }) => `${file} ${check}`);

export function diffOf(disk, ref = "main") {
  const { stdout, stderr } = rulelens(disk, ["diff", ref, "--format", "json"]);
  if (stdout === "") throw new Error(`No output: ${stderr}`);
  return JSON.parse(stdout);
}

/** As "file change". */
export const changesOf = (...args) => diffOf(...args).files.map(({ file, change }) => `${file} ${change}`);
