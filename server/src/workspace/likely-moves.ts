/** Tells a file that has moved from two that are alike by chance, as any two empty files are. */
import { basename, extname } from "../base/paths";
import { foldersUpFrom, parentOf } from "../base/project-paths";

/** The paths are from the root. */
export interface Pair {
  readonly from: string;
  readonly to: string;
  /** Whether the files have too little text to show that they are one. */
  readonly isWeak: boolean;
}

export type Likeness = "same" | "similar";

/** Any folder may have a file of such a name, and with much the same few lines. */
const STOCK_NAME = /^(?:\.|(?:index|mod|__\w+__|conftest|package|tsconfig|README)(?:\.|$)|py\.typed$)/;
/** Files with fewer characters than this may be alike by chance. */
const MIN_SIZE = { same: 16, similar: 64 };
const MIN_STOCK_SIZE = { same: 64, similar: 256 };
/** Unrelated files often start with the same licence. */
const LEADING_COMMENTS = /^(?:\s*(?:\/\*[^]*?\*\/|(?:\/\/|#|--).*))*/;

/**
 * Takes the files that a change removes and adds without pairing them. Tells how many characters of its own a file needs
 * for its text to show that it has moved.
 */
export function sizeToProveAmong(
  gone: Iterable<string>,
  fresh: Iterable<string>,
): (from: string, to: string, likeness: Likeness) => number {
  const foldersOf = (files: Iterable<string>) => new Set([...files].flatMap((file) => foldersUpFrom(parentOf(file))));
  const [losing, gaining] = [foldersOf(gone), foldersOf(fresh)];
  return (from, to, likeness) => {
    if (parentOf(from) === parentOf(to)) return likeness === "same" ? 0 : MIN_SIZE.similar;
    const [source, target] = endsOf(from, to);
    // A package that is deleted and one that is added share their boilerplate, whatever its name.
    const isAmidStrangers = losing.has(source) && gaining.has(target);
    if (isAmidStrangers || [from, to].every((path) => STOCK_NAME.test(basename(path)))) return MIN_STOCK_SIZE[likeness];
    return likeness === "same" && basename(from) === basename(to) ? 0 : MIN_SIZE[likeness];
  };
}

/** The lines that tell a file from others, without indentation and long ones in pieces. A binary file is one line. */
export function ownLinesOf(file: string, text: string): string[] {
  if (text.includes("\0")) return [text];
  const body = extname(file) === ".md" ? text : text.replace(LEADING_COMMENTS, "");
  return body.match(/\S.{0,63}/g) ?? [];
}

/** From old path to new. A weak pair counts only where a pair that is not weak went the same way. */
export function likelyMoves(pairs: readonly Pair[]): Map<string, string> {
  const routes = new Set(pairs.filter(({ isWeak }) => !isWeak).map(routeOf));
  return new Map(pairs.filter((pair) => routes.has(routeOf(pair))).map(({ from, to }) => [from, to]));
}

const routeOf = ({ from, to }: Pair): string => endsOf(from, to).join("\0");

/** The subfolders that both paths end in are left out, since they move with the folder that holds them. */
function endsOf(from: string, to: string): [source: string, target: string] {
  const [source, target] = [parentOf(from).split("/"), parentOf(to).split("/")];
  while (parentOf(from) !== parentOf(to) && source.at(-1) === target.at(-1)) {
    source.pop();
    target.pop();
  }
  return [source.join("/"), target.join("/")];
}
