/** The promise of docs/editor.md, under seeded random series of what a user does. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { lines, scopedRule } from "../../../support/texts";
import { startSession } from "./session";

const [SEED, RUNS] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 300)];
const SECTIONS = { Orders: "Handlers return a status.", Prices: "Amounts are in cents.", Logs: "Name the request." };
const SOURCE = lines(
  "# Shop ",
  ...Object.entries(SECTIONS).flatMap(([title, text]) => ["", `## ${title}`, "", `* ${text} `]),
  ...["", "|Level|Use|", "|-|-|", "|warn|rarely|", "", "## Notes", ""],
);
const RULES = ["old", "new", "other"];
const FILES = ["CLAUDE.md", ...RULES.map((name) => `.claude/rules/${name}.md`)];

const step = fc.record({
  action: fc.constantFrom("move", "move", "undo", "undo", "undo", "redo", "redo", "type", "save", "close", "undo last"),
  // Mostly the source, and the rule that was there before.
  file: fc.constantFrom(0, 0, 0, 1, 1, 2, 3),
  section: fc.constantFrom(...Object.keys(SECTIONS)),
  pause: fc.constantFrom(0, 30, 100, 300, Infinity, Infinity),
});

const settings = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  autoSave: Boolean(bits & 1),
  trims: Boolean(bits & 2),
  formats: Boolean(bits & 4),
}));

test.each(settings)(
  "no series loses text (auto save $autoSave, trimming $trims, formatter $formats)",
  async (given) => {
    let moves = 0;
    const series = fc.array(step, { maxLength: 30, size: "max" });
    const property = fc.asyncProperty(series, fc.nat(), async (steps, seed) => {
      moves += await run(steps, { ...given, seed });
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
    expect(moves).toBeGreaterThan(RUNS / 2);
  },
);

/** Gives the number of sections that have left the source at some time. */
async function run(steps, settings) {
  const files = { "src/api/a.txt": "", [FILES[0]]: SOURCE, [FILES[1]]: scopedRule("src/api/**", "* Validate input. ") };
  const { editor, refactor, undoLast } = startSession(files, settings);
  const [moved, dropped] = [new Set(), []];
  const typedIn = (text) => text?.match(/Typed \d+\./g) ?? [];
  editor.onWrite = (uri, old, text) => {
    const left = typedIn([...new Map(editor.files).set(uri, text).values()].join());
    dropped.push(...typedIn(old).filter((line) => !left.includes(line)));
  };

  function expectPromiseKept() {
    const disk = [...editor.files.values()].join();
    const state = JSON.stringify([...editor.files, editor.messages], null, 1);
    for (const text of Object.values(SECTIONS)) {
      const copies = disk.split(text).length - 1;
      expect(copies, state).toBeGreaterThan(0);
      if (copies > 1) expect(editor.messages.join(), state).toContain("two places");
      if (!editor.files.get(FILES[0]).includes(text)) moved.add(text);
    }
    expect(dropped, state).toEqual([]);
    // A warning counts only for as long as its cause lasts.
    if (Object.values(SECTIONS).every((text) => disk.split(text).length === 2)) editor.messages.length = 0;
  }

  for (const [index, { action, file, section, pause }] of steps.entries()) {
    const canOpen = action !== "move" && (editor.files.has(FILES[file]) || editor.tabs.has(FILES[file]));
    editor.open(FILES[canOpen ? file : 0]);
    const actions = {
      move: () => refactor("move-to-rule", `## ${section}`, { paths: ["src/api/**"], name: RULES[file % 3] }),
      undo: () => editor.undo(),
      redo: () => editor.redo(),
      type: () => editor.type((text) => `${text}Typed ${index}.\n`),
      save: () => editor.pressSave(),
      close: () => editor.revertAndClose(),
      "undo last": undoLast,
    };
    actions[action]();
    await editor.elapse(pause);
    if (pause === Infinity) expectPromiseKept();
  }
  await editor.elapse();
  expectPromiseKept();
  return moved.size;
}
