/** The promise of docs/editor.md, under seeded random series of what a user does. */
import fc from "fast-check";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFailed, test } from "vitest";
import type { Editor } from "./support/editor.mjs";
import { lines, scopedRule, useEditor } from "./support/suite";

const SEED = Number(process.env.RULELENS_SEED ?? 1);
const STEPS = 30;
const SECTIONS = { Orders: "Handlers return a status.", Prices: "Amounts are in cents.", Logs: "Name the request." };
const SOURCE = lines(
  "# Shop ",
  ...Object.entries(SECTIONS).flatMap(([title, text]) => ["", `## ${title}`, "", `* ${text} `]),
  "",
  "## Notes",
  "",
);

let editor: Editor;
useEditor(
  { files: { "CLAUDE.md": "# Shop\n", "src/api/orders.txt": "" }, settings: { "files.autoSaveDelay": 50 } },
  (opened) => (editor = opened),
);

const step = fc.record({
  action: fc.constantFrom("move", "move", "undo", "undo", "undo", "redo", "redo", "type", "save", "close", "undo last"),
  // Mostly the source, and the rule that was there before.
  file: fc.constantFrom(0, 0, 0, 1, 1, 2, 3),
  section: fc.constantFrom(...Object.keys(SECTIONS)),
  waits: fc.boolean(),
});

const cases = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  series: SEED * 8 + bits,
  autoSave: Boolean(bits & 1),
  trims: Boolean(bits & 2),
  formats: Boolean(bits & 4),
}));

test.each(cases)(
  "series $series loses nothing (auto save $autoSave, trimming $trims, formatter $formats)",
  async ({ series, autoSave, trims, formats }) => {
    const names = ["old", "new", "other"].map((name) => `${name}-${series}`);
    // A source of its own, since a file's undo stack outlives its tab.
    const files = [`source-${series}`, ...names].map((name) => `.claude/rules/${name}.md`);
    const [source] = files;
    await editor.configure("files.autoSave", autoSave ? "afterDelay" : "off");
    await editor.configure("files.trimTrailingWhitespace", trims);
    await editor.configure("editor.formatOnSave", formats);
    await registerFormatter();
    editor.write(files[1], scopedRule("src/api/**", "* Validate input. "));
    await editor.startWith(source, SOURCE);

    const counts = () => {
      const disk = files.map((file) => editor.read(file)).join();
      return Object.values(SECTIONS).map((text) => disk.split(text).length - 1);
    };
    const done: string[] = [];
    onTestFailed(() => console.log([...done, ...files.map((file) => `${file}:\n${editor.read(file)}`)].join("\n")));
    let hasMoved = false;
    for (const { action, file, section, waits } of fc.sample(step, { seed: series, numRuns: STEPS })) {
      const name = editor.exists(files[file]) ? files[file] : source;
      done.push(action === "move" ? `move ${section} to ${names[file % 3]}` : `${action} in ${name}`);
      if (action === "move") await move(source, section, names[file % 3]);
      else await act(action, name);
      hasMoved ||= Object.values(SECTIONS).some((text) => !editor.read(source).includes(text));
      if (!waits) continue;
      await untilStill(files);
      done.push(`wait, and see: ${(await editor.notifications())[0] ?? "no message"}`);
      await expect.poll(counts).not.toContain(0);
      const isSingleOrTold = async () =>
        Math.max(...counts()) === 1 || (await editor.notifications()).join().includes("two places");
      await expect.poll(isSingleOrTold).toBe(true);
    }
    await editor.closeAll();
    await untilStill(files);
    await expect.poll(counts).not.toContain(0);
    expect(hasMoved).toBe(true);
    for (const file of files) editor.remove(file);
  },
);

async function move(source: string, section: string, name: string) {
  await editor.open(source, `## ${section}`);
  if (!(await editor.active()).text.includes(`## ${section}`)) return;
  await editor.consentIfAsked(editor.refactor("move-to-rule", { paths: ["src/api/**"], name }));
}

async function act(action: string, file: string) {
  // An undo that is still under way may delete the file.
  const [opening] = await Promise.allSettled([editor.open(file)]);
  if (opening.status === "rejected") return;
  if (action === "type") return editor.append(file, "Typed ");
  const commands = {
    save: "workbench.action.files.save",
    close: "workbench.action.revertAndCloseActiveEditor",
    "undo last": "rulelens.undoLastRefactor",
  };
  await editor.run(commands[action] ?? action);
}

/** So that the assertions judge what stays, and not a moment on the way there. */
async function untilStill(files: string[]) {
  const read = () => files.map((file) => editor.read(file)).join("\0");
  for (let seen; seen !== read(); await setTimeout(400)) seen = read();
}

/** Changes bullets and blank lines, as Markdown formatters do. */
function registerFormatter() {
  return editor.call((vscode) => {
    globalThis.formatter ??= vscode.languages.registerDocumentFormattingEditProvider(
      { pattern: "**/*.md" },
      {
        provideDocumentFormattingEdits(document) {
          const text = document
            .getText()
            .replace(/^\* /gm, "- ")
            .replace(/\n{3,}/g, "\n\n")
            .replace(/\s*$/, "\n");
          return [vscode.TextEdit.replace(new vscode.Range(0, 0, document.lineCount, 0), text)];
        },
      },
    );
  });
}
