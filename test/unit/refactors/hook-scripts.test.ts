import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { isRegistered } from "../../../server/src/refactors/settings/hooks";
import { sealed } from "../../../server/src/refactors/settings/scripts";
import { analyse, applied, at, textIn } from "../../support/fixture";

const [SHARED, PERSONAL, USER] = [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"];
const FOLDER = ".claude/hooks/rulelens";
const SCRIPT = `${FOLDER}/rulelens.mjs`;
const PROJECT = "${CLAUDE_PROJECT_DIR}";
const BUILT = fs.readFileSync("dist/hooks/rulelens.mjs", "utf8");

/** The files as a release wrote them. */
const released = (release, change = (text) => text, folder = FOLDER) =>
  Object.fromEntries(
    fs
      .readdirSync(`test/support/released-hooks/${release}`)
      .map((name) => [
        `${folder}/${name}`,
        change(fs.readFileSync(`test/support/released-hooks/${release}/${name}`, "utf8"), name),
      ]),
  );
const changing = (file) => (text, name) => (name === file ? `${text}// Mine.\n` : text);

const node = (...args) => ({ type: "command", command: "node", args });
const oldEntry = (name, ...args) => node(`${PROJECT}/${FOLDER}/${name}.mjs`, ...args);
const newEntry = (...args) => node(`${PROJECT}/${SCRIPT}`, ...args);
const guardedBy = (...hooks) => JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash|PowerShell", hooks }] } });

async function enforced(files, rule = "Never run `git add -A`.", file = "CLAUDE.md") {
  const analysis = await analyse({ ...files, [file]: rule }, { userFiles: true });
  const target = { path: at(file), span: { start: 0, end: 0 } };
  const plan = analysis.planRefactor("enforce", target, {});
  const after = applied(analysis, plan);
  expect(after.planRefactor("enforce", target, {}).changes).toEqual([]);
  const json = (path) => JSON.parse(textIn(after, path));
  return {
    notes: plan.notes.join(" "),
    text: (path) => textIn(after, path),
    json,
    guards: (path = SHARED) => json(path).hooks.PreToolUse.flatMap(({ hooks }) => hooks),
    scripts: (folder = FOLDER) =>
      after.snapshot.workspace
        .list(at(folder))
        .filter((name) => name.endsWith(".mjs"))
        .sort(),
  };
}

describe("the one script", () => {
  test("is all that a ban needs beside its list, and says what it is", async () => {
    const { scripts, text } = await enforced({});
    expect(scripts()).toEqual(["rulelens.mjs"]);
    expect(text(SCRIPT)).toMatch(/^\/\/ Written by Rulelens\.[^]*\n\/\/ Revision \d+, checksum \w+\n$/);
  });

  test("keeps its comments, imports only from Node, and leaves out what only the server needs", () => {
    expect(BUILT).toContain("// What came before is a pattern of a `case`.");
    expect(BUILT.match(/^import .* from "(?!node:).*/gm)).toBeNull();
    expect(BUILT).not.toMatch(/faultInPattern|builtIns/);
  });

  const earlier = "// Written by Rulelens.\nearlier();\n";

  test.each(["\n", "\r\n"])("is upgraded while it matches its checksum: %j", async (lineBreak) => {
    const { text } = await enforced({ [SCRIPT]: sealed(earlier).replaceAll("\n", lineBreak) });
    expect(text(SCRIPT).replaceAll("\r", "")).toContain(BUILT);
  });

  test.each([`${sealed(earlier)}mine();\n`, sealed(earlier).replace("earlier", "mine"), sealed(earlier, 99)])(
    "stays if it is changed, or from a later release: %j",
    async (script) => expect((await enforced({ [SCRIPT]: script })).text(SCRIPT)).toBe(script),
  );

  test("gets no entry if it is changed and does not say what it reads", () =>
    expect(enforced({ [SCRIPT]: earlier })).rejects.toThrow(/rulelens\.mjs` is from an earlier release/));
});

describe.each([1, 2])("the scripts of release %i", (release) => {
  const list = {
    [`${FOLDER}/guard.json`]: '{ "version": 1, "rules": [{ "command": "git stash", "reason": "Old." }] }',
  };
  const installed = { ...released(release), ...list, [SHARED]: guardedBy(oldEntry("guard")) };

  test.each(["\n", "\r\n"])("are replaced, and their list is kept: %j", async (lineBreak) => {
    const { scripts, json, guards } = await enforced({
      ...installed,
      ...released(release, (text) => text.replaceAll("\n", lineBreak)),
    });
    expect(scripts()).toEqual(["rulelens.mjs"]);
    expect(guards()).toEqual([newEntry("guard")]);
    expect(json(`${FOLDER}/guard.json`).rules.map(({ command }) => command)).toEqual(["git stash", "git add -A"]);
  });

  test("are replaced when only a deny rule is written", async () => {
    const { scripts, guards } = await enforced(installed, "Never read `.env`.");
    expect(scripts()).toEqual(["rulelens.mjs"]);
    expect(guards()).toEqual([newEntry("guard")]);
  });

  test("are replaced when another hook is installed, in each entry of the project, as the user has changed it", async () => {
    const { scripts, guards } = await enforced(
      {
        ...installed,
        [SHARED]: guardedBy({ ...oldEntry("guard"), command: "/opt/node", timeout: 5 }),
        [PERSONAL]: guardedBy({ type: "command", command: `node "$CLAUDE_PROJECT_DIR/${FOLDER}/guard.mjs" 2>>log` }),
      },
      "Run `npm test` before committing.",
    );
    expect(scripts()).toEqual(["rulelens.mjs"]);
    expect(guards()[0]).toEqual({ ...newEntry("guard"), command: "/opt/node", timeout: 5 });
    expect(guards(PERSONAL)[0].command).toBe(`node "$CLAUDE_PROJECT_DIR/${SCRIPT}" guard 2>>log`);
  });

  test("are replaced in the personal folder, and the shared ones are left alone", async () => {
    const folder = `${FOLDER}.local`;
    const files = {
      ...installed,
      ...released(release, undefined, folder),
      [PERSONAL]: guardedBy(node(at(`${folder}/guard.mjs`))),
    };
    const { scripts, guards } = await enforced(files, undefined, "CLAUDE.local.md");
    expect(scripts(folder)).toEqual(["rulelens.mjs"]);
    expect([...guards(PERSONAL), ...guards()]).toEqual([
      node(at(`${folder}/rulelens.mjs`), "guard"),
      oldEntry("guard"),
    ]);
    expect(scripts()).toContain("guard.mjs");
  });

  test("are replaced in a subfolder's settings that run them, but not where those run their own", async () => {
    const { scripts, guards } = await enforced({
      ...installed,
      [`api/${SHARED}`]: guardedBy(node(`${PROJECT}/../${FOLDER}/guard.mjs`)),
      ...released(release, undefined, `web/${FOLDER}`),
      [`web/${SHARED}`]: guardedBy(oldEntry("guard")),
    });
    expect(scripts()).toEqual(["rulelens.mjs"]);
    expect([guards(`api/${SHARED}`), guards(`web/${SHARED}`)]).toEqual([
      [node(`${PROJECT}/../${SCRIPT}`, "guard")],
      [oldEntry("guard")],
    ]);
  });

  test("stop running, but are not deleted, while a permission rule names them", async () => {
    const permissions = { allow: [`Bash(node ${FOLDER}/guard.mjs)`] };
    const { scripts, guards } = await enforced({ ...installed, [PERSONAL]: JSON.stringify({ permissions }) });
    expect([scripts().includes("guard.mjs"), guards()]).toEqual([true, [newEntry("guard")]]);
  });

  test("are not taken for the user's own, whose folder has the same name", async () => {
    const own = {
      ...released(release, undefined, `~/${FOLDER}`),
      [USER]: guardedBy(node(at(`~/${FOLDER}/guard.mjs`))),
    };
    const { scripts, text } = await enforced({ ...installed, ...own });
    expect([scripts(), text(USER)]).toEqual([["rulelens.mjs"], own[USER]]);
  });

  test.each([
    [SHARED, guardedBy({ type: "command", command: `sh -c 'node ${FOLDER}/guard.mjs'` })],
    [SHARED, guardedBy({ type: "command", command: `test -f ${FOLDER}/guard.mjs && node ${FOLDER}/guard.mjs` })],
    [SHARED, guardedBy({ type: "command", command: "sh", args: ["-c", `node ${FOLDER}/guard.mjs`] })],
    [PERSONAL, `// Not strict.\n${guardedBy(oldEntry("guard"))}`],
    [USER, guardedBy(oldEntry("guard"))],
  ])("stay while %s names them in an entry that cannot be rewritten: %s", async (file, settings) => {
    const { scripts, text, notes } = await enforced({ ...installed, [file]: settings });
    expect(scripts()).toEqual(expect.arrayContaining(["guard.mjs", "commands.mjs", "shell.mjs", "hook.mjs"]));
    expect(scripts()).not.toContain("after-edit.mjs");
    expect([text(file), notes]).toEqual([settings, expect.stringContaining("cannot be rewritten")]);
  });

  test("stay with their hook once one is changed, while the other hooks move on", async () => {
    const files = { ...installed, ...released(release, changing("programs.mjs")) };
    const { scripts, text, guards } = await enforced(files, "Run `npm test` before committing.");
    expect(text(`${FOLDER}/programs.mjs`)).toBe(files[`${FOLDER}/programs.mjs`]);
    expect(scripts().join(" ")).toMatch(
      /^commands.mjs guard.mjs hook.mjs programs.mjs (push.mjs )?rulelens.mjs shell.mjs$/,
    );
    expect(guards()).toMatchObject([oldEntry("guard"), newEntry("before-command", PROJECT)]);
  });

  test("once changed, still take an entry that they can read", async () => {
    const { json, guards, notes } = await enforced({ ...installed, ...released(release, changing("guard.mjs")) });
    expect([guards(), json(`${FOLDER}/guard.json`).rules.length]).toEqual([[oldEntry("guard")], 2]);
    expect(notes).toContain("stays as it is");
  });

  test("stay as far as a script of the user's imports them", async () => {
    const { scripts } = await enforced({ ...installed, [`${FOLDER}/mine.mjs`]: 'import "./commands.mjs";' });
    expect(scripts()).toEqual(["commands.mjs", "mine.mjs", "programs.mjs", "rulelens.mjs", "shell.mjs"]);
  });
});

test.each(["Never push to `main`.", "Never run `npm i <name>`."])(
  "a changed script of release 1 gets no entry that it would misread: %s",
  (rule) =>
    expect(
      enforced({ ...released(1, changing("programs.mjs")), [SHARED]: guardedBy(oldEntry("guard")) }, rule),
    ).rejects.toThrow(/programs\.mjs` is from an earlier release/),
);

test("an upgraded hook gets the tools and the events that it needs today", async () => {
  const hooks = {
    PreToolUse: [{ matcher: "Edit|Write", hooks: [oldEntry("keep-files", PROJECT)] }],
    Stop: [{ hooks: [{ ...oldEntry("before-stop", PROJECT), timeout: 60 }] }],
  };
  const { json } = await enforced({ ...released(2), [SHARED]: JSON.stringify({ hooks }) });
  expect(json(SHARED).hooks).toEqual({
    PreToolUse: [
      { matcher: "Edit|Write|NotebookEdit", hooks: [newEntry("keep-files", PROJECT)] },
      { matcher: "Bash|PowerShell", hooks: [newEntry("guard")] },
    ],
    Stop: [{ hooks: [{ ...newEntry("before-stop", PROJECT), timeout: 60 }] }],
    UserPromptSubmit: [{ hooks: [newEntry("before-stop", PROJECT)] }],
  });
});

test("a hook is registered by an entry of any release, and not by another hook's", () => {
  const entries = [oldEntry("guard"), newEntry("guard"), newEntry("keep-files", PROJECT)];
  expect(entries.map((entry) => isRegistered(JSON.parse(guardedBy(entry)), "guard"))).toEqual([true, true, false]);
});
