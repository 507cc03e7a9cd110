import { expect, test } from "vitest";
import { isSafe } from "../../../server/src/checks/check";
import { ineffectiveSetting } from "../../../server/src/checks/ineffective-setting";
import { harnessFor } from "../../support/check-harness";
import { loadedFor } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(ineffectiveSetting);
const SETTINGS = ".claude/settings.json";
const project = (text) => ({ [SETTINGS]: text, "old/CLAUDE.md": "Old.\n", "hooks/ok.sh": "", ".gitignore": "dist/\n" });
const excluding = (pattern) => JSON.stringify({ claudeMdExcludes: [pattern] });
const hook = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

test("each key that has no effect is marked", () =>
  expectFindings(`
    //- .claude/settings.json
    {
      "claudeMd": "Be brief.",
    //^^^^^^^^^^ ineffective-setting
      "autoMemoryDirectory": "./memory",
    //                       ^^^^^^^^^^ ineffective-setting
      "pluginConfigs": { "agents-md@builtin": { "options": {
        "instructionFiles": "claude-md" } } },
    //  ^^^^^^^^^^^^^^^^^^ ineffective-setting
      "claudeMdExcludes": ["**/a.md", "/srv/b/CLAUDE.md", "C:/b/**",
        "!**/b.md"]
    //  ^^^^^^^^^^ ineffective-setting
    }
    //- .claude/settings.local.json
    { "model": "opus", }
    //               ^ ineffective-setting
  `));

test.each([
  [excluding("old/CLAUDE.md"), excluding("**/old/CLAUDE.md"), true],
  [excluding("./old/**"), excluding("**/old/**"), true],
  [excluding("/old/CLAUDE.md"), excluding("**/old/CLAUDE.md"), false],
  [excluding("old"), excluding("**/old/**"), false],
  [excluding("**/old/"), excluding("**/old/**"), false],
  ['{"claudeMdExcludes":"**/old/**"}', excluding("**/old/**"), false],
  ['{\n  // Why, "a"\n"claudeMdExcludes":["**/old/**",/* x */],}', '{\n"claudeMdExcludes":["**/old/**"]}', false],
])("%s excludes the file once it is fixed", async (before, after, safe) => {
  expect((await findings(project(before))).map(({ fixes }) => fixes.map(isSafe))).toEqual([[safe]]);
  expect(loadedFor(await expectFix(project(before), /./, { [SETTINGS]: after }), "old/a.ts")).toEqual([]);
});

test.each([
  ["CLAUDE.md", {}],
  ["old/CLAUDE.md", { "web/old/CLAUDE.md": "Still in use.\n" }],
  [".claude/rules/a.md", { "web/.claude/rules/a.md": "Still in use.\n" }],
])("to make %s match at any depth is only proposed, since that would exclude other files", async (pattern, more) => {
  const [{ fixes }] = await findings({ ...project(excluding(pattern)), ...more });
  expect(fixes.map(({ warrant }) => warrant)).toEqual([undefined]);
});

test.each(["[]", '{ "a": 1 "b": 2 }', "{ a: 1 }", '{ "model": 5 }', "[".repeat(100_000)])(
  "a file that is ignored whole, case %#",
  async (text) =>
    expect(await findings(project(text))).toMatchObject([
      { message: expect.stringContaining("whole file"), fixes: [] },
    ]),
);

test.each([
  ['"$CLAUDE_PROJECT_DIR"/hooks/gone.sh', 1],
  ['node "${CLAUDE_PROJECT_DIR}/hooks/gone.mjs" --fast', 1],
  ["uv run .claude/hooks/gone.py", 1],
  ["DEBUG=1 bash hooks/gone.sh", 1],
  ["./hooks/ok.sh out/new.log", 0],
  ["npx prettier --write src/gone.ts", 0],
  ["[ -x hooks/gone.sh ] && hooks/gone.sh", 0],
  ["cd web && ./gone.sh", 0],
  ["node dist/hook.js", 0],
  ["node_modules/.bin/eslint .", 0],
  ["~/bin/gone.sh", 0],
  ["$CLAUDE_PLUGIN_ROOT/gone.sh", 0],
  ["npx @scope/tool.js", 0],
])("the hook %s gives %i", async (command, count) =>
  expect(await findings(project(hook(command)))).toHaveLength(count),
);

