import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { hookProject } from "../../support/hook-script";

const RULE = { code: ["console.log(", "print("], except: ["test/**"], reason: "Use the logger." };
const LOG = "console.log(1);\n";

describe("before an edit", () => {
  function edited(saved, input, rule: object = RULE, file = "src/a.ts") {
    const { run, at } = hookProject(saved === undefined ? {} : { [file]: saved });
    const tool_input = { [file.endsWith(".ipynb") ? "notebook_path" : "file_path"]: at(file), ...input };
    return run("check-code", { rules: [rule] }, { hook_event_name: "PreToolUse", tool_input });
  }
  const edit = (old_string, new_string, replace_all = false) => ({ old_string, new_string, replace_all });

  test.each([
    ["a new file", undefined, { content: `a();\n${LOG}` }, "src/a.ts:2: console.log(1);"],
    ["a new file from an empty old text", undefined, edit("", LOG), ":1: console.log(1);"],
    ["half a name", `${LOG}console.warn(2);`, edit("warn", "log"), ":2: console.log(2);"],
    ["each place", "// warn\nconsole.warn(2);", edit("warn", "log", true), ":2: console.log(2);"],
    ["CRLF and a BOM", "\ufeffa();\r\nb();\r\n", edit("a();\nb();", `a();\n${LOG}b();`), ":2: console.log(1);"],
    ["curly quotes", "a();\n// “b”\n", edit('// "b"\n', `// "b"\n${LOG}`), ":3: console.log(1);"],
    ["`$&` as plain text", "a();", edit("a();", 'console.log("$&$$");'), ':1: console.log("$&$$");'],
    ["a comment that is opened up", `/* a\n${LOG}// */`, edit("/* a", "// a"), ":2: console.log(1);"],
    ["a text that cannot be found", "a();", edit("b();", LOG), "src/a.ts: console.log(1);"],
  ])("blocks %s", (_, saved, input, place) => {
    const { status, stderr } = edited(saved, input);
    expect([status, stderr.trim().split("\n").slice(1)]).toEqual([
      2,
      ["The rule: Use the logger.", expect.stringContaining(place)],
    ]);
  });

  test.each([
    ["an old breach that stays", `${LOG}a();`, edit("a();", "b();")],
    ["an old breach that changes", LOG, edit("1", "2")],
    ["an old breach in a file that is written again", LOG.replace("\n", "\r\n"), { content: `a();\n${LOG}` }],
    ["text inside a comment", "/*\na\n*/", edit("a", LOG)],
    ["only the first place", "// warn\nconsole.warn(2);", edit("warn", "log")],
    ["`$&` for an old breach", LOG, edit(LOG, "$&$&")],
  ])("allows %s", (_, saved, input) => {
    expect(edited(saved, input)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test("allows text between curly quotes in a string", () => {
    expect(edited('a("say “b” now");', edit('say "b"', 'say "console.log(1)"')).status).toBe(0);
  });

  test.each(["test/a.ts", "notes.md", "../outside.ts"])("leaves %s alone", (file) => {
    expect(edited(undefined, { content: LOG }, RULE, file).status).toBe(0);
  });

  test("only tells Claude of a rule that warns", () => {
    const { status, stdout } = edited(undefined, { content: LOG }, { ...RULE, warn: true });
    const additionalContext = expect.stringMatching(/Use the logger\.\n.*a\.ts:1/);
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      { hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext } },
    ]);
  });

  test.each([
    [{ cell_id: "clean" }, 2],
    [{ cell_id: "cell-1" }, 2],
    [{ cell_id: "old" }, 0],
    [{ cell_id: "cell-0" }, 0],
    [{ cell_id: "prose" }, 0],
    [{ cell_id: "prose", cell_type: "code" }, 2],
    [{ cell_id: "old", edit_mode: "insert", cell_type: "code" }, 2],
    [{ edit_mode: "insert", cell_type: "markdown" }, 0],
    [{ cell_id: "clean", edit_mode: "delete" }, 0],
  ])("ends a notebook's edit %j with %i", (input, status) => {
    const cells = [
      { id: "old", cell_type: "code", source: ["a = 1\n", "print(a)"] },
      { id: "clean", cell_type: "code", source: "b = 2" },
      { id: "prose", cell_type: "markdown", source: [] },
    ];
    expect(edited(JSON.stringify({ cells }), { new_source: "print(2)", ...input }, RULE, "a.ipynb").status).toBe(
      status,
    );
  });

  test("follows Claude into a worktree, and through a symlink to the project", () => {
    const { run, at, sh } = hookProject();
    sh("git worktree add .claude/worktrees/a; git worktree add ../tree; ln -s repo ../link");
    const status = (file, project) =>
      run(
        "check-code",
        { rules: [{ ...RULE, paths: ["src/**"] }] },
        { tool_input: { file_path: at(file), content: LOG } },
        at(project),
      ).status;
    const files = [".claude/worktrees/a/src/a.ts", "../tree/src/a.ts", "../link/src/a.ts", "src/a.ts", "../tree/a.ts"];
    for (const project of [".", "../link"]) expect(files.map((file) => status(file, project))).toEqual([2, 2, 2, 2, 0]);
  });

  test.each([{ reason: "No code." }, { code: "console.log" }, { code: ["a"], paths: [1] }])(
    "names the faulty item %j",
    (rule) => {
      expect(edited(undefined, { content: LOG }, rule)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("item 1"),
      });
    },
  );

  test("gives the reason of several rules once", () => {
    const { run, at } = hookProject();
    const rules = [RULE, { ...RULE, code: ["console.*"] }];
    const { stderr } = run("check-code", { rules }, { tool_input: { file_path: at("a.ts"), content: LOG } });
    expect(stderr.trim().split("\n").slice(1)).toEqual(["The rule: Use the logger.", "  a.ts:1: console.log(1);"]);
  });

  test("holds to the other rules beside a faulty item", () => {
    const { run, at } = hookProject();
    const written = (content) =>
      run("check-code", { rules: [null, RULE] }, { tool_input: { file_path: at("a.ts"), content } });
    expect(written(LOG)).toMatchObject({ status: 2, stderr: expect.not.stringContaining("item 1") });
    expect(written("a();")).toMatchObject({ status: 1, stderr: expect.stringContaining("item 1") });
  });
});

