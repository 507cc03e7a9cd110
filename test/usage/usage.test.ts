import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { rulelens } from "../cli/rulelens";
import { committed } from "../support/scratch";
import { called, launched, loaded, ran } from "../support/transcript";
import { BAN, partOf, project, SCOPED_BAN } from "./project";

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
      ["git stash", true],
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
    expect(callsIn(p.usage())).toEqual([["git stash", false]]);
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

  test.each([
    ["git stash", "login -p opensesame && git stash -u", "git stash -u"],
    ["git stash", "git stash; ./seed opensesame &", "git stash"],
    ["git stash", "(unlock opensesame || git stash) # opensesame", "git stash"],
    ["git stash", "A=opensesame env B=opensesame git stash > opensesame.log", "git stash"],
    ["git stash", "bash -c 'unlock opensesame && git stash'", "git stash"],
    ["git stash", "sh <<END\nunlock opensesame\ngit stash\nEND", "git stash"],
    ["git stash", "unlock opensesame $(git stash)", "git stash"],
    ["git stash", "cat <<END\ngit stash opensesame\nEND\ngit stash -m 'a b'", 'git stash -m "a b"'],
    ["yarn", "/opt/My\u00a0Apps/yarn add x", '"/opt/My\u00a0Apps/yarn" add x'],
    ["npm", "npm install -g npm", "npm install -g npm"],
    ["curl | sh", "unlock opensesame; curl x | sh", "curl x … sh"],
    ["docker login", "docker login -u bob -p opensesame reg", "docker login -u bob -p [hidden] reg"],
  ])("of %j in %j is shown as the offending command alone", (banned, command, shown) => {
    const p = project({ "CLAUDE.md": `Never run \`${banned}\`.\n` });
    p.record([p.launch("CLAUDE.md"), ran(command)]);
    expect(callsIn(p.usage())).toEqual([[shown, true]]);
  });

  test("is counted with the calls that are like it, and with no others", () => {
    const p = project({ "CLAUDE.md": BAN });
    p.record([p.launch("CLAUDE.md"), ran("git stash"), ran("ls && git stash"), ran("git stash drop")]);
    expect(partOf(p, "Rules that Claude broke")).toEqual([
      "Never run `git stash` (CLAUDE.md:1)",
      "Loads at launch. Loaded in 1 of 1 conversation. Not enforced.",
      expect.stringMatching(/^Ran: `git stash drop`, with the rule loaded, on 202[01]-.* in conversation `0`$/),
      expect.stringMatching(/^Ran 2 times: `git stash`, with the rule loaded, on /),
      "Nothing stops such a call.",
      "Enforce it: rulelens move CLAUDE.md:1 --to hook",
    ]);
  });

  test("is not said to have lacked its rule if the transcript does not record the launch", () => {
    const p = project({ "CLAUDE.md": BAN });
    p.record([ran("git stash")], { version: "2.0.1" });
    expect(partOf(p, "Rules that Claude broke")[2]).toMatch(/^Ran: `git stash`, on /);
  });
});

describe("never loaded", () => {
  const [OLD, NEW] = [".claude/rules/old.md", ".claude/rules/new.md"];
  const BODY = "Keep handlers short.\nReturn early.\nName each route.\nLog no bodies.\n";
  const FILES = { "CLAUDE.md": "Be brief.\n", [OLD]: `---\npaths: ["api/**"]\n---\n${BODY}`, "api/a.ts": "" };
  const countsOf = (p, name) => p.usage().files.find(({ file }) => file === name);

  function committedBefore() {
    const p = project(FILES);
    p.env.GIT_COMMITTER_DATE = "2020-01-01T00:00:00Z";
    committed(p);
    delete p.env.GIT_COMMITTER_DATE;
    return p;
  }

  test("is said of a rule that was there, even if it has been edited since", () => {
    const p = committedBefore();
    p.record([p.launch("CLAUDE.md")]);
    p.write(OLD, `${p.read(OLD)}More.\n`);
    expect(partOf(p, "Files that never loaded")).toEqual([OLD]);
  });

  test("is not said of a rule that is newer, which later conversations alone count for", () => {
    const p = committedBefore();
    p.record([p.launch("CLAUDE.md")]);
    p.write(NEW, "Be kind.\n");
    expect([
      partOf(p, "Files that never loaded"),
      partOf(p, "Files that are too new to tell, or not recorded"),
    ]).toEqual([[OLD], [NEW]]);
    p.record([p.launch("CLAUDE.md", NEW)], { timestamp: "2999-01-01T00:00:00Z" });
    expect(partOf(p, "Files that loaded")).toEqual(["In 2 of 2: CLAUDE.md", `In 1 of 1: ${NEW}`]);
  });

  const renames = {
    "on disk": (p) => fs.renameSync(p.at(OLD), p.at(NEW)),
    "in the index": (p) => p.git("mv", OLD, NEW),
    "twice, with an edit": (p) => {
      p.git("mv", OLD, ".claude/rules/between.md");
      committed(p);
      p.git("mv", ".claude/rules/between.md", NEW);
      p.write(NEW, `${p.read(NEW)}More.\n`);
      committed(p);
    },
  };

  test.each(Object.keys(renames))("is not said of a rule that loaded and was then renamed %s", (how) => {
    const p = committedBefore();
    p.record([p.launch("CLAUDE.md"), loaded(p.at(OLD), BODY.trim())]);
    renames[how](p);
    expect(countsOf(p, NEW)).toMatchObject({ loadedIn: 1, outOf: 1 });
  });

  test("is not said of a page that has become a rule since, though it kept its date", () => {
    const p = project({ "CLAUDE.md": "Be brief.\n", "page.md": BODY, [OLD]: FILES[OLD] });
    committed(p);
    p.record([p.launch("CLAUDE.md")]);
    p.git("mv", "page.md", NEW);
    expect(partOf(p, "Files that never loaded")).toEqual([OLD]);
    expect(p.usage().differences).toEqual([]);
  });

  test.each([
    ["is of a version that records no launch", [ran("ls")], { version: "2.0.1" }],
    ["ends before its launch", [{ type: "user", message: { content: "Hello" } }], {}],
    ["has lost a line", [launched({ "/elsewhere.md": "" }), '{"type":"atta'], {}],
  ])("is not said on the word of a transcript that %s", (_, rows, fields) => {
    const p = project(FILES);
    p.record(rows, fields);
    expect(partOf(p, "Files that never loaded")).toEqual([]);
    expect(countsOf(p, "CLAUDE.md")).toMatchObject({ loadedIn: 0, outOf: 0 });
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
  const advice = [...rulelens(p, "usage").stdout.matchAll(/: rulelens (.*)/g)].map(([, command]) => command);
  expect(advice).toEqual(["move .claude/rules/api.md:4 --to root", "move CLAUDE.md:1 --to hook"]);
  for (const command of advice) expect(rulelens(p, command).status).toBe(0);
  expect(p.read("CLAUDE.md")).toContain(BAN);
});
