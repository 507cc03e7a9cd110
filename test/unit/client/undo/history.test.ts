import { describe, expect, test } from "vitest";
import { lines, scopedRule } from "../../../support/texts";
import { formatted } from "./fake-editor";
import { startSession } from "./session";

const MOVED = "Handlers return a status.";
const SECTION = ["## API", "", `* ${MOVED}`, "", "|Code|Use|", "|-|-|", "|404|missing|"];
const SOURCE = lines("# Shop", "", "* Prices are in cents. ", "", ...SECTION, "", "## Web", "", "* Be brief.");
const RULE = ".claude/rules/api.md";
const OLD_RULE = scopedRule("src/api/**", "* Validate input. ");

/** Each action runs to its end. */
function userIn(files, settings = {}) {
  const { editor, history, plan, refactor, undoLast } = startSession({ "src/api/a.txt": "", ...files }, settings);
  const inFile =
    (act) =>
    async (uri, ...parameters) => {
      editor.open(uri);
      await editor.elapse();
      await act(...parameters);
      await editor.elapse();
    };
  return {
    editor,
    read: (...uris) => uris.map((uri) => editor.files.get(uri)),
    refactor: inFile(refactor),
    move: () => inFile(refactor)("CLAUDE.md", "move-to-rule", "## API", { paths: ["src/api/**"], name: "api" }),
    type: inFile((change) => editor.type(change)),
    save: inFile(() => editor.pressSave()),
    undo: inFile(() => editor.undo()),
    redo: inFile(() => editor.redo()),
    undoLast: () => inFile(undoLast)("src/api/a.txt"),
    async rename(from, to) {
      history.applyOnRename(await plan("rename", from, "", { to }));
      await this.renameAgain(from, to);
    },
    async renameAgain(oldUri, newUri) {
      editor.renameInExplorer([{ oldUri, newUri }]);
      await editor.elapse();
    },
  };
}

const append = (line) => (text) => text + line;

describe.each([
  ["by default", {}],
  ["with format on save", { formats: true }],
  ["with a formatter that no setting tells of", { formats: true, hidesFormatter: true }],
  ["with format on save and no file watcher", { formats: true, watches: false }],
])("%s", (_, settings) => {
  test.each([undefined, OLD_RULE])("a move, its undo and its redo write just the planned texts (%#)", async (rule) => {
    const files = { "CLAUDE.md": SOURCE, ...(rule && { [RULE]: rule }) };
    const [user, plain] = [userIn(files, settings), userIn(files)];
    await Promise.all([user.move(), plain.move()]);
    const moved = plain.read("CLAUDE.md", RULE);
    expect(moved[1]).toContain(SECTION.slice(2).join("\n"));
    expect(user.read("CLAUDE.md", RULE)).toEqual(moved);
    await user.undo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual([SOURCE, rule]);
    await user.redo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual(moved);
    expect(user.editor.messages).toEqual([]);
  });

  test("a rename and its undo change nothing but the paths", async () => {
    const before = [lines("* Read @docs/guide.md "), scopedRule("docs/**", "* Be brief. ")];
    const user = userIn({ "CLAUDE.md": before[0], [RULE]: before[1], "docs/guide.md": "Text.\n" }, settings);
    await user.rename("docs", "manual");
    expect(user.read("CLAUDE.md", RULE)).toEqual(before.map((text) => text.replace("docs/", "manual/")));
    await user.undoLast();
    expect(user.read("CLAUDE.md", RULE, "docs/guide.md")).toEqual([...before, "Text.\n"]);
  });

  test("unsaved text in a file that is not active is saved as it was typed", async () => {
    const user = userIn({ "CLAUDE.md": SOURCE, [RULE]: OLD_RULE }, settings);
    await user.type(RULE, append("* Mine. \n"));
    await user.move();
    expect(user.read(RULE)[0]).toMatch(/\* Validate input\. \n\* Mine\. \n[^]*\* Handlers/);
  });
});

