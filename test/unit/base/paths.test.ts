import { expect, test } from "vitest";
import { dirname, foldersDownTo, isInside, join, relative, resolve } from "../../../server/src/base/paths";
import { foldPath, fromNative } from "../../../server/src/workspace/platform";

test.each([
  ["c:\\Users\\a", "C:/Users/a"],
  ["c:\\", "C:/"],
  ["\\\\server\\share\\a", "//server/share/a"],
  ["\\\\server\\share", "//server/share/"],
  ["docs\\a.md", "docs/a.md"],
  ["\\\\?\\c:\\a", "C:/a"],
  ["\\\\?\\UNC\\server\\share\\a", "//server/share/a"],
])("Windows spells %s what we spell %s", (native, ours) => expect(fromNative("windows", native)).toBe(ours));

test("a backslash is part of a name elsewhere", () => expect(fromNative("linux", "a\\b")).toBe("a\\b"));

test.each(["/", "C:/", "//server/share/"])("nothing climbs out of the root %s", (root) => {
  expect(dirname(root)).toBe(root);
  expect(join(root, ".")).toBe(root);
  expect(join(`${root}a`, "../../b")).toBe(`${root}b`);
  expect(resolve(`${root}a/b`, "/c")).toBe(`${root}c`);
  expect(foldersDownTo(`${root}a/b`)).toEqual([root, `${root}a`, `${root}a/b`]);
  expect(relative(root, `${root}a/b`)).toBe("a/b");
  expect(relative(`${root}a/b`, root)).toBe("../..");
  expect(isInside(root, `${root}a`)).toBe(true);
});

test("a path on another drive or share stays absolute", () => {
  expect(relative("C:/a", "D:/a/b")).toBe("D:/a/b");
  expect(relative("//server/one/a", "//server/two/a")).toBe("//server/two/a");
  expect(resolve("C:/a", "//server/share/b/../c")).toBe("//server/share/c");
});

test("a folder does not hold a sibling that starts with its name", () => {
  expect(isInside("/a/web", "/a/website")).toBe(false);
  expect(relative("/a/web", "/a/website")).toBe("../website");
});

test.each([
  ["linux", false, false],
  ["windows", true, false],
  ["macos", true, true],
])("on %s, letter case folds: %s, and Unicode forms: %s", (os, cases, forms) => {
  expect(foldPath(os, "/A") === foldPath(os, "/a")).toBe(cases);
  expect(foldPath(os, "/\u00e9") === foldPath(os, "/e\u0301")).toBe(forms);
});
