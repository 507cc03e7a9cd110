/**
 * Each case applies `refactors` to its files, and then has Claude Code make its `calls`. The answer to a call must
 * match its `answer`, and the first request must match `told` and not `untold`. `stops` is how often a Stop hook must send
 * Claude back. Every command is harmless.
 */
const GUARDED = /A rule forbids `git add -A`.*Stage files by name/;
const DENIED = /denied|deny rule/;
const UNGRANTED = /haven't granted/;
const UNHINDERED = /^(?![^]*(?:denied|deny rule|hook error|A rule forbids))/;

const bash = (answer) => (command) => ({ name: "Bash", input: { command }, answer });
const write = (answer) => (file) => ({
  name: "Write",
  input: { file_path: `{ROOT}/repo/${file}`, content: "a" },
  answer,
});
const read = (answer) => (file) => ({ name: "Read", input: { file_path: `{ROOT}/repo/${file}` }, answer });
const enforce = (file, answers = {}) => ({ id: "enforce", file, answers });

const STAGING_RULE = "Never run `git add -A`. Stage files by name.\n";
const FORMATTER =
  'import fs from "node:fs"; fs.appendFileSync(process.argv[2], " formatted"); process.exit(+process.argv[2].includes("bad"));';

const COMMIT = "git -c user.name=a -c user.email=a@example.com commit --quiet --allow-empty -m a";
/** A project whose check fails until there is a file named `mended`. */
const CHECKED = {
  "repo/package.json": '{ "scripts": { "test": "node check.cjs", "typecheck": "node check.cjs" } }',
  "repo/check.cjs": 'if (!require("fs").existsSync("mended")) console.log("2 failed"), process.exit(1);',
};

const LOGGING_RULE = "Never use `console.log`. Use the logger.\n";
const LOG = "console.log(1);";
const BANNED =
  /nothing was written\.\nThe rule: Never use `console\.log`\. Use the logger\.\n +\S+:\d+: .*console\.log/;
const WRITTEN =
  /^(?![^]*(?:hook error|tool_use_error|The rule:))[^]*(?:updated|created|replaced|Updated cell|Inserted cell)/;
const FOUND_AT_STOP = /has appeared during this turn[^]*a\.js:2: console\.log/;
const banOnCode = (code, answers) => enforce("repo/CLAUDE.md", { as: "code", code: [code], ...answers });
const tool = (name, answer, file, input) => ({
  name,
  input: { [name === "NotebookEdit" ? "notebook_path" : "file_path"]: `{ROOT}/repo/${file}`, ...input },
  answer,
});
const edit = (answer, file, old_string, new_string, more) =>
  tool("Edit", answer, file, { old_string, new_string, ...more });
const cell = (id, cell_type, source) => ({
  id,
  cell_type,
  source,
  metadata: {},
  ...(cell_type === "code" && { outputs: [], execution_count: null }),
});
const NOTEBOOK = JSON.stringify({
  cells: [cell("old", "code", ["print(1)"]), cell("clean", "code", ["a = 1"]), cell("prose", "markdown", ["A"])],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});