describe("the undo of a move", () => {
  test.each([undefined, OLD_RULE])("takes back text that a save has formatted (%#)", async (rule) => {
    const user = userIn({ "CLAUDE.md": SOURCE, ...(rule && { [RULE]: rule }) }, { formats: true });
    await user.move();
    await user.save(RULE);
    expect(user.read(RULE)[0]).toContain("| 404 | missing |");
    await user.undo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual([SOURCE, rule && formatted(rule.replace(". \n", ".\n"))]);
    expect(user.editor.messages).toEqual([]);
  });

  test.each([
    [OLD_RULE, "Mine.", `${OLD_RULE}\n## API\n\nMine.`],
    [OLD_RULE, "\nMine.\n", `${OLD_RULE}\n## API\n\nMine.\n`],
    [undefined, "Mine.\n", scopedRule("src/api/**", "## API\n\nMine.")],
  ])("leaves a line that the user has added to the rule, with its heading and scope (%#)", async (rule, line, left) => {
    const user = userIn({ "CLAUDE.md": SOURCE, ...(rule && { [RULE]: rule }) });
    await user.move();
    await user.type(RULE, append(line));
    const moved = [user.read("CLAUDE.md")[0], user.editor.bufferOf(RULE).text];
    await user.undo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual([SOURCE, left]);
    await user.redo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual(moved);
    expect(user.editor.messages).toEqual([]);
  });

  test("closes the tab of the rule that it deletes, so that no save brings it back", async () => {
    const user = userIn({ "CLAUDE.md": SOURCE });
    await user.move();
    await user.save(RULE);
    await user.undo("CLAUDE.md");
    expect([...user.editor.tabs]).toEqual(["CLAUDE.md"]);
  });

  test("removes nothing if the moved text has been changed, and says that it is there twice", async () => {
    const user = userIn({ "CLAUDE.md": SOURCE });
    await user.move();
    await user.type(RULE, (text) => text.replace("404", "410"));
    await user.save(RULE);
    const moved = user.read("CLAUDE.md", RULE);
    await user.undoLast();
    expect(user.read("CLAUDE.md", RULE)).toEqual(moved);
    await user.undo("CLAUDE.md");
    expect(user.read("CLAUDE.md", RULE)).toEqual([SOURCE, moved[1]]);
    expect(user.editor.messages.join("\n")).toMatch(/was not undone[^]*only partly undone[^]*two places/);
  });

  test.each([{}, { formats: true }])("works from the rule, into a source that has changed (%j)", async (settings) => {
    const user = userIn({ "CLAUDE.md": SOURCE, [RULE]: OLD_RULE }, settings);
    await user.move();
    await user.type("CLAUDE.md", append("Later"));
    await user.undo(RULE);
    expect(user.read("CLAUDE.md", RULE)).toEqual([`${SOURCE}Later`, OLD_RULE]);
  });

  test("cannot delete a new rule from within it, but Undo Last Refactor can", async () => {
    const user = userIn({ "CLAUDE.md": SOURCE });
    await user.move();
    await user.undo(RULE);
    expect(user.read(RULE)[0]).toContain(MOVED);
    await user.undoLast();
    expect(user.read("CLAUDE.md", RULE)).toEqual([SOURCE, undefined]);
  });
});

test("Enforce is undone from the rule that it enforces, and leaves the settings as they were laid out", async () => {
  const [source, settings] = [lines("* Never run `git push --force`."), '{"model":   "opus"}'];
  const user = userIn({ "CLAUDE.md": source, ".claude/settings.json": settings }, { formats: true });
  await user.refactor("CLAUDE.md", "enforce", "Never", { mechanism: "deny", settings: "shared" });
  expect(user.read(".claude/settings.json")[0]).toMatch(/git push[^]*\}$/);
  await user.type(".claude/settings.json", (text) => JSON.stringify(JSON.parse(text), null, 4));
  await user.undo("CLAUDE.md");
  expect(user.read("CLAUDE.md", ".claude/settings.json")).toEqual([source, settings]);
});

