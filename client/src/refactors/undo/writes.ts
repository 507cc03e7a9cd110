/** Decides what to write so that all files of a refactor are before it, or all after it. Knows no editor. */
import type { Text } from "./editor";
import { withLinksAsIn } from "./editor-links";
import { isSameButForFormatting, linesOf } from "./formatting";
import { addedLines, merge } from "./merge";
import { hasLines, lettersOf, linesMissingFrom } from "./passages";

export type Side = "before" | "after";

export interface ChangedFile {
  /** Where it is now. */
  uri: string;
  texts: Record<Side, Text>;
  /** The side to which it was last brought, by us or by the editor's undo. It may have been edited since. */
  side: Side;
}

export interface Write<File> {
  readonly file: File;
  readonly current: Text;
  /** The same as `current` if the file only needs saving. */
  readonly text: Text;
  /** Lines that come from another file. They must be on the disk before the next write. */
  readonly arriving: readonly string[];
}

export interface Writes<File> {
  /** In an order that loses no text if it stops halfway. */
  readonly writes: readonly Write<File>[];
  /** Files whose later edits are in the way. If there are any, `writes` only adds text, unless it follows a rename. */
  readonly conflicts: readonly File[];
}

const CONFLICT = null;

const FRONTMATTER = /^---\r?\n[^]*?\n---\r?\n/;

export const opposite = (side: Side): Side => (side === "before" ? "after" : "before");

/** A rename moves no text, so the change to each file is right whether or not the others can be made. */
export function writesToReach<File extends ChangedFile>(
  side: Side,
  currents: ReadonlyMap<File, Text>,
  { isRename = false } = {},
): Writes<File> {
  const arrivals = arrivalsIn(isRename ? [] : [...currents.keys()], side);
  const outcomes = [...currents].map(([file, current]) => {
    const arriving = arrivals.get(file) ?? [];
    // The user may have undone a step that is not ours, or pasted the text.
    const hasArrived = arriving.length > 0 && isOn(side, file, current);
    return { file, current, arriving, text: hasArrived ? current : outcomeOf(file, current, side, isRename) };
  });
  const conflicts = outcomes.filter(({ text }) => text === CONFLICT).map(({ file }) => file);
  const writes = outcomes
    .filter(({ text, arriving }) => (isRename ? text !== CONFLICT : conflicts.length === 0 || arriving.length > 0))
    .map(({ text, ...write }) => ({ ...write, text: text === CONFLICT ? withArrivals(write, side) : text }));
  return { writes: writes.sort((a, b) => turnOf(a) - turnOf(b)), conflicts };
}

/** The lines that a file has on one side only. Headings count only if there is no more, since moves share and drop them. */
function linesOnly(side: Side, { texts }: ChangedFile): string[] {
  const lines = linesMissingFrom(texts[opposite(side)], linesOf(texts[side] ?? ""));
  const body = lines.filter((line) => !line.startsWith("#"));
  return body.length > 0 ? body : lines;
}

/** For each file, the lines that it takes over from another. */
export function arrivalsIn(files: readonly ChangedFile[], side: Side): Map<ChangedFile, string[]> {
  const leaving = new Set(files.flatMap((file) => linesOnly(opposite(side), file)).map(lettersOf));
  return new Map(files.map((file) => [file, linesOnly(side, file).filter((line) => leaving.has(lettersOf(line)))]));
}

function outcomeOf(file: ChangedFile, current: Text, side: Side, isRename: boolean): Text | typeof CONFLICT {
  const [base, target] = [file.texts[opposite(side)], file.texts[side]];
  if (base === target || current === target) return current;
  if (current === base) return target;
  // A changed path can be merged twice, but text that returns would be doubled.
  if (file.side === side && !isRename) return isOn(side, file, current) ? current : CONFLICT;
  if (base === undefined || current === undefined) return CONFLICT;
  const isOnlyFormatted = isSameButForFormatting(current, base);
  if (target === undefined) return isOnlyFormatted ? undefined : (ownLinesOf(file, base, current) ?? CONFLICT);
  // A merge would leave such a file half in the one layout and half in the other.
  if (isOnlyFormatted && !isMarkdown(file)) return target;
  const merged = merge(base, target, isRename ? withLinksAsIn(target, current) : current);
  if (merged !== undefined && !isBrokenJson(file, merged)) return merged;
  return isOnlyFormatted ? target : CONFLICT;
}

const isMarkdown = ({ uri }: ChangedFile): boolean => /\.md$/i.test(uri);

/** A Markdown file that would be deleted stays for the lines that the user has added, and so does their scope. */
function ownLinesOf(file: ChangedFile, base: string, current: string): Text {
  return isMarkdown(file) ? merge(base, FRONTMATTER.exec(base)?.[0] ?? "", current) : undefined;
}

/** A merge by lines knows nothing of commas. */
function isBrokenJson({ uri }: ChangedFile, text: string): boolean {
  try {
    if (uri.endsWith(".json")) JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

function isOn(side: Side, file: ChangedFile, current: Text): boolean {
  if (current === undefined || file.texts[side] === undefined) return false;
  const gone = linesOnly(opposite(side), file);
  const isBack = gone.length > 0 && hasLines(current, gone);
  return !isBack && hasLines(current, linesOnly(side, file));
}

/** Text that has no other place goes to the end of the file. */
function withArrivals({ file: { texts }, current, arriving }: Omit<Write<ChangedFile>, "text">, side: Side): Text {
  if (current === undefined) return texts[side];
  if (hasLines(current, arriving)) return current;
  const added = addedLines(texts[opposite(side)] ?? "", texts[side] ?? "").join("\n");
  return `${current.trimEnd()}\n\n${added.replace(/^\n+/, "").trimEnd()}\n`;
}

/** A hook's script is there before the settings name it, and until they no longer do. */
function turnOf({ current, text, arriving }: Write<ChangedFile>): number {
  if (text === undefined) return 3;
  if (current === undefined) return 0;
  return arriving.length > 0 ? 1 : 2;
}
