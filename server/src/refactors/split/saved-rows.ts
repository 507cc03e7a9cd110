/** Finds the text that a row of a saved plan stands for. Another version may have cut the file into other rows. */
import { createHash } from "node:crypto";
import { withLineBreaks } from "../../base/line-index";
import { memoize } from "../../base/memo";
import type { Size } from "../../protocol";
import type { Piece } from "../move/outline";
import type { Source } from "../move/source";
import { LEFT_BEHIND, sizeOf, type MovableText } from "./row";
import type { SplitPlan } from "./split-plan";

export interface SavedRow {
  readonly id: string;
  /** A row that someone has written may have none. */
  readonly checksum?: string;
  readonly saving?: Size;
  readonly evidence?: unknown;
  /** Whether what is split still has as many lines as the plan says. */
  readonly isSameLength?: boolean;
}

/** Version 0.1.0 gave this evidence to a row for some of a section's blocks, and to no other. */
const OF_SOME_BLOCKS = "what is looked up in it, while its rules stay";

/** This bounds the search for a part of a section. */
const MAX_STEPS = 100_000;

/** So that a plan is not applied to other text than it was made for. */
export const checksumOf = ({ title, source }: MovableText): string =>
  createHash("sha256")
    .update(withLineBreaks([title, ...source.pieces.map(({ text }) => text)].join("\n"), "\n"))
    .digest("hex")
    .slice(0, 8);

/** Undefined if the text has changed. */
export function findSavedRow(plan: SplitPlan, saved: SavedRow): MovableText | undefined {
  const isSaved = (excerpt: MovableText) => saved.checksum === undefined || checksumOf(excerpt) === saved.checksum;
  const listed = plan.rows.find((row) => row.id === saved.id && isSaved(row));
  if (listed) return listed;
  const others = plan.excerptsWithId(saved.id);
  const part = others.find(({ unit }) => unit === "part");
  const isOfSomeBlocks = String(saved.evidence).startsWith(OF_SOME_BLOCKS);
  // The checksum of such a row cannot show a block that was put between its own, but the length of the whole does.
  const canSearch = isOfSomeBlocks && saved.isSameLength;
  return (
    others.find(isSaved) ?? (canSearch && part && saved.saving ? findWithin(part, saved.saving, isSaved) : undefined)
  );
}

/** A row for some of a section's blocks does not name them. Its saving gives their size, and its checksum confirms them. */
function findWithin(
  part: MovableText,
  saving: Size,
  isSaved: (excerpt: MovableText) => boolean,
): MovableText | undefined {
  const size = { lines: saving.lines + LEFT_BEHIND.doc.lines, tokens: saving.tokens + LEFT_BEHIND.doc.tokens };
  // A saving is never negative, so one of no tokens stands for any small number of them.
  const slack = saving.tokens === 0 ? LEFT_BEHIND.doc.tokens : 0;
  const { source } = part;
  // Most such rows hold only code and tables, which are far fewer to choose among.
  const displays = source.pieces.filter(({ block, text }) => block.kind === "code" || text.trimStart().startsWith("|"));
  for (const candidates of [displays, source.pieces]) {
    for (const pieces of selectionsOf({ ...source, pieces: candidates }, size, slack)) {
      const excerpt = { ...part, size, source: { ...source, pieces } };
      if (isSaved(excerpt)) return excerpt;
    }
  }
  return undefined;
}

/** The selections of pieces that have this size, or up to `slack` tokens less. Those with the fewest gaps come first. */
function* selectionsOf({ file, pieces }: Source, size: Size, slack: number): Generator<Piece[]> {
  // The white space between two pieces can be a token of its own.
  const sizeAfter = memoize((last: Piece | undefined) => {
    const before = last ? [last] : [];
    const base = sizeOf(before, file.document);
    return memoize((next: Piece) => minus(sizeOf([...before, next], file.document), base));
  });
  let steps = 0;

  function* continuing(taken: Piece[], from: number, left: Size, gaps: number): Generator<Piece[]> {
    if (left.lines === 0 && left.tokens <= slack && gaps === 0) yield taken;
    for (let at = from; at < pieces.length && left.lines > 0 && steps++ < MAX_STEPS; at++) {
      const [piece, gapsLeft] = [pieces[at], at > from ? gaps - 1 : gaps];
      if (!piece || gapsLeft < 0) return;
      const rest = minus(left, sizeAfter(taken.at(-1))(piece));
      if (rest.lines >= 0 && rest.tokens >= 0) yield* continuing([...taken, piece], at + 1, rest, gapsLeft);
    }
  }
  for (let gaps = 0; gaps * 2 <= pieces.length; gaps++) yield* continuing([], 0, size, gaps);
}

const minus = (a: Size, b: Size): Size => ({ lines: a.lines - b.lines, tokens: a.tokens - b.tokens });
