import { describe, expect, test } from "vitest";
import { bash, hookProject } from "../../support/hook-script";

describe("a ban on pushing to main", () => {
  function verdicts(lines, setUp = "true") {
    const { sh, run } = hookProject({ "web/a.ts": "" });
    sh(`git branch feat; git clone . ../other; git -C ../other switch feat; ${setUp}`);
    return lines.map((line) => {
      const { status, stderr } = run("guard", { rules: [{ command: "git push", branches: ["main"] }] }, bash(line));
      return [line, status === 2 ? (stderr.includes("cannot tell") ? "perhaps" : "yes") : stderr || "no"];
    });
  }
  const expectAll = (verdict, lines, setUp?) =>
    expect(verdicts(lines, setUp)).toEqual(lines.map((line) => [line, verdict]));

  test("blocks these on main", () =>
    expectAll("yes", [
      'git push -u origin "$(git branch --show-current)"',
      "git push origin `git rev-parse --abbrev-ref HEAD`",
      "B=$(git symbolic-ref --short HEAD); git switch feat; git push origin ${B}",
      "cd ~/repo && git push",
      'cd "$HOME/repo/web" && git push',
      'cd web; cd "$(git rev-parse --show-toplevel)" && git push',
      "cd ../other && ls && cd - && git push",
      "pushd ../other; popd; git push",
      "(cd ../other && ls) && git push",
      "bash -c 'cd ../other'; git push",
      "git -C ../other switch -c x && git push",
      "git checkout web/a.ts && git push",
      "git switch feat && git switch - && git push",
      'git push origin "$(git rev-parse HEAD)":main',
    ]));

  test("blocks these on another branch", () =>
    expectAll(
      "yes",
      [
        "git -C . switch main && git -C web push",
        "git switch - && git merge feat && git push",
        "export TO=main; git push origin HEAD:$TO",
        "git checkout -B main && git push -f",
        "git push origin 'refs/heads/*'",
      ],
      "git switch feat",
    ));

  test("lets through on main what goes elsewhere", () =>
    expectAll("no", [
      "git push --dry-run",
      "git push origin fix/heads/main",
      'git push origin "fix/$NAME"',
      "B=feat; git push origin $B",
      'git checkout -b "$NAME" && git push -u origin HEAD',
      "git checkout -qb new && git push",
      "git fetch && git checkout not-yet-fetched && git push",
      "git switch --track origin/new && git push",
      "git switch -C new && git push",
      "git checkout --orphan pages && git push origin HEAD",
      "git branch -M new && git push -u origin HEAD",
      "gh pr checkout 12 && git push",
      "(cd ../other && git push)",
      "cd ~/other && git push",
      "git -C .. -C other push",
      'git switch feat && git push origin "$(git branch --show-current)"',
    ]));

  const UNKNOWABLE = [
    'git push origin "$TO"',
    "git push origin ${TO:-a}",
    'cd "$THERE" && git push',
    'git switch "$(pick)" && git push',
  ];

  test("says on main that it cannot tell", () => expectAll("perhaps", UNKNOWABLE));

  test("gives another branch the benefit of the doubt", () =>
    expectAll(
      "no",
      [...UNKNOWABLE, "B=$(git branch --show-current); git checkout main; git checkout $B; git push"],
      "git switch feat",
    ));
});

test("a ban on a forced push to main judges each push by itself", () => {
  const { run } = hookProject();
  const rules = [{ command: "git push --force", branches: ["main"] }];
  const lines = ["git push -f origin a && git push origin main", "git push origin a && git push -f origin main"];
  expect(lines.map((line) => run("guard", { rules }, bash(line)).status)).toEqual([0, 2]);
});

const CHECK = [process.execPath, "-e", "process.exit(+fs.existsSync('broken'))"];

