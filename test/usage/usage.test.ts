import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { rulelens } from "../cli/rulelens";
import { onDisk } from "../support/scratch";
import { called, launched, loaded, projectFolderOf, ran, transcriptOf } from "../support/transcript";

const BAN = "Never run `git stash`.\n";
const SCOPED_BAN = `---\npaths: ["api/**"]\n---\n${BAN}`;

/** The files are older than the conversations, unless they are `fresh`. */
function project(files, { fresh = false } = {}) {
  const disk = onDisk(files);
  for (const name of fresh ? [] : Object.keys(files)) fs.utimesSync(disk.at(name), 1e9, 1e9);
  let count = 0;
  return {
    ...disk,
    launch: (...names) => launched(Object.fromEntries(names.map((name) => [disk.at(name), disk.read(name)]))),
    record: (rows, { cwd = disk.root, ...fields } = {}) =>
      disk.write(`${projectFolderOf(cwd)}/${count++}.jsonl`, transcriptOf(rows, { cwd, ...fields })),
    usage: (...args) => JSON.parse(rulelens(disk, ["usage", "--format", "json", ...args]).stdout),
  };
}

const callsIn = ({ breaches }) => breaches.map(({ call, wasLoaded }) => [call, wasLoaded]);

describe("a breach", () => {
  test("says whether the rule had loaded, which a compaction undoes", () => {
    const p = project({ ".claude/rules/api.md": SCOPED_BAN, "api/a.ts": "" });
    const compaction = { type: "system", subtype: "compact_boundary" };
    p.record([
      ran("git stash"),
      loaded(p.at(".claude/rules/api.md"), BAN),
      ran("cd api && git stash"),
      compaction,
      ran("git stash -u"),
      ran("echo git stash"),
    ]);
    expect(callsIn(p.usage())).toEqual([
      ["git stash", false],
      ["cd api && git stash", true],
      ["git stash -u", false],
    ]);
  });

  test("is none before the rule was written, whatever the file's age", () => {
    const p = project({ "CLAUDE.md": BAN }, { fresh: true });
    p.record([launched({ [p.at("CLAUDE.md")]: "Be brief." }), ran("git stash -u")]);
    p.record([ran("git stash -a")]);
    p.record([p.launch("CLAUDE.md"), ran("git stash")], { timestamp: "2022-01-01T00:00:00Z" });
    expect(callsIn(p.usage())).toEqual([["git stash", true]]);
  });

  test("of a rule that never loaded is dated by its commit", () => {
    const p = project({ ".claude/rules/api.md": SCOPED_BAN }, { fresh: true });
    p.env.GIT_COMMITTER_DATE = "2021-06-01T00:00:00Z";
    p.git("add", "-A");
    p.git("commit", "-qm", "Ban");
    p.record([ran("git stash -u")]);
    p.record([ran("git stash")], { timestamp: "2022-01-01T00:00:00Z" });
    expect(callsIn(p.usage())).toEqual([["git stash", false]]);
  });

  test("of a path is an edit, blocked or not, and no read", () => {
    const p = project({ "CLAUDE.md": "Never edit `gen/`.\n", "gen/a.ts": "" });
    const file_path = p.at("gen/a.ts");
    p.record([
      p.launch("CLAUDE.md"),
      called("Read", { file_path }),
      called("Edit", { file_path }, "reject"),
      called("Write", { file_path: p.at("a.ts") }),
    ]);
    expect(p.usage().breaches).toMatchObject([
      { file: "CLAUDE.md", line: 1, call: "Edit gen/a.ts", outcome: "blocked" },
    ]);
  });

  test("is not of another folder's ban, an excluded one, or one that had a condition then", () => {
    const p = project({
      "CLAUDE.md": "- Never run `git tag`\n",
      "web/CLAUDE.md": BAN,
      "old/CLAUDE.md": "Never run `ls`.\n",
      ".claude/settings.json": '{ "claudeMdExcludes": ["**/old/**"] }',
    });
    p.write("CLAUDE.md", p.read("CLAUDE.md"));
    const then = launched({ [p.at("CLAUDE.md")]: "- Never run `git tag` without a message\n" });
    p.record([then, ran("git tag"), ran("git stash"), ran("ls old"), ran("cd web && git stash")]);
    expect(callsIn(p.usage())).toEqual([["cd web && git stash", false]]);
  });

  test("is not of a rule that came with a later resume", () => {
    const p = project({ "CLAUDE.md": BAN }, { fresh: true });
    p.record([ran("git stash"), { ...p.launch("CLAUDE.md"), timestamp: "2021-01-01T00:01:00Z" }]);
    expect(p.usage().breaches).toEqual([]);
  });

  test("is no push before a switch to the branch", () => {
    const p = project({ "CLAUDE.md": "Never push directly to `main`.\n" });
    const [call, result] = ran("git push && git switch main");
    p.record([p.launch("CLAUDE.md"), { ...call, gitBranch: "topic" }, result, ran("cd ../other && git push")], {
      gitBranch: "main",
    });
    expect(p.usage().breaches).toEqual([]);
  });

  test("of a push goes by the branch of that time", () => {
    const p = project({ "CLAUDE.md": "Never push directly to `main`.\n" });
    p.record([p.launch("CLAUDE.md"), ran("git push"), ran("git push origin HEAD:main")], { gitBranch: "topic" });
    p.record([p.launch("CLAUDE.md"), ran("git push -q")], { gitBranch: "main" });
    expect(callsIn(p.usage()).map(([call]) => call)).toEqual(["git push origin HEAD:main", "git push -q"]);
  });

  test.each([
    'curl -H "Authorization: Bearer opensesame" x',
    "API_TOKEN=opensesame curl x",
    "curl -u me:opensesame x",
    "curl -ume:opensesame -b sid=opensesame x",
    'curl -H "Authorization: token opensesame" https://opensesame@host',
    'PGPASSWORD="a opensesame" curl -d "{\\"password\\":\\"opensesame\\"}" x',
    "echo opensesame | curl x",
    'echo opensesame > a\ngit commit -m "a\nb" && curl x',
    "curl https://me:opensesame@host/x",
    "cat > a <<END\nopensesame\nEND\ncurl x",
  ])("shows no secret of %j", (command) => {
    const p = project({ "CLAUDE.md": "Never run `curl`.\n" });
    p.record([p.launch("CLAUDE.md"), ran(command)]);
    const [{ call }] = p.usage().breaches;
    expect(call).toContain("curl");
    expect(call).not.toContain("opensesame");
  });
});

