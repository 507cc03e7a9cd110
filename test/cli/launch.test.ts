import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CLI, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

/** A copy of the command as a package has it, without a cache. */
function installed() {
  const disk = onDisk({ "CLAUDE.md": "See @docs/gone.md\n" });
  const dist = path.join(disk.top, "dist");
  for (const name of ["cli.js", "commands.js"]) fs.cpSync(path.join(path.dirname(CLI), name), path.join(dist, name));
  return {
    disk,
    dist,
    others: () => fs.readdirSync(dist).flatMap((name) => (name.endsWith(".js") ? [] : path.join(dist, name))),
    expectToWork() {
      const { status, stdout, stderr } = rulelens(disk, "check", { cli: path.join(dist, "cli.js") });
      expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
      expect(stdout).toContain("dead-import");
    },
  };
}

test("the first run leaves a cache of compiled code, which later runs accept", () => {
  const { others, expectToWork } = installed();
  expectToWork();
  const [cache] = others();
  const { ino } = fs.statSync(cache);
  expectToWork();
  expect(others()).toEqual([cache]);
  expect(fs.statSync(cache).ino).toBe(ino);
});

test.each([
  ["emptied", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, 1000)],
  ["zeroed in its middle", (bytes) => Buffer.from(bytes).fill(0, 100_000, 200_000)],
])("a cache that is %s is made again", (_, damage) => {
  const { others, expectToWork } = installed();
  expectToWork();
  const [cache] = others();
  const damaged = damage(fs.readFileSync(cache));
  fs.writeFileSync(cache, damaged);
  expectToWork();
  expect(fs.readFileSync(cache).equals(damaged)).toBe(false);
});

test("a patch to the bundle takes effect, even if it keeps the length", () => {
  const { disk, dist, expectToWork } = installed();
  expectToWork();
  const bundle = path.join(dist, "commands.js");
  fs.writeFileSync(bundle, fs.readFileSync(bundle, "utf8").replace("Unknown command", "Strange command"));
  expect(rulelens(disk, "nonsense", { cli: path.join(dist, "cli.js") }).stderr).toContain("Strange command");
});

test("the command starts through a symlink that Node is told to preserve", () => {
  const disk = onDisk({ rulelens: { link: CLI } });
  const nodeArgs = ["--preserve-symlinks", "--preserve-symlinks-main"];
  expect(rulelens(disk, "--version", { cli: disk.at("rulelens"), nodeArgs })).toMatchObject({ status: 0, stderr: "" });
});

test("a cache that cannot be written is done without, and leaves nothing behind", () => {
  const { others, expectToWork } = installed();
  expectToWork();
  const [cache] = others();
  fs.rmSync(cache);
  fs.mkdirSync(cache);
  expectToWork();
  expect(others()).toEqual([cache]);
});
