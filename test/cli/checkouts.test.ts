/** Comparisons in checkouts that lack a part of their repository, and across submodules. */
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { changesOf, diffOf, findingsOf, rulelens } from "./rulelens";

const since = (disk, ref) => findingsOf(disk, ["--since", ref, "--min-severity", "warning"]);

function cloned(disk, ...options) {
  disk.git("config", "uploadpack.allowFilter", "true");
  disk.git("clone", "-q", ...options, pathToFileURL(disk.root).href, "../clone");
  return { ...disk, root: disk.at("../clone"), git: (...args) => disk.git("-C", "../clone", ...args) };
}

/** Each file in `.git`, with its contents. */
const gitStateOf = ({ root }) =>
  fs
    .readdirSync(`${root}/.git`, { recursive: true })
    .filter((file) => fs.statSync(`${root}/.git/${file}`).isFile())
    .map((file) => [file, fs.readFileSync(`${root}/.git/${file}`, "latin1")]);

function withHistory(edits) {
  const disk = onDisk({
    "CLAUDE.md": "See @gone.md and @docs/style.md\n",
    ".claude/rules/api.md": '---\npaths: ["api/**"]\n---\nVersion each route.\n',
    "docs/style.md": "Indent with tabs.\n",
    "api/pay.ts": "export const pay = 1;\n",
    "web/CLAUDE.md": "Use forms.\n",
    "web/a.ts": "",
  });
  committed(disk);
  for (const [file, text] of Object.entries(edits)) {
    if (text === null) disk.remove(file);
    else disk.write(file, text);
  }
  committed(disk);
  return disk;
}

describe("in a partial clone", () => {
  test.each([
    ["blob:none", "diff", "the old text of `CLAUDE.md`"],
    ["blob:none", "check --since", "the old text of `CLAUDE.md`"],
    ["tree:0", "diff", "the old list of files"],
  ])("with %s, %s says what git lacks, fetches nothing, and gives advice that works", (filter, command, lack) => {
    const clone = cloned(
      withHistory({ "CLAUDE.md": "See @gone.md and @docs/style.md\n\nMore.\n" }),
      `--filter=${filter}`,
    );
    const state = gitStateOf(clone);
    const { status, stdout, stderr } = rulelens(clone, `${command} HEAD~1`);
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(lack) });
    expect(gitStateOf(clone)).toEqual(state);
    clone.git(.../Run `git (.*?)`/.exec(stderr)[1].split(" "));
    expect([changesOf(clone, "HEAD~1"), since(clone, "HEAD~1")]).toEqual([["CLAUDE.md text"], []]);
  });

  test("a new fault is reported if the old texts that matter are there", () => {
    const edits = { "api/pay.ts": "export const pay = 2;\n", "api/CLAUDE.md": "Call `payInFull()`. See @pay.md\n" };
    expect(since(cloned(withHistory(edits), "--filter=blob:none"), "HEAD~1")).toEqual(["api/CLAUDE.md dead-import"]);
  });

  test("a move needs no old text, unless it comes with an edit", () => {
    const movedWith = (text) => cloned(withHistory({ "api/pay.ts": null, "lib/b.ts": text }), "--filter=blob:none");
    const exact = movedWith("export const pay = 1;\n");
    expect(diffOf(exact, "HEAD~1")).toMatchObject({ files: [{ lost: ["lib/b.ts"] }], unknown: [] });
    expect(since(exact, "HEAD~1")).toEqual([".claude/rules/api.md dead-glob"]);
    expect(diffOf(movedWith("export const pay = 1;\npay;\n"), "HEAD~1")).toMatchObject({
      files: [],
      unknown: [{ file: "api/pay.ts", reason: "old-text" }],
    });
  });
});