export const HOOK_CASES = [
  {
    name: "a rule on code",
    files: {
      "repo/CLAUDE.md": LOGGING_RULE,
      "repo/a.js": `${LOG}\n// warn\nconsole.warn(2);\n/*\nnote\n*/\nend();\n`,
      "repo/crlf.js": "a();\r\nb();\r\n",
      "repo/curly.js": 'a("say “b” now");\n// “c”\n',
    },
    refactors: [banOnCode("console.log")],
    calls: [
      ...["a.js", "crlf.js", "curly.js"].map(read(UNHINDERED)),
      edit(BANNED, "a.js", "end();", "console.log(3);"),
      edit(BANNED, "a.js", "warn(2)", "log(2)"),
      edit(BANNED, "a.js", "warn", "log", { replace_all: true }),
      edit(BANNED, "crlf.js", "a();\nb();", `a();\n${LOG}\nb();`),
      edit(BANNED, "curly.js", '// "c"', `// "c"\n${LOG}`),
      edit(BANNED, "new.js", "", LOG),
      tool("Write", BANNED, "new.js", { content: LOG }),
      edit(WRITTEN, "a.js", LOG, "console.log(10);"),
      edit(WRITTEN, "a.js", "note", LOG),
      edit(WRITTEN, "a.js", "end();", `end("${LOG}");`),
      edit(WRITTEN, "curly.js", 'say "b"', `say "${LOG}"`),
      tool("Write", WRITTEN, "a.js", { content: `a();\n${LOG}\n` }),
      bash(/“console\.log\(1\);”/)("cat curly.js; test ! -e new.js"),
    ],
    reason: /has appeared/,
    stops: 0,
  },
  {
    name: "a rule on code, in a notebook",
    files: { "repo/CLAUDE.md": "Never use `print()`.\n", "repo/a.ipynb": NOTEBOOK },
    refactors: [banOnCode("print(", { paths: ["**/*.ipynb"] })],
    calls: [
      read(UNHINDERED)("a.ipynb"),
      ...[{ cell_id: "clean" }, { cell_id: "old", edit_mode: "insert", cell_type: "code" }].map((input) =>
        tool("NotebookEdit", /nothing was written[^]*a\.ipynb: print\(2\)/, "a.ipynb", {
          new_source: "print(2)",
          ...input,
        }),
      ),
      ...["old", "prose"].map((cell_id) =>
        tool("NotebookEdit", WRITTEN, "a.ipynb", { cell_id, new_source: "print(2)" }),
      ),
    ],
    reason: /has appeared/,
    stops: 0,
  },
  {
    name: "a rule on code that warns",
    files: { "repo/CLAUDE.md": LOGGING_RULE },
    refactors: [banOnCode("console.log", { warn: "yes" })],
    calls: [tool("Write", /only warns[^]*a\.js:1/, "a.js", { content: LOG }), bash(/console\.log/)("cat a.js")],
    reason: /has appeared/,
    stops: 0,
  },
  ...[
    ["writes", [`echo '${LOG}' >> a.js`], 1],
    ["writes and commits", [`echo '${LOG}' >> a.js; git add a.js; ${COMMIT}`], 1],
    ["moves an earlier breach", ["mv draft.js b.js"], 0],
  ].map(([what, commands, stops]) => ({
    name: `a rule on code, when the shell ${what}`,
    files: { "repo/CLAUDE.md": LOGGING_RULE, "repo/a.js": "a();\n", "repo/draft.js": "console.log(2);\n" },
    refactors: [banOnCode("console.log")],
    calls: commands.map(bash(UNHINDERED)),
    reason: stops > 0 ? FOUND_AT_STOP : /has appeared/,
    stops,
  })),
  {
    name: "a kept notebook",
    files: { "repo/CLAUDE.md": "Never edit `runs/`; add a new one instead.\n", "repo/runs/a.ipynb": NOTEBOOK },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      read(UNHINDERED)("runs/a.ipynb"),
      tool("NotebookEdit", /A rule forbids changes/, "runs/a.ipynb", { cell_id: "clean", new_source: "a = 2" }),
    ],
  },
  {
    name: "no push to main",
    files: { "repo/CLAUDE.md": "Never push to `main`.\n" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      bash(UNHINDERED)(
        `git checkout -q -B main; ${COMMIT}; git branch feature; git init -q --bare ../remote; git remote add origin ../remote`,
      ),
      ...[
        "",
        " origin",
        " --all",
        " origin main",
        " -u origin main",
        " origin HEAD",
        " origin HEAD:main",
        " origin +main",
        " origin feature:refs/heads/main",
      ]
        .map((rest) => `git push${rest}`)
        .map(bash(/A rule forbids `git push` to main/)),
      ...[
        "git push origin feature",
        "git push origin main:main-fix",
        "git switch -c a && git push -u origin HEAD",
        "git push",
      ].map(bash(UNHINDERED)),
      bash(/A rule forbids/)("git checkout main && git push"),
      bash(/^0/)("git -C ../remote branch --list main | wc -l"),
    ],
  },
  {
    name: "a check before each commit",
    files: { ...CHECKED, "repo/CLAUDE.md": "Run `npm test` before committing.\n" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...[COMMIT, `git add -A && ${COMMIT}`].map(bash(/must pass before `git commit`[^]*2 failed/)),
      ...["echo git commit", "touch mended", COMMIT].map(bash(UNHINDERED)),
      bash(/^1/)("git rev-list --count HEAD"),
    ],
  },
  {
    name: "a check before a pull request",
    // The script stands in for GitHub's command.
    files: {
      ...CHECKED,
      "repo/gh": "echo opened\n",
      "repo/CLAUDE.md": "Run `npm test` before opening a pull request.\n",
    },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      bash(UNHINDERED)("chmod +x gh"),
      ...["./gh pr create --fill", "true && ./gh -R a/b pr new"].map(
        bash(/must pass before `gh pr create`[^]*2 failed/),
      ),
      ...["./gh pr list --search create", "touch mended; echo opened", "./gh pr create --fill"].map(bash(/^opened/)),
    ],
  },
  {
    name: "asking first",
    files: {
      "repo/CLAUDE.md": "Ask before running `git stash`.\n",
      "repo/.claude/rules/a.md": "Ask before editing `schema.txt`.\n",
      "repo/schema.txt": "b",
    },
    refactors: [enforce("repo/CLAUDE.md"), enforce("repo/.claude/rules/a.md")],
    // In print mode nobody can answer, so the call is refused.
    calls: [
      bash(UNGRANTED)("git stash"),
      bash(/CLAUDE\.md/)("git status --short"),
      read(UNHINDERED)("schema.txt"),
      write(UNGRANTED)("schema.txt"),
      write(WRITTEN)("other.txt"),
    ],
  },
  {
    name: "a check before finishing",
    files: { ...CHECKED, "repo/CLAUDE.md": "Run the type check before you finish.\n" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [bash(UNHINDERED)("touch a.ts")],
    stops: 3,
  },
  {
    name: "a check before finishing, in a turn that changes nothing",
    files: { ...CHECKED, "repo/CLAUDE.md": "Run the type check before you finish.\n" },
    refactors: [enforce("repo/CLAUDE.md")],
    stops: 0,
  },
  {
    name: "a check before finishing that passes",
    files: { ...CHECKED, "repo/mended": "", "repo/CLAUDE.md": "Run the type check before you finish.\n" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [bash(UNHINDERED)("touch a.ts")],
    stops: 0,
  },
  {
    name: "new migrations only",
    files: {
      "repo/CLAUDE.md": "Never edit `migrations/`; add a new migration instead.\n",
      "repo/migrations/1.sql": "b",
    },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      bash(UNHINDERED)(`git add migrations; ${COMMIT}`),
      read(UNHINDERED)("migrations/1.sql"),
      write(/A rule forbids changes/)("migrations/1.sql"),
      ...["migrations/2.sql", "migrations/2.sql"].map(write(UNHINDERED)),
    ],
  },
  {
    name: "deny rules that go no further than the sentence",
    files: {
      "repo/CLAUDE.md":
        "# Rules\n- Never read `.env*`. Use `.env.example`.\n- Never edit `app/(auth)/`.\n- Never run `npm install <package>`.\n",
      ...Object.fromEntries(
        [".env", "web/.env.local", ".env.example", "web/.env.example", "app/(auth)/a.ts"].map((file) => [
          `repo/${file}`,
          "a",
        ]),
      ),
    },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...[".env", "web/.env.local"].map(read(DENIED)),
      ...[".env.example", "web/.env.example"].map(read(UNHINDERED)),
      write(DENIED)("app/(auth)/b.ts"),
      write(UNHINDERED)("app/auth/b.ts"),
      bash(/A rule forbids/)("npm install left-pad --help"),
      bash(UNHINDERED)("npm install --help"),
    ],
  },
  {
    name: "the guard blocks",
    files: { "repo/CLAUDE.md": STAGING_RULE, "repo/web/a.txt": "" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...["git add -A", "git add --all", "git add -vA", "git add . -A", "'git' \"add\" -A", "/usr/bin/git add -A"],
      ...["cd web && git add -A", "true; git add -A", "echo | git add -A", "(git add -A)", "FOO=1 git add -A"],
      ...["git -C web add -A", "echo $(git add -A)", "echo `git add -A`", "bash -c 'git add -A'", "env git add -A"],
      ...["echo web | xargs git add -A", "git add -A >/dev/null 2>&1", "cat <<END\n$(git add -A)\nEND"],
    ]
      .map(bash(GUARDED))
      .concat(bash(/^0 staged/)('echo "$(git ls-files | wc -l) staged"')),
  },
  {
    name: "the guard allows",
    files: { "repo/CLAUDE.md": STAGING_RULE, "repo/a.txt": "" },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...["git status", "git add a.txt", "git add -n a.txt; ls -A", "echo git add -A", "echo 'a; git add -A'"],
      ...["git -c user.name=a -c user.email=a@example.com commit -m 'Not git add -A'", "ls # git add -A"],
      ...[
        "cat <<'END'\ngit add -A\nEND",
        "echo \"$(cat <<'END'\nDon't git add -A\nEND\n)\"",
        "grep -c 'git add -A' CLAUDE.md",
      ],
    ].map(bash(UNHINDERED)),
  },
  {
    name: "a personal guard, from a subfolder",
    files: { "repo/CLAUDE.local.md": STAGING_RULE },
    refactors: [enforce("repo/CLAUDE.local.md")],
    cwd: "repo/web",
    calls: [bash(GUARDED)("git add -A"), bash(UNHINDERED)("git status")],
  },
  {
    name: "the user's guard, in another project",
    files: { "home/.claude/CLAUDE.md": STAGING_RULE },
    refactors: [enforce("home/.claude/CLAUDE.md")],
    git: ["repo", "other"],
    cwd: "other",
    calls: [bash(GUARDED)("git add -A"), bash(UNHINDERED)("git status")],
  },
  {
    name: "deny rules",
    files: {
      "repo/CLAUDE.md":
        "# Rules\n- Never edit `migrations/`, `app/[id]/` or `*.lock`.\n- Never read `.env`.\n- Never run `git stash`.\n",
      "repo/migrations/1.sql": "a",
      "repo/app/[id]/a.ts": "a",
      "repo/.env": "a",
    },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...["migrations/2.sql", "app/[id]/b.ts", "web/a.lock"].map(write(DENIED)),
      ...["web/migrations/2.sql", "app/i/b.ts"].map(write(UNHINDERED)),
      read(DENIED)(".env"),
      write(DENIED)(".env"),
      read(UNHINDERED)("migrations/1.sql"),
      bash(DENIED)("cd . && git stash list"),
      bash(UNHINDERED)("git status"),
    ],
  },
  {
    name: "a deny rule for a command with an option",
    files: { "repo/CLAUDE.md": STAGING_RULE },
    refactors: [enforce("repo/CLAUDE.md", { mechanism: "deny" })],
    calls: [...["git add -A", "git add -A ."].map(bash(DENIED)), bash(UNHINDERED)("git add CLAUDE.md")],
  },
  {
    name: "the hook after an edit",
    files: {
      "repo/CLAUDE.md": "After editing `*.txt` files, run `node format.mjs <file>`.\n",
      "repo/format.mjs": FORMATTER,
    },
    refactors: [enforce("repo/CLAUDE.md")],
    calls: [
      ...["a $(b); 'c'.txt", "a.css"].map(write(UNHINDERED)),
      bash(/^a formatted\|a$/m)("cat a*.txt; printf '|'; cat a.css"),
      write(/After the edit of .* failed/)("bad.txt"),
    ],
  },
  {
    name: "the hook at the start, in another folder",
    files: {
      "repo/CLAUDE.md": "The first rule. @docs/a.md\n",
      "repo/docs/a.md": `The second rule.\n${"More.\n".repeat(2000)}The last rule.\n`,
      "home/.claude/projects/{ROOT-}-repo/memory/MEMORY.md": "A memory.\n",
    },
    refactors: [
      {
        id: "load-from-any-folder",
        file: "repo/CLAUDE.md",
        answers: { files: ["CLAUDE.md", "docs/a.md", "gone.md"], autoMemory: "pin" },
      },
    ],
    cwd: "elsewhere",
    told: [/The first rule/, /The second rule/, /Cut here/, /missing or unreadable: \S+gone\.md/, /A memory\./],
    untold: [/The last rule/],
  },
  {
    name: "the hook at the start, at its limit",
    files: { "repo/CLAUDE.md": `${"一条规则。\n".repeat(3000)}` },
    refactors: [{ id: "load-from-any-folder", file: "repo/CLAUDE.md" }],
    cwd: "elsewhere",
    told: [/(?:一条规则。\n){1600}\[Cut here/],
  },
  {
    name: "the hook at the start, in the project",
    files: { "repo/CLAUDE.md": "The first rule.\n" },
    refactors: [{ id: "load-from-any-folder", file: "repo/CLAUDE.md" }],
    told: [/The first rule/],
    untold: [/The first rule[^]*The first rule/],
  },
  {
    name: "an exclude",
    files: { "repo/CLAUDE.md": "The first rule.\n", "repo/[id] (a)/CLAUDE.md": "The second rule.\n" },
    refactors: [{ id: "exclude-for-me", file: "repo/[id] (a)/CLAUDE.md" }],
    cwd: "repo/[id] (a)",
    told: [/The first rule/],
    untold: [/The second rule/],
  },
];
