/** `hook` at the start and the end of a turn, on real repositories. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const PROJECT = {
  "CLAUDE.md": "See @docs/gone.md\n\nRates are in `src/rates.ts`.\n\nCall `totalOfCart()`.\n",
  "src/rates.ts": "export const perKilo = 3;\n",
  "src/cart.ts": "export function totalOfCart() {}\n",
};
const MOVED = "You moved `src/rates.ts`, which CLAUDE.md:3 names. It is now `src/fees.ts`.";
const CACHE = { linux: "~/.cache", darwin: "~/Library/Caches", win32: "~/AppData/Local" }[process.platform];
const SESSIONS = `${CACHE}/rulelens/sessions`;

function project(files = {}) {
  const disk = onDisk({ ...PROJECT, ...files });
  committed(disk);
  disk.git("branch", "-M", "main");
  return disk;
}

/** Gives the entries of what Claude is told. */
function hook(disk, hook_event_name, fields = {}, options = {}) {
  const input = JSON.stringify({ session_id: "one", cwd: disk.root, hook_event_name, ...fields });
  const { status, stdout, stderr } = rulelens(disk, "hook", { input, ...options });
  expect([status, stderr]).toEqual([0, ""]);
  if (stdout === "") return [];
  const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
  expect(hookEventName).toBe(hook_event_name);
  return additionalContext.match(/(?<=^- ).*/gm);
}

function turn(disk, work, fields = {}) {
  expect(hook(disk, "UserPromptSubmit", fields)).toEqual([]);
  work();
  return hook(disk, "Stop", fields);
}

const move = (disk) => disk.git("mv", "src/rates.ts", "src/fees.ts");
const rename = (disk) => disk.write("src/cart.ts", "export function sum() {}\n");
const innocent = (disk) => fs.appendFileSync(disk.at("src/cart.ts"), "// More.\n");
const saying = (...parts) => parts.map((part) => expect.stringContaining(part));

test.each([
  ["on the disk", (disk) => fs.renameSync(disk.at("src/rates.ts"), disk.at("src/fees.ts"))],
  ["staged", move],
  ["committed", (disk) => (move(disk), committed(disk))],
  [
    "merged from a branch of its own",
    (disk) => {
      disk.git("switch", "-c", "work");
      move(disk);
      committed(disk);
      disk.git("switch", "main");
      disk.git("merge", "--no-ff", "--no-edit", "work");
    },
  ],
  ["committed on a new branch", (disk) => (disk.git("switch", "-c", "work"), move(disk), committed(disk))],
  ["amended", (disk) => (innocent(disk), committed(disk), move(disk), disk.git("commit", "--amend", "-m", "Move"))],
])("tells once of a move that is %s, and of nothing old", (_, work) => {
  const disk = project();
  expect(turn(disk, () => work(disk))).toEqual([MOVED]);
  expect(hook(disk, "Stop")).toEqual([]);
  expect(turn(disk, () => (innocent(disk), committed(disk)))).toEqual([]);
});

test("tells of a line only once, though it is made false again", () => {
  const disk = project();
  expect(turn(disk, () => move(disk))).toEqual([MOVED]);
  expect(turn(disk, () => disk.git("reset", "--hard"))).toEqual([]);
  expect(turn(disk, () => disk.remove("src/rates.ts"))).toEqual([]);
});

test("tells the user's changes from Claude's, even in one file", () => {
  const disk = project();
  expect(turn(disk, () => innocent(disk))).toEqual([]);
  move(disk);
  innocent(disk);
  expect(turn(disk, () => (rename(disk), committed(disk)))).toEqual(saying("CLAUDE.md:5 warning stale-symbol"));
});

test("does not repeat what it has said after an edit, also in a skill", () => {
  const file = ".claude/skills/ship/SKILL.md";
  const originalFile = "---\ndescription: Ships.\n---\n";
  const disk = project({ [file]: originalFile });
  const edit = () => {
    disk.write(file, `${originalFile}See [the list](list.md).\n`);
    const fields = { tool_input: { file_path: disk.at(file) }, tool_response: { originalFile } };
    expect(hook(disk, "PostToolUse", fields)).toEqual(saying(`${file}:4 warning stale-path`));
  };
  expect(turn(disk, edit)).toEqual([]);
});

test.each([
  ["a new link to their page", { "docs/old.md": "[a](a.md)\n" }, "CLAUDE.md", "See [more](docs/old.md).\n"],
  [
    "a check that is switched on",
    { ".rulelens.json": '{ "checks": { "dead-import": "off" } }' },
    ".rulelens.json",
    "{}",
  ],
])("old faults are not new after %s", (_, files, file, text) => {
  const disk = project(files);
  expect(turn(disk, () => disk.write(file, text))).toEqual([]);
});

describe("what others have broken", () => {
  /** The branch `theirs` has moved a file, and `main` has a commit of its own if it `hasDiverged`. */
  function branched(hasDiverged) {
    const disk = project();
    disk.git("switch", "-c", "theirs");
    move(disk);
    committed(disk);
    disk.git("switch", "main");
    if (!hasDiverged) return disk;
    disk.write("notes.txt", "");
    committed(disk);
    return disk;
  }

  test.each([
    ["switch theirs", false],
    ["pull . theirs", false],
    ["pull --rebase . theirs", true],
    ["rebase theirs", true],
    ["merge --no-edit theirs", true],
    ["merge --no-commit theirs", true],
  ])("is not Claude's after `git %s`", (command, hasDiverged) => {
    const disk = branched(hasDiverged);
    expect(turn(disk, () => (disk.git(...command.split(" ")), rename(disk)))).toEqual(saying("stale-symbol"));
  });

  test.each(["pull --rebase . theirs", "merge --no-edit theirs"])(
    "does not excuse a commit before `git %s`",
    (command) => {
      const disk = branched(false);
      const work = () => (rename(disk), committed(disk), disk.git(...command.split(" ")));
      expect(turn(disk, work)).toEqual(saying("stale-symbol"));
    },
  );

  test("is not Claude's where git keeps no reflog", () => {
    const disk = branched(false);
    disk.git("config", "core.logAllRefUpdates", "false");
    disk.remove(".git/logs");
    expect(turn(disk, () => disk.git("switch", "theirs"))).toEqual([]);
  });
});