describe("a rename", () => {
  const SHARED = { "docs/guide.md": "Text.\n", ".gitignore": "/docs/out/\n" };

  test("is followed in a .gitignore that has unsaved text", async () => {
    const user = userIn({ ...SHARED, "CLAUDE.md": "@docs/guide.md\n" });
    await user.type(".gitignore", (text) => `*.log\n${text}`);
    await user.rename("docs", "manual");
    expect(user.read("CLAUDE.md", ".gitignore")).toEqual(["@manual/guide.md\n", "*.log\n/manual/out/\n"]);
  });

  test("is followed in the other files if unsaved text is in the way in one", async () => {
    const user = userIn({ ...SHARED, "CLAUDE.md": "@docs/guide.md\n" });
    await user.type(".gitignore", () => "/other/out/\n");
    await user.rename("docs", "manual");
    expect(user.read("CLAUDE.md")).toEqual(["@manual/guide.md\n"]);
    expect(user.editor.messages).toEqual([expect.stringContaining(".gitignore has changed since")]);
  });

  const SOURCE = lines("* Read @docs/guide.md and [the guide](docs/guide.md).");
  const linkDelays = [0, 10, 30, 60, 100, 200, 1000].flatMap((looking) =>
    [0, 40, 10_000].map((asking) => [looking, asking]),
  );

  test.each([
    ["in the explorer", {}],
    ["in the explorer", { formats: true }],
    ["by command", {}],
    ["by command", { formats: true }],
  ])("and its undo %s leave the links right, whenever the editor updates them too (%j)", async (undo, given) => {
    for (const delays of linkDelays) {
      const user = userIn({ ...SHARED, "CLAUDE.md": SOURCE }, { linkDelays: delays, ...given });
      const state = () => [...user.read("CLAUDE.md"), user.editor.bufferOf("CLAUDE.md").text, ...user.editor.messages];
      await user.save("src/api/a.txt");
      await user.rename("docs", "manual");
      expect(state(), String(delays)).toEqual(Array(2).fill(SOURCE.replaceAll("docs/", "manual/")));
      await (undo === "by command" ? user.undoLast() : user.renameAgain("manual", "docs"));
      expect(state(), String(delays)).toEqual([SOURCE, SOURCE]);
    }
  });

  test.each([{}, { formats: true }])(
    "and its undo are right when the editor's update comes amid ours (%j)",
    async (given) => {
      const link = lines("* Read [the guide](docs/guide.md).");
      const linking = { "AGENTS.md": link, "CLAUDE.md": SOURCE, "CLAUDE.local.md": link };
      const names = Object.keys(linking);
      for (let delay = 0; delay <= 600; delay += 15) {
        const user = userIn({ ...SHARED, ...linking }, { linkDelays: [0, delay], seed: delay, ...given });
        const state = () => [
          ...user.read(...names),
          ...names.map((name) => user.editor.bufferOf(name).text),
          ...user.editor.messages,
        ];
        const twice = (texts) => [...texts, ...texts];
        for (const name of names) user.editor.open(name);
        await user.save("src/api/a.txt");
        await user.rename("docs", "manual");
        expect(state(), String(delay)).toEqual(
          twice(Object.values(linking).map((text) => text.replaceAll("docs/", "manual/"))),
        );
        await user.undoLast();
        expect(state(), String(delay)).toEqual(twice(Object.values(linking)));
      }
    },
  );

  test.each([
    ["typing in a link", (editor, change) => editor.type(change), ".md)", ".md#top)"],
    [
      "replacement on a line with a link",
      (editor, change) => editor.replace("CLAUDE.md", change(editor.bufferOf("CLAUDE.md").text)),
      "Read",
      "Always follow",
    ],
  ])("takes no %s for the editor's update", async (_, edit, from, to) => {
    const { editor, history, plan } = startSession({ ...SHARED, "CLAUDE.md": SOURCE }, { linkDelays: [1000, 0] });
    editor.open("CLAUDE.md");
    history.applyOnRename(await plan("rename", "docs", "", { to: "manual" }));
    editor.renameInExplorer([{ oldUri: "docs", newUri: "manual" }]);
    await editor.elapse(2000);
    edit(editor, (text) => text.replace(from, to));
    await editor.elapse();
    expect(editor.bufferOf("CLAUDE.md").text).toContain(to);
  });
});
