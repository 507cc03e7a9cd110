/** The cache may save time, and must never change a finding. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const FOLDER = { linux: "~/.cache", darwin: "~/Library/Caches", win32: "~/AppData/Local" }[process.platform];
const CACHE = `${FOLDER}/rulelens/answers`;
const declaring = (...names) => names.map((name) => `export function ${name}() {}\n`).join("");

function project() {
  const disk = onDisk({
    "CLAUDE.md": "Call `rateOf`, `taxOf` and `useQuery`.\n",
    "a.ts": declaring("rateOf", "taxOf"),
  });
  committed(disk);
  return disk;
}

/** The names that are reported, which must be the same with the cache and without. */
function staleNamesIn(disk) {
  const [cached, fresh] = ["", " --no-cache"].map((flag) => rulelens(disk, `check --format json${flag}`));
  expect([cached.stdout, cached.stderr]).toEqual([fresh.stdout, fresh.stderr]);
  return cached.stdout.match(/(?<=`)\w+(?=`, which)/g) ?? [];
}

test("findings are the same after an edit, a commit and a rewritten history", () => {
  const disk = project();
  expect(staleNamesIn(disk)).toEqual([]);
  disk.write("a.ts", declaring("taxOf"));
  expect(staleNamesIn(disk)).toEqual(["rateOf"]);
  committed(disk);
  expect(staleNamesIn(disk)).toEqual(["rateOf"]);

  disk.git("reset", "-q", "--hard", "HEAD^");
  disk.write("a.ts", declaring("rateOf", "taxOf", "useQuery"));
  disk.git("commit", "-qa", "--amend", "--no-edit");
  disk.write("a.ts", declaring("rateOf", "taxOf"));
  committed(disk);
  expect(staleNamesIn(disk)).toEqual(["useQuery"]);
});

test("the cache holds only hashes, and --no-cache leaves none", () => {
  const disk = project();
  rulelens(disk, "check --no-cache");
  expect(disk.exists(CACHE)).toBe(false);
  rulelens(disk, "check");
  expect(disk.read(CACHE)).toMatch(/^(?:[\da-f]{20} [\da-f]*\n){3}$/);
});

test.each([
  ["cut short", (disk) => disk.write(CACHE, disk.read(CACHE).slice(0, 30))],
  ["full of noise", (disk) => disk.write(CACHE, Buffer.from([0, 255, 10, 123]))],
  ["wrong in its values", (disk) => disk.write(CACHE, disk.read(CACHE).replace(/ \w*/g, " 00"))],
  ["a folder", (disk) => (disk.remove(CACHE), fs.mkdirSync(disk.at(CACHE)))],
  ["impossible to make", (disk) => (disk.remove(FOLDER), disk.write(FOLDER, ""))],
])("a cache that is %s changes nothing", (_, damage) => {
  const disk = project();
  rulelens(disk, "check");
  damage(disk);
  disk.write("a.ts", declaring("taxOf"));
  expect(staleNamesIn(disk)).toEqual(["rateOf"]);
});