describe("at the end of a turn", () => {
  function begun(rule: object = RULE, setUp = "true") {
    const project = hookProject({
      "old.ts": LOG,
      "clean.ts": "a();\n",
      "test/a.ts": "console.log(4);\n",
      "mine.ts": "",
    });
    project.sh(
      "git switch -c other; echo 'console.log(5)' > theirs.ts; git add .; git commit -m theirs; git switch main",
    );
    project.sh(setUp);
    project.write("mine.ts", "console.log(2);\n");
    project.write("draft.ts", "console.log(3);\n");
    const hook = (call, rules = [rule]) => project.run("check-code", { rules }, { hook_event_name: "Stop", ...call });
    expect(hook({ hook_event_name: "UserPromptSubmit" })).toMatchObject({ status: 0, stdout: "", stderr: "" });
    return { ...project, hook };
  }
  const ADD = "echo 'console.log(9)' >>";

  test.each([
    [`${ADD} clean.ts`, "clean.ts:2"],
    [`${ADD} 'a ü.ts'`, "a ü.ts:1"],
    [`${ADD} mine.ts`, "mine.ts:2"],
    [`${ADD} old.ts; git add .; git commit -m a`, "old.ts:2"],
    [`${ADD} old.ts; git commit -a --amend -m a`, "old.ts:2"],
    [`mv old.ts moved.ts; ${ADD} moved.ts`, "moved.ts:2"],
    [`git switch other; ${ADD} clean.ts; git commit -am a; git rebase -f main`, "clean.ts:2"],
    [`git merge --squash other; ${ADD} theirs.ts`, "theirs.ts:2"],
    [`${ADD} clean.ts; git stash; git stash pop`, "clean.ts:2"],
  ])("blocks after `%s`", (line, place) => {
    const { sh, hook } = begun();
    sh(line);
    const { status, stderr } = hook({});
    expect([status, stderr.trim().split("\n").slice(2)]).toEqual([2, [`  ${place}: console.log(9)`]]);
  });

  test.each([
    "true",
    "echo 'b()' >> mine.ts; echo 'b()' >> draft.ts; echo 'b()' >> old.ts",
    "git add .; git commit -m a",
    "git mv old.ts moved.ts; git commit -m a",
    "mkdir lib; mv old.ts draft.ts test/a.ts lib",
    "git merge other",
    "git switch other",
    "git merge --squash other",
    "git merge --squash other; git commit -m a",
    "git cherry-pick other",
    "git commit -am a; git switch other; git rebase main",
    "git stash -u; git stash pop",
    `${ADD} test/a.ts`,
  ])("lets Claude stop after `%s`", (line) => {
    const { sh, hook } = begun();
    sh(line);
    expect(hook({})).toMatchObject({ status: 0, stderr: "" });
  });

  test("lets Claude stop after it has brought back the user's stash", () => {
    const { sh, hook } = begun(RULE, `${ADD} clean.ts; ${ADD} new.ts; git stash -u`);
    sh("git stash pop");
    expect(hook({})).toMatchObject({ status: 0, stderr: "" });
  });

  test("lets Claude stop after it has fetched and squashed old work", () => {
    const commit = "GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -am a";
    const { sh, hook } = begun(RULE, `git clone . ../far; cd ../far; ${ADD} clean.ts; ${commit}`);
    sh("git remote add far ../far; git fetch far; git merge --squash far/main");
    expect(hook({})).toMatchObject({ status: 0, stderr: "" });
  });

  test("tells Claude of a breach once", () => {
    const { sh, hook } = begun();
    sh(`${ADD} clean.ts`);
    expect([false, true, false].map((stop_hook_active) => hook({ stop_hook_active }).status)).toEqual([2, 0, 0]);
  });

  test("tells Claude of a further copy of that line", () => {
    const { sh, hook } = begun();
    const statuses = [false, true].map((stop_hook_active) => {
      sh(`${ADD} clean.ts`);
      return hook({ stop_hook_active }).status;
    });
    expect(statuses).toEqual([2, 2]);
  });

  test("finds a breach that Claude writes again after its commit was thrown away", () => {
    const commit = "GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -am a";
    const { sh, hook } = begun(RULE, `${ADD} clean.ts; ${commit}; git reset --hard HEAD~1`);
    sh(`${ADD} clean.ts`);
    expect(hook({}).status).toBe(2);
  });

  test("blocks again for a new breach, three times at most", () => {
    const { sh, hook } = begun();
    const statuses = [0, 1, 2, 3].map((round) => {
      sh(`${ADD} new-${round}.ts`);
      return hook({ stop_hook_active: round > 0 }).status;
    });
    expect(statuses).toEqual([2, 2, 2, 0]);
  });

  test("remembers no text of a file", () => {
    const { sh, hook, at } = begun(RULE, `echo 'console.log("hunter2")' > key.ts`);
    sh(`echo 'console.log("hunter2", 2)' >> key.ts`);
    expect(hook({}).status).toBe(2);
    const saved = fs.readdirSync(at("..")).filter((name) => name.startsWith("rulelens-"));
    expect(saved.map((name) => fs.readFileSync(at(`../${name}`), "utf8"))).toEqual([
      expect.not.stringContaining("hunter2"),
    ]);
  });

  test("looks into a worktree that the turn has made", () => {
    const { sh, hook, at } = begun();
    sh(`git worktree add ../tree other; ${ADD} ../tree/clean.ts`);
    expect(
      hook({ cwd: at("../tree") })
        .stderr.trim()
        .split("\n")
        .slice(2),
    ).toEqual(["  clean.ts:2: console.log(9)"]);
  });

  test("keeps quiet for a rule that warns, one that the turn has added, and a turn whose start it did not see", () => {
    const { sh, hook } = begun({ ...RULE, warn: true });
    sh(`${ADD} clean.ts`);
    expect([hook({}), hook({}, [RULE]), hook({ session_id: "two" }, [RULE])].map(({ status }) => status)).toEqual([
      0, 0, 0,
    ]);
  });
});