describe("the check before a command", () => {
  test("runs in the checkout that the line commits in, and not for another repository", () => {
    const { sh, run } = hookProject();
    sh("git worktree add ../tree; git init ../other; touch ../tree/broken");
    const lines = [
      "git commit",
      "cd ../tree && git commit",
      "git -C ../tree commit -C HEAD",
      "(cd ../tree); git commit",
      "cd ../other; git commit",
    ];
    const statuses = () =>
      lines.map(
        (line) => run("before-command", { commands: [{ before: "git commit", run: CHECK }] }, bash(line)).status,
      );
    expect(statuses()).toEqual([0, 2, 2, 0, 0]);
    sh("mv ../tree/broken .");
    expect(statuses()).toEqual([2, 0, 0, 2, 0]);
  });

  test("runs in Claude's project unless the line surely commits elsewhere", () => {
    const { sh, run } = hookProject({ broken: "" });
    sh("git init ../other");
    const checked = [
      'cd .. && ls; cd "$OLDPWD" && git commit',
      "cd ../nope 2>/dev/null; git commit",
      "pushd ..; cd other; popd; git commit",
      "git worktree add ../new -b n && cd ../new && git commit",
      "test -d ../nope && cd ../nope; git commit",
      "test -f a && cd ../other; git commit",
      "if test -f a; then cd ../other; fi; git commit",
      'cd ../other; cd "$THERE"; git commit',
    ];
    const skipped = [
      "ls && cd ../other &&\n git add . && git commit",
      "cd ../other || exit; git commit",
      "mkdir ../fresh && cd ../fresh && git init && git commit",
      'cd ../other; cd ..; cd "$OLDPWD"; git commit',
    ];
    const commands = [{ before: "git commit", run: CHECK }];
    const isBlocked = (line) => run("before-command", { commands }, bash(line)).status === 2;
    expect([...checked, ...skipped].filter(isBlocked)).toEqual(checked);
  });

  test("holds up a pull request", () => {
    const { run } = hookProject({ broken: "" });
    const lines = [
      "git push && gh pr create --fill",
      "gh -R a/b pr new",
      "gh pr list --search create",
      "gh issue create",
    ];
    const commands = [{ before: "gh pr create", run: CHECK }];
    expect(lines.map((line) => run("before-command", { commands }, bash(line)).status)).toEqual([2, 2, 0, 0]);
  });

  test.each([{ run: ["no-such-check"] }, { run: CHECK, folder: "gone" }])(
    "has not failed if it could not start: %j",
    (check) => {
      const { status, stderr } = hookProject().run(
        "before-command",
        { commands: [{ before: "git commit", ...check }] },
        bash("git commit"),
      );
      expect([status, /could not start/.test(stderr), /failed/.test(stderr)]).toEqual([2, true, false]);
    },
  );
});

test.each([
  ["true", 0],
  ["git add -A", 0],
  ["echo a >> README.md", 2],
  ["echo a >> draft.md", 2],
  ["git rm README.md && git commit -m a", 2],
  ["echo a > lib/new.md", 2],
  ["cd lib; echo a >> README.md; git commit -am a", 2],
])("the check before a stop, after a turn that ran `%s`, ends with %i", (line, status) => {
  const { sh, run } = hookProject({ broken: "" });
  sh("git clone . ../lib; git submodule add ../lib; git commit -m lib; touch draft.md");
  const hook = (hook_event_name) => run("before-stop", { commands: [{ run: CHECK }] }, { hook_event_name });
  expect(hook("UserPromptSubmit")).toMatchObject({ status: 0, stdout: "" });
  sh(line);
  expect(hook("Stop").status).toBe(status);
});

test("the check before a stop makes up for an interrupted turn, but not for the user's edits after a whole one", () => {
  const { sh, run } = hookProject({ broken: "" });
  const hook = (hook_event_name) => run("before-stop", { commands: [{ run: CHECK }] }, { hook_event_name }).status;
  const turn = () => [hook("UserPromptSubmit"), hook("Stop")];
  expect(turn()).toEqual([0, 0]);
  sh("touch mine.md");
  expect(turn()).toEqual([0, 0]);
  hook("UserPromptSubmit");
  sh("touch claudes.md");
  expect([turn(), turn()]).toEqual([
    [0, 2],
    [0, 2],
  ]);
});

test("a kept file is kept as a notebook, if git ignores it, through a symlink and in a worktree", () => {
  const { sh, run, at } = hookProject({ "kept/a.ipynb": "{}", "kept/a.log": "", ".gitignore": "*.log\n" });
  sh("ln -s kept alias; ln -s repo ../link; git worktree add ../tree");
  const status = (tool_input, project?) =>
    run("keep-files", { rules: [{ paths: ["kept/**"] }] }, { tool_input }, project).status;
  expect(status({ notebook_path: at("kept/a.ipynb") })).toBe(2);
  const files = ["kept/a.log", "alias/a.ipynb", "../link/kept/a.ipynb", "../tree/kept/a.ipynb", "kept/new.log"];
  for (const project of [at("."), at("../link")])
    expect(files.map((file) => status({ file_path: at(file) }, project))).toEqual([2, 2, 2, 2, 0]);
});