test("a subfolder's settings are checked from that folder, but not a template's or a link's", async () => {
  const found = await findings({
    [SETTINGS]: hook("./hooks/ok.sh"),
    "hooks/ok.sh": "",
    [`api/${SETTINGS}`]: '{ "model": "opus", }',
    [`web/${SETTINGS}`]: hook("./hooks/ok.sh"),
    [`jobs/${SETTINGS}`]: hook("./run.sh"),
    "jobs/run.sh": "",
    [`templates/app/${SETTINGS}`]: hook("./hooks/later.sh"),
    [`linked/${SETTINGS}`]: { link: `../../api/${SETTINGS}` },
  });
  expect(found).toMatchObject([
    { path: `/repo/api/${SETTINGS}`, message: expect.stringContaining("strict JSON") },
    { path: `/repo/web/${SETTINGS}`, message: expect.stringContaining("`web/hooks/ok.sh`") },
  ]);
});

test("a hook may first change into the project", async () => {
  const running = (script) => findings(project(hook(`cd "$CLAUDE_PROJECT_DIR" && ./hooks/${script}`)));
  expect(await running("ok.sh")).toEqual([]);
  expect(await running("gone.sh")).toHaveLength(1);
});

test("an exclude that runs away is reported", async () => {
  const files = { [SETTINGS]: excluding(`**/${"*a".repeat(20)}*b/**`), [`${"a".repeat(80)}/CLAUDE.md`]: "Old.\n" };
  expect(await findings(files)).toMatchObject([{ message: expect.stringContaining("too complex") }]);
});

test("each step of a hook counts, but not what stands in quotes or takes its output", async () => {
  for (const command of ["jq -r .tool | node hooks/gone.js", "npm test && ./hooks/gone.sh"])
    expect(await findings(project(hook(command))), command).toHaveLength(1);
  for (const command of [
    'echo "a; ./hooks/gone.sh"',
    "./hooks/ok.sh &> ./logs/a.log",
    "./hooks/ok.sh 2>&1 | tee ./a.log",
  ])
    expect(await findings(project(hook(command))), command).toEqual([]);
});

test("settings in UTF-16, as Windows PowerShell writes them, are sound", async () => {
  expect(await findings(project(Buffer.from(`\ufeff${excluding("**/old/**")}`, "utf16le")))).toEqual([]);
});

test("a fault in UTF-16 settings is named by its line, and has no fix", async () => {
  const found = await findings(
    project(Buffer.from('\ufeff{\r\n"env": {},\r\n"claudeMdExcludes": "a"\r\n}', "utf16le")),
  );
  expect(found).toMatchObject([{ message: expect.stringMatching(/^Line 3: .*`claudeMdExcludes` must be/), fixes: [] }]);
});

test.each([
  ["big-endian", Buffer.from(`\ufeff${excluding("**/old/**")}`, "utf16le").swap16()],
  ["unmarked big-endian", Buffer.from(excluding("**/old/**"), "utf16le").swap16()],
  ["unmarked little-endian", Buffer.from(excluding("**/old/**"), "utf16le")],
])("%s UTF-16 is ignored until it is converted", async (_, bytes) => {
  expect(await findings(project(bytes))).toMatchObject([{ message: expect.stringMatching(/whole file.*UTF-16/) }]);
  const after = await expectFix(project(bytes), /Convert/, { [SETTINGS]: excluding("**/old/**") });
  expect(loadedFor(after, "old/a.ts")).toEqual([]);
});

test("each value that has the file ignored is marked, and none that is forgiven", () =>
  expectFindings(`
    //- .claude/settings.json
    {
      "cleanupPeriodDays": 0,
    //                     ^ ineffective-setting
      "statusLine": { "command": "date" },
    //              ^^^^^^^^^^^^^^^^^^^^^ ineffective-setting
      "skillOverrides": { "a.b": "never", "c": "off" },
    //                           ^^^^^^^ ineffective-setting
      "effortLevel": 5,
      "hooks": {
        "PostToolUse": [{ "command": "date" }],
        "PreToolUse": [
          { "command": "date" },
    //    ^^^^^^^^^^^^^^^^^^^^^ ineffective-setting
          { "hooks": [{ "type": "command", "command": "date", "timeout": "5" }] }
    //                                                                   ^^^ ineffective-setting
        ]
      },
      "oldHooks": { "PreToolUse": [{}] }
    //                            ^^^^ ineffective-setting
    }
  `));

test("the message names the way to the value, and what it lacks", async () => {
  const text = JSON.stringify({ hooks: { PreToolUse: [{ hooks: [{ command: "date" }] }] } });
  expect(await findings(project(text))).toMatchObject([
    { message: expect.stringContaining("`hooks.PreToolUse[0].hooks[0]` must be an object with `type`."), fixes: [] },
  ]);
});