describe("in a sparse checkout", () => {
  test.each(["--no-sparse-index", "--sparse-index"])("with %s, the answers are those of a whole one", (option) => {
    const disk = withHistory({ "web/CLAUDE.md": "Use forms. See @forms.md\n" });
    const whole = diffOf(disk, "HEAD~1");
    disk.git("sparse-checkout", "set", option, "api");
    expect(disk.exists("web")).toBe(false);
    expect(changesOf(disk, "HEAD")).toEqual([]);
    expect(diffOf(disk, "HEAD~1")).toEqual(whole);
    expect(since(disk, "HEAD~1")).toEqual(["web/CLAUDE.md dead-import"]);
  });

  test("nothing is written to git, which stores trees when it expands a sparse index", () => {
    const disk = withHistory({ "api/a.ts": "" });
    disk.git("sparse-checkout", "set", "--sparse-index", "api");
    disk.write("api/b.ts", "export const b = 1;\n");
    disk.git("add", "api/b.ts");
    const state = gitStateOf(disk);
    for (const command of ["check --staged", "check --since HEAD", "diff HEAD"])
      expect(rulelens(disk, command)).toMatchObject({ status: 0, stderr: "" });
    expect(gitStateOf(disk)).toEqual(state);
  });

  test("that is also partial, a text that git lacks matters only if it has changed", () => {
    const quiet = cloned(withHistory({ "api/a.ts": "" }), "--filter=blob:none", "--sparse");
    expect([changesOf(quiet, "HEAD~1"), since(quiet, "HEAD~1")]).toEqual([[], []]);
    const edited = cloned(withHistory({ "web/CLAUDE.md": "Other.\n" }), "--filter=blob:none", "--sparse");
    expect(rulelens(edited, "diff HEAD~1")).toMatchObject({ status: 2, stderr: expect.stringMatching(/web\/CLAUDE/) });
  });
});

describe("across a submodule bump", () => {
  const LIBRARY = { "rules.md": "Count in cents.\n", "old.md": "See @gone.md\n", "api/CLAUDE.md": "Use verbs.\n" };

  function bumped(edit, folder = "kit", files = { "CLAUDE.md": "@kit/rules.md\n@kit/old.md\n" }) {
    const [disk, library] = [onDisk(files), onDisk(LIBRARY)];
    committed(library);
    disk.git("-c", "protocol.file.allow=always", "submodule", "add", pathToFileURL(library.root).href, folder);
    committed(disk);
    edit(library);
    committed(library);
    disk.git("-C", folder, "pull");
    committed(disk);
    return disk;
  }

  test("a file that the submodule renamed is not looked for in the project around it", () => {
    const files = { "CLAUDE.md": "@kit/rules.md\n", "docs/rules.md": "Other.\n" };
    const disk = bumped((library) => library.git("mv", "rules.md", "money.md"), "kit", files);
    expect(rulelens(disk, "check").stdout).toContain("there is no `kit/rules.md`. Correct the path");
  });

  const reword = (library) => library.write("rules.md", "Count in euros.\n");

  test("imported text is compared, and its old faults are old", () => {
    const disk = bumped(reword);
    expect([changesOf(disk, "HEAD~1"), since(disk, "HEAD~1")]).toEqual([["kit/rules.md text"], []]);
    expect(changesOf(disk, "HEAD")).toEqual([]);
    disk.git("submodule", "deinit", "kit");
    expect(changesOf(disk, "HEAD~1")).toEqual(["kit/rules.md text"]);
  });

  test("rules in it come and go, and so do its own memory files", () => {
    const addRule = (library) => library.write("new.md", "Be brief.\n");
    expect(changesOf(bumped(addRule, ".claude/rules/kit", {}), "HEAD~1")).toEqual([
      ".claude/rules/kit/new.md starts-loading",
    ]);
    const removeOwn = (library) => library.remove("api");
    expect(changesOf(bumped(removeOwn), "HEAD~1")).toEqual(["kit/api/CLAUDE.md stops-loading"]);
  });

  test("an import that it kills is dead, in the work tree and in the index", () => {
    const disk = bumped((library) => library.git("mv", "rules.md", "money.md"));
    expect(since(disk, "HEAD~1")).toEqual(["CLAUDE.md dead-import"]);
    disk.git("reset", "--soft", "HEAD~1");
    expect(findingsOf(disk, ["--staged", "--only", "dead-import"])).toEqual(["CLAUDE.md dead-import"]);
  });

  test("one that has been removed is read from what git keeps", () => {
    const disk = bumped(reword);
    disk.git("rm", "kit");
    expect(changesOf(disk, "HEAD")).toEqual(["kit/rules.md stops-loading", "kit/old.md stops-loading"]);
  });

  test("what git does not have is not guessed", () => {
    const clone = cloned(bumped(reword));
    expect(diffOf(clone, "HEAD~1")).toMatchObject({ files: [], unknown: [{ file: "kit", reason: "submodule" }] });
    expect([diffOf(clone, "HEAD").unknown, since(clone, "HEAD~1")]).toEqual([[], []]);
    clone.git("-c", "protocol.file.allow=always", "submodule", "update", "--init", "--depth=1");
    expect(rulelens(clone, "diff HEAD~1")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the old commit of the submodule `kit`"),
    });
  });
});
