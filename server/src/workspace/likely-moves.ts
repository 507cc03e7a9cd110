/** Tells a file that has moved from two that are alike by chance, as any two empty files are. */
import { parentOf } from "../base/project-paths";

/** The paths are from the root. */
export interface Pair {
  readonly from: string;
  readonly to: string;
  /** Whether the files have too little text to show that they are one. */
  readonly isWeak: boolean;
}

/** From old path to new. A weak pair counts only where a pair that is not weak went the same way. */
export function likelyMoves(pairs: readonly Pair[]): Map<string, string> {
  const routes = new Set(pairs.filter(({ isWeak }) => !isWeak).map(routeOf));
  return new Map(pairs.filter((pair) => routes.has(routeOf(pair))).map(({ from, to }) => [from, to]));
}

/** The subfolders that both paths end in are left out, since they move with the folder that holds them. */
function routeOf({ from, to }: Pair): string {
  const [source, target] = [parentOf(from).split("/"), parentOf(to).split("/")];
  while (parentOf(from) !== parentOf(to) && source.at(-1) === target.at(-1)) {
    source.pop();
    target.pop();
  }
  return `${source.join("/")}\0${target.join("/")}`;
}
