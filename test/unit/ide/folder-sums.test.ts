import { expect, test } from "vitest";
import { sumByFolder } from "../../../server/src/ide/folder-sums";

const FILES = ["src/api/a.ts", "src/api/b.ts", "src/api/c.ts", "src/db/a.ts", "src/db/b.ts", "web/a.ts"];

const sums = (files: string[], limit: number) =>
  sumByFolder(files, limit).map(({ label, files }) => [label, files.length]);

test("it goes as deep as the limit allows, and names a lone file", () => {
  expect(sums(FILES, 3)).toEqual([
    ["src/api/", 3],
    ["src/db/", 2],
    ["web/a.ts", 1],
  ]);
  expect(sums(FILES, 2)).toEqual([
    ["src/", 5],
    ["web/a.ts", 1],
  ]);
});

test("a sum is named by the deepest folder that holds all its files", () => {
  expect(sums(["a/b/c/1", "a/b/d/2", "e/f/3", "e/g/4"], 2)).toEqual([
    ["a/b/", 2],
    ["e/", 2],
  ]);
});

test("it loses no file where the top folders alone are past the limit", () => {
  expect(sums(["a", "b", ...FILES], 1)).toEqual([
    ["src/", 5],
    ["./", 2],
    ["web/a.ts", 1],
  ]);
  expect(sums([], 1)).toEqual([]);
});

test("a folder is not listed beside its own subfolder, since its count would be too low", () => {
  expect(sums(["src/a.ts", "src/b.ts", "src/api/a.ts", "src/api/b.ts"], 3)).toEqual([["src/", 4]]);
});