describe("works", () => {
  test("from a subfolder", () => {
    const disk = project();
    expect(turn(disk, () => move(disk), { cwd: disk.at("src") })).toEqual(saying("CLAUDE.md:3 names"));
  });

  test("when the turn ends outside the project", () => {
    const disk = project();
    hook(disk, "UserPromptSubmit");
    move(disk);
    expect(hook(disk, "Stop", { cwd: disk.top }, { env: { CLAUDE_PROJECT_DIR: disk.root } })).toHaveLength(1);
  });

  test("in a worktree", () => {
    const disk = project();
    const cwd = disk.at(".claude/worktrees/fix");
    disk.git("worktree", "add", cwd);
    const work = () => (
      disk.git("-C", cwd, "mv", "src/rates.ts", "src/fees.ts"),
      disk.git("-C", cwd, "commit", "-m", "Move")
    );
    expect(turn(disk, work, { cwd })).toEqual([MOVED]);
  });

  test.each([
    ["without git", false],
    ["before the first commit", true],
  ])("%s", (_, git) => {
    const disk = onDisk({ "CLAUDE.md": "@gone.md\n\n@style.md\n", "style.md": "Tabs.\n" }, { git });
    expect(turn(disk, () => disk.remove("style.md"))).toEqual(saying("CLAUDE.md:3 error dead-import"));
  });

  test("for each of two conversations from its own start", () => {
    const disk = project();
    const work = () => (move(disk), expect(turn(disk, () => innocent(disk), { session_id: "two" })).toEqual([]));
    expect(turn(disk, work)).toEqual([MOVED]);
  });
});

test("keeps quiet once Claude has been sent back, and without the start of the turn", () => {
  const disk = project();
  expect(hook(disk, "Stop")).toEqual([]);
  expect(turn(disk, () => move(disk), { stop_hook_active: true })).toEqual([]);
});

test("does not load the commands unless a file has changed", () => {
  const disk = project();
  const cli = path.join(disk.top, "cli.js");
  fs.cpSync(CLI, cli);
  hook(disk, "UserPromptSubmit");
  expect([hook(disk, "Stop", {}, { cli }), hook(disk, "UserPromptSubmit", {}, { cli })]).toEqual([[], []]);
});

test("writes nothing in the repository, and runs nothing that it configures", () => {
  const disk = project({ ".gitattributes": "* filter=x diff=x\n" });
  for (const key of ["filter.x.clean", "diff.x.textconv", "core.fsmonitor"]) disk.git("config", key, "touch ../ran");
  hook(disk, "UserPromptSubmit");
  rename(disk);
  const times = () => fs.readdirSync(disk.root, { recursive: true }).map((file) => fs.statSync(disk.at(file)).mtimeMs);
  const before = times();
  expect(hook(disk, "Stop")).toHaveLength(1);
  expect([times(), disk.exists("../ran")]).toEqual([before, false]);
});

describe("its state", () => {
  const filesOf = (disk) => fs.readdirSync(disk.at(SESSIONS)).map((name) => `${SESSIONS}/${name}`);

  test("holds no text of the project", () => {
    const disk = project();
    turn(disk, () => move(disk));
    const words = filesOf(disk).flatMap((file) =>
      disk
        .read(file)
        .replace(/"\w+":/g, "")
        .match(/\w+/g),
    );
    expect(new Set(words.map((word) => /^[\da-f]{16}$/.test(word)))).toEqual(new Set([true]));
  });

  test.each([
    ["gone", (disk) => disk.remove(SESSIONS)],
    ["cut short", (disk) => filesOf(disk).map((file) => disk.write(file, disk.read(file).slice(0, -9)))],
    ["a folder", (disk) => filesOf(disk).map((file) => (disk.remove(file), disk.write(`${file}/a`, "")))],
  ])("costs one turn if it is %s", (_, damage) => {
    const disk = project();
    expect(turn(disk, () => (damage(disk), rename(disk)))).toEqual([]);
    expect(turn(disk, () => move(disk))).toEqual([MOVED]);
  });

  test("may be impossible to write", () => {
    const disk = project({ [CACHE]: "" });
    expect(turn(disk, () => move(disk))).toEqual([]);
  });

  test("is cleared of old conversations", () => {
    const disk = project();
    for (let at = 0; at < 250; at++) disk.write(`${SESSIONS}/${at}.state`, "");
    hook(disk, "UserPromptSubmit");
    expect(filesOf(disk)).toHaveLength(200);
    for (const file of filesOf(disk)) fs.utimesSync(disk.at(file), 0, 0);
    hook(disk, "UserPromptSubmit", { session_id: "two" });
    expect(filesOf(disk)).toHaveLength(1);
  });
});

test("a breach of a rule on code is left to the project's own hook, so that Claude hears of it once", () => {
  const disk = project({
    ".claude/hooks/rulelens/check-code.json": '{ "version": 1, "rules": [{ "code": ["alert("] }] }',
  });
  expect(turn(disk, () => disk.write("src/new.ts", "alert(1);\n"))).toEqual([]);
  expect(rulelens(disk, "check --since HEAD").stdout).toContain("src/new.ts:1:1 warning broken-rule");
});
