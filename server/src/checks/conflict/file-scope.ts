/** What a file's title, and the folder or the globs that it loads for, say about its claims. */
import { lazy, memoizeText } from "../../base/memo";
import { relative } from "../../base/paths";
import { isSubject } from "../../language/frame";
import { isTerm, wordingOf } from "../../language/lexicon";
import type { Trigger } from "../../loading/entry";
import type { Directive } from "../../semantics/directives/directive";
import { conditionsOf, isProgrammingLanguage, type Side } from "../../semantics/directives/disagreement";
import type { Stated } from "../../semantics/directives/reading";
import type { MemoryFile } from "../../snapshot/memory-files";
import { triggersOf, type Project } from "../../snapshot/overlap";
import type { Document } from "../../syntax/document";

export interface FileScope {
  /** The same object for as long as the claim lives. */
  readonly sideOf: (stated: Stated) => Side;
}

/** The place at which each document was last seen. Spelling out the place of every file would slow each keystroke. */
const lastSeen = new WeakMap<Document, { root: string; triggers: readonly Trigger[]; place: FileScope }>();

/** The same object until the title or the triggers change. */
export function fileScopeOf({ root }: Project, file: MemoryFile): FileScope {
  const triggers = triggersOf(file);
  const known = lastSeen.get(file.document);
  if (known?.root === root && areSame(known.triggers, triggers)) return known.place;
  const paths = triggers.flatMap(({ folder, paths }) => [
    relative(root, folder),
    ...(paths?.globs.map(({ text }) => text) ?? []),
  ]);
  const place = scopeNamed(paths.length === 0 ? "" : [file.document.sections()[0]?.title ?? "", ...paths].join("\0"));
  lastSeen.set(file.document, { root, triggers, place });
  return place;
}

const areSame = (a: readonly Trigger[], b: readonly Trigger[]): boolean =>
  a.length === b.length && a.every(({ folder, paths }, at) => folder === b[at]?.folder && paths === b[at].paths);

const scopeNamed = memoizeText(200_000, (key): FileScope => {
  const wordsOfPlace = lazy(() => {
    const [title = "", ...paths] = key.split("\0");
    const names = [...paths.flatMap((path) => path.split(/[/.*{},]+/)), title];
    const folders = paths.map((path) => path.replace(/\/?\*.*/, "").toLowerCase());
    const words = names.flatMap((name) => wordingOf(name).words.filter(isTerm));
    const place = new Set([...words.map(({ id }) => id), ...folders, ...folders.map((folder) => `${folder}/`)]);
    return { place, areas: [...place].filter((id) => isSubject(id) && !isProgrammingLanguage(id)) };
  });
  const sides = new WeakMap<Directive, Side>();
  return {
    sideOf({ directive, reading }) {
      const { place, areas } = wordsOfPlace();
      const side = sides.get(directive) ?? {
        directive,
        place,
        subjects: reading.subjects.concat(areas, conditionsOf(directive)),
      };
      sides.set(directive, side);
      return side;
    },
  };
});
