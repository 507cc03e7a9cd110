import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CLI, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const BUNDLES = ["cli.js", "commands.js"];

test("a run writes nothing into the command's own package", () => {
  const disk = onDisk({ "CLAUDE.md": "See @docs/gone.md\n" });
  const dist = path.join(disk.top, "dist");
  for (const name of BUNDLES) fs.cpSync(path.join(path.dirname(CLI), name), path.join(dist, name));
  expect(rulelens(disk, "check", { cli: path.join(dist, "cli.js") })).toMatchObject({ status: 1, stderr: "" });
  expect(fs.readdirSync(dist)).toEqual(BUNDLES);
});

test("the command starts through a symlink that Node is told to preserve", () => {
  const disk = onDisk({ rulelens: { link: CLI } });
  const nodeArgs = ["--preserve-symlinks", "--preserve-symlinks-main"];
  expect(rulelens(disk, "--version", { cli: disk.at("rulelens"), nodeArgs })).toMatchObject({ status: 0, stderr: "" });
});
