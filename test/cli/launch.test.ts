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

test.each([0, 1000])("a cache that is cut to %i bytes is made again", (length) => {
  const { others, expectToWork } = installed();
  expectToWork();
  const [cache] = others();
  fs.truncateSync(cache, length);
  expectToWork();
  expect(fs.statSync(cache).size).toBeGreaterThan(1000);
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
