/** What a file's title, and the folder or the globs that it loads for, say about its claims. */
import { derived, lazy, memoizeText } from "../base/memo";
import { relative } from "../base/paths";
import type { MemoryFile } from "../reach/memory-files";
import { triggersOf, type Project } from "../reach/overlap";
import type { Claim } from "./claim";
import { conditionsOf, isProgrammingLanguage, type Side } from "./disagreement";
import { isSubject } from "./frame";
import { isTerm, wordingOf } from "./lexicon";
import type { Stated } from "./reading";

export interface Place {
  /** The same object for as long as the claim lives. */
  readonly sideOf: (stated: Stated) => Side;
}

/** The same object until the title or the triggers change. */
export const placeOf = (project: Project, file: MemoryFile): Place => placesIn(project)(file);

const placesIn = derived(({ root }: Project) =>
  derived((file: MemoryFile) => {
    const paths = triggersOf(file).flatMap(({ folder, paths }) => [
      relative(root, folder),
      ...(paths?.globs.map(({ text }) => text) ?? []),
    ]);
    return placeNamed(paths.length === 0 ? "" : [file.document.sections()[0]?.title ?? "", ...paths].join("\0"));
  }),
);

const placeNamed = memoizeText(200_000, (key): Place => {
  const wordsOfPlace = lazy(() => {
    const [title = "", ...paths] = key.split("\0");
    const names = [...paths.flatMap((path) => path.split(/[/.*{},]+/)), title];
    const folders = paths.map((path) => path.replace(/\/?\*.*/, "").toLowerCase());
    const words = names.flatMap((name) => wordingOf(name).words.filter(isTerm));
    const place = new Set([...words.map(({ id }) => id), ...folders, ...folders.map((folder) => `${folder}/`)]);
    return { place, areas: [...place].filter((id) => isSubject(id) && !isProgrammingLanguage(id)) };
  });
  const sides = new WeakMap<Claim, Side>();
  return {
    sideOf({ claim, reading }) {
      const { place, areas } = wordsOfPlace();
      const side = sides.get(claim) ?? { claim, place, subjects: reading.subjects.concat(areas, conditionsOf(claim)) };
      sides.set(claim, side);
      return side;
    },
  };
});
