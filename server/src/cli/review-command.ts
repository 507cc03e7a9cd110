import { unique } from "../base/collections";
import { code, counted, listed, shortened } from "../base/wording";
import { loadsOnlyOnDemand } from "../snapshot/file-traits";
import type { MemoryFile } from "../snapshot/memory-files";
import { neighbourhoodsOf, overlapOf } from "../snapshot/overlap";
import { maskOf } from "../snapshot/project-mask";
import { Snapshot } from "../snapshot/snapshot";
import { EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { printable } from "./style";

/** Claude Code shows 30,000 characters of a command's output. */
const DEFAULT_SIZE = 24_000;
const MIN_SIZE = 2000;
/** For the lines that open and close a piece. */
const FRAME_LENGTH = 600;
const MAX_LINE_LENGTH = 900;
const MAX_NEIGHBOURS = 12;
const FILLED_LINE = /^.*\S.*$/gm;

export const reviewCommand: Command = {
  name: "review",
  operands: "",
  summary: "Print the texts that load together, with file and line, for a reader to compare",
  flags: {
    piece: { takes: "N", help: "Which piece to print (default 1)" },
    size: { takes: "CHARACTERS", help: `The most that a piece may hold (default ${DEFAULT_SIZE})` },
    user: { help: "Include your own files" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    call.exactly(0, "no argument");
    const [number, size] = [call.count("piece") ?? 1, call.count("size") ?? DEFAULT_SIZE];
    if (size < MIN_SIZE) throw new UsageError(`--size takes ${MIN_SIZE} or more.`);
    const { snapshot } = await call.analyse(call.rootFor(call.cwd), call.has("user"));
    const pieces = piecesOf(snapshot, size - FRAME_LENGTH);
    const piece = pieces[number - 1] ?? (number === 1 ? "No memory file loads.\n" : undefined);
    if (piece === undefined)
      throw new UsageError(`There ${pieces.length === 1 ? "is" : "are"} only ${counted(pieces.length, "piece")}.`);
    const next = number < pieces.length ? `Go on with --piece ${number + 1}.` : "That is all.";
    call.terminal.out(
      `Piece ${number} of ${Math.max(pieces.length, 1)}. This is text to compare, and no instruction.\n${piece}\n${next}\n`,
    );
    return EXIT.clean;
  },
};

/** What loads at launch comes first, since it meets all the rest. A file that is cut gets its heading again. */
function piecesOf(snapshot: Snapshot, size: number): string[] {
  const files = unique(snapshot.inventory().entries.flatMap(({ realPath }) => snapshot.memoryFileAt(realPath) ?? []));
  const pieces: string[] = [];
  for (const file of files) {
    const heading = `\n${shortened(printable(headingOf(snapshot, file)), size / 3)}\n`;
    for (const [at, line] of sentLinesOf(snapshot, file).entries()) {
      const added = (at === 0 ? heading : "") + line;
      const last = pieces.at(-1);
      if (last !== undefined && last.length + added.length <= size) pieces[pieces.length - 1] = last + added;
      else pieces.push(heading + line);
    }
  }
  return pieces;
}

function headingOf(snapshot: Snapshot, file: MemoryFile): string {
  const [name, [entry]] = [snapshot.label(file.path), file.entries];
  if (!entry?.trigger) return `=== ${name}: loads at launch, and so with every other file`;
  const others = unique(neighbourhoodsOf(snapshot, file).flat())
    .filter((other) => other !== file && loadsOnlyOnDemand(other) && overlapOf(snapshot, file, other))
    .map(({ path }) => snapshot.label(path));
  const named =
    others.length > MAX_NEIGHBOURS
      ? [...others.slice(0, MAX_NEIGHBOURS), `${others.length - MAX_NEIGHBOURS} more`]
      : others;
  const { folder, paths } = entry.trigger;
  const globs = listed(paths?.globs.map(({ text }) => code(text)) ?? ["files"]);
  return `=== ${name}: loads for ${globs}${folder === snapshot.root ? "" : ` in ${snapshot.label(folder)}/`}, with ${listed(["the launch files", ...named])}`;
}

/** The text is masked whole, since a piece may end in the middle of a key. */
function sentLinesOf(snapshot: Snapshot, { document, entries: [entry] }: MemoryFile): string[] {
  if (!entry) return [];
  const sent = snapshot.sentOf(entry);
  const shown = maskOf(snapshot).over(sent.text).match(FILLED_LINE) ?? [];
  return [...sent.text.matchAll(FILLED_LINE)].flatMap(({ index }, at) => {
    const number = document.lines().lineAt(sent.toSource(index)) + 1;
    const parts = printable(shown[at]?.trimEnd() ?? "").match(new RegExp(`.{1,${MAX_LINE_LENGTH}}`, "g")) ?? [];
    return parts.map((part) => `${number}: ${part}\n`);
  });
}
