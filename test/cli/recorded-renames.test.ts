/** `--unsafe-fixes` follows a rename that git records, and nothing that only looks like one. */
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const RULE = ".claude/rules/a.md";
const textOf = (name) => `All about ${name}.\n`.repeat(5);
const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, textOf(name)]));

/** Each way in which a memory file names a page. */
const naming = (page) => ({
  "CLAUDE.md": `@${page}\n\nStyle is in \`${page}\`.\n\nSee [${page}](${page}#top).\n`,
  [RULE]: `---\npaths: ${page}\n---\nWrite short sentences.\n`,
});
const namingFolder = (folder) => ({
  "CLAUDE.md": `Routes are in \`${folder}/\`.\n`,
  [RULE]: `---\npaths: ${folder}/**/*.ts\n---\nVersion each route.\n`,
});

/** A step is a commit of its own. It gives each path a new text, a place to move `to`, or `null` to delete it. */
function fixedAfter(files, steps) {
  const disk = onDisk(files);
  committed(disk);
  for (const step of steps) {
    for (const [path, change] of Object.entries(step)) {
      if (change?.to) disk.write(change.to, disk.read(path));
      if (typeof change === "string") disk.write(path, change);
      else disk.git("rm", "-q", path);
    }
    committed(disk);
  }
  expect(rulelens(disk, "check --diff").stdout).toBe("");
  rulelens(disk, "check --fix --unsafe-fixes");
  return { "CLAUDE.md": disk.read("CLAUDE.md"), [RULE]: disk.read(RULE) };
}

const [OLD, NEW] = ["docs/style.md", "guide/writing.md"];
const PAGE = { ...naming(OLD), ...filesNamed(OLD, "docs/other.md") };
const MOVE = { [OLD]: { to: NEW } };

test.each([
  ["one rename", [MOVE], NEW],
  ["two renames", [MOVE, { [NEW]: { to: "guide/prose.md" } }], "guide/prose.md"],
  [
    "a name in between that is taken again",
    [MOVE, { [NEW]: { to: "guide/prose.md" } }, filesNamed(NEW)],
    "guide/prose.md",
  ],
  ["a stranger of the same name", [{ [OLD]: null, "vendor/docs/style.md": "Other.\n" }], OLD],
  ["a rename and a deletion", [MOVE, { [NEW]: null }], OLD],
  ["a stranger at the new name", [MOVE, { [NEW]: null }, filesNamed(NEW)], OLD],
  ["the rename of a stranger at the old name", [{ [OLD]: null }, { [OLD]: "Other.\n" }, MOVE], OLD],
  ["an empty file that git pairs with another", [{ [OLD]: "" }, { [OLD]: null, "vendor/style.md": "" }], OLD],
])("an import, a path, a link and a glob, after %s", (_, steps, page) =>
  expect(fixedAfter(PAGE, steps)).toEqual(naming(page)),
);

test.each([
  ["src/lic/README.md", "web/ui/README.md", "TODO\n"],
  ["src/lic/index.md", "web/ui/index.md", "This page lists the parts of this folder, in no order.\n"],
  ["src/lic/notes.md", "web/ui/plan.md", "TODO\n"],
])("%s is not followed to a %s with the same few words, unless its folder went along", (from, to, text) => {
  const files = { ...naming(from), ...filesNamed("src/lic/a.md", "src/b.md"), [from]: text };
  const move = { [from]: { to } };
  expect(fixedAfter(files, [move])).toEqual(naming(from));
  expect(fixedAfter(files, [{ ...move, "src/lic/a.md": { to: "web/ui/a.md" } }])).toEqual(naming(to));
});

test("boilerplate of any name is not followed from a deleted package to a new one", () => {
  const [from, to] = ["apps/admin/src/setup.md", "apps/shop/src/setup.md"];
  const files = { ...naming(from), ...filesNamed("apps/admin/a.md", "apps/b.md"), [from]: "Made by the generator.\n" };
  const move = { [from]: { to } };
  const replaced = { ...move, "apps/admin/a.md": null, "apps/shop/cart.md": "Carts expire.\n" };
  expect(fixedAfter(files, [replaced])).toEqual(naming(from));
  expect(fixedAfter(files, [move])).toEqual(naming(to));
});

test("a README with text of its own is followed", () => {
  const [from, to] = ["docs/README.md", "guide/README.md"];
  const files = { ...naming(from), ...filesNamed("docs/other.md"), [from]: textOf(from).repeat(4) };
  expect(fixedAfter(files, [{ [from]: { to } }])).toEqual(naming(to));
});

test("a line that was written after the rename is left alone", () => {
  const files = { ...PAGE, ...naming("docs/other.md") };
  expect(fixedAfter(files, [MOVE, naming(OLD)])).toEqual(naming(OLD));
});

test("a name that never was there is not pointed at a file that has it", () => {
  const files = { ...naming(OLD), ...filesNamed("docs/other.md", "vendor/docs/style.md") };
  expect(fixedAfter(files, [])).toEqual(naming(OLD));
});

test("a line about the move stays, while the others follow it", () => {
  const text = (page) => `Style is in \`${page}\`.\n\nBoth \`${OLD}\` and \`${NEW}\` are pages.\n`;
  expect(fixedAfter({ ...PAGE, "CLAUDE.md": text(OLD) }, [MOVE])["CLAUDE.md"]).toBe(text(NEW));
});

const FOLDER = {
  ...namingFolder("src/api"),
  ...filesNamed("src/api/a.ts", "src/api/b.ts", "src/api/c.ts", "src/core/d.ts"),
};
const moving = (names, from, to) =>
  Object.fromEntries([...names].map((name) => [`${from}/${name}.ts`, { to: `${to}/${name}.ts` }]));

test.each([
  ["moved", [moving("abc", "src/api", "src/http")], "src/http"],
  ["moved twice", [moving("abc", "src/api", "src/http"), moving("abc", "src/http", "web/routes")], "web/routes"],
  ["merged into another", [moving("abc", "src/api", "src/core")], "src/api"],
  ["split", [{ ...moving("ab", "src/api", "src/http"), ...moving("c", "src/api", "src/rpc") }], "src/api"],
  ["emptied bit by bit", [moving("ab", "src/api", "src/http"), moving("c", "src/api", "src/rpc")], "src/api"],
])("a folder that was %s", (_, steps, folder) => expect(fixedAfter(FOLDER, steps)).toEqual(namingFolder(folder)));
