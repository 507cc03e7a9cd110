/** Finds files and folders by the end of their path, as authors shorten them. */
import { groupBy } from "../base/collections";
import { derived, lazy, memoize } from "../base/memo";
import { foldName, type FileIndex } from "./file-index";

/** The paths that share their last few names. A thousand `index.ts` are sorted out once, not for each question. */
class Ending {
  constructor(
    readonly paths: readonly string[],
    private readonly depth: number,
  ) {}

  readonly after = memoize((name: string) => new Ending(this.byNameBefore().get(name) ?? [], this.depth + 1));

  private readonly byNameBefore = lazy(() =>
    groupBy(this.paths, (path) => foldName(path.split("/").at(-1 - this.depth) ?? "")),
  );
}

function finder(named: (index: FileIndex, name: string) => readonly string[]) {
  const endingsOf = derived((index: FileIndex) => memoize((name: string) => new Ending(named(index, name), 1)));
  return (index: FileIndex, ending: string): readonly string[] => {
    const [last = "", ...before] = foldName(ending).split("/").reverse();
    return before.reduce((found, name) => found.after(name), endingsOf(index)(last)).paths;
  };
}

/** By whole names, whatever the letter case and the Unicode form. */
export const filesEndingIn = finder((index, name) => index.filesNamed(name));

/** By whole names, whatever the letter case and the Unicode form. */
export const foldersEndingIn = finder((index, name) => index.foldersNamed(name));