test("a worktree counts, a look-alike is named, and a neighbour with the same folder name is neither", () => {
  const p = project({ "CLAUDE.md": BAN, "web/a.ts": "" });
  const [worktree, neighbour] = [p.at(".claude/worktrees/gone"), `${p.root}-web`];
  p.record([launched({ [`${worktree}/CLAUDE.md`]: BAN })], { cwd: worktree });
  p.record([launched({ [`${neighbour}/CLAUDE.md`]: BAN }), ran("git stash")], { cwd: neighbour });
  p.record([ran("git stash")], { cwd: `${p.root}-old` });
  p.record([ran("git stash")], { cwd: `${p.root}rter` });
  expect(p.usage()).toMatchObject({
    conversations: 1,
    files: [{ file: "CLAUDE.md", loadedIn: 1 }],
    launchDirs: [{ folder: "../repo-old", isLookAlike: true, missing: ["CLAUDE.md"] }],
    breaches: [],
  });
});

test("a difference from the model is reported only while the files are as they were", () => {
  const p = project({ "CLAUDE.md": "@a.md\n", "a.md": "A.\n", "b.md": "B.\n" });
  p.record([p.launch("CLAUDE.md", "b.md")], { version: "2.1.400" });
  expect(p.usage().differences).toEqual([
    { file: "a.md", expected: "loaded", claudeCode: "2.1.400" },
    { file: "b.md", expected: "not-loaded", claudeCode: "2.1.400" },
  ]);
  p.write("CLAUDE.md", "Read @a.md\n");
  expect(p.usage().differences).toEqual([]);
});

test("what cannot be read costs only its row, and is reported", () => {
  const p = project({ "CLAUDE.md": BAN });
  p.record(['{"type":"assi', "[]", { type: "novel" }, p.launch("CLAUDE.md"), ran("git stash # \u2028")]);
  p.record([ran("ls")], { version: "3.0.0" });
  expect(p.usage()).toMatchObject({
    conversations: 2,
    breaches: [{ wasLoaded: true }],
    differences: [],
    unread: { damagedLines: 2, unknownRows: 1, silentConversations: 1, otherVersions: ["3.0.0"] },
  });
});

test("--days goes by the rows' times", () => {
  const p = project({ "CLAUDE.md": BAN });
  p.record([p.launch("CLAUDE.md"), ran("git stash")]);
  p.record([p.launch("CLAUDE.md")], { timestamp: new Date().toISOString() });
  expect(p.usage("--days", "7")).toMatchObject({ conversations: 1, breaches: [] });
});

test("the advice is a command that works", () => {
  const p = project({
    "CLAUDE.md": "Never run `git tag`.\n",
    ".claude/rules/api.md": `${SCOPED_BAN}\nBe brief.\n`,
    "api/a.ts": "",
  });
  p.record([p.launch("CLAUDE.md"), ran("git tag"), ran("git stash")]);
  const advice = [...rulelens(p, "usage").stdout.matchAll(/it: rulelens (.*)/g)].map(([, command]) => command);
  expect(advice).toEqual(["move CLAUDE.md:1 --to hook", "move .claude/rules/api.md:4 --to root"]);
  for (const command of advice) expect(rulelens(p, command).status).toBe(0);
  expect(p.read("CLAUDE.md")).toContain(BAN);
});
