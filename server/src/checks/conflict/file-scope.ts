/** What a file's title, and the folder or the globs that it loads for, say about its directives. */
import { derived, memoize } from "../../base/memo";
import { relative } from "../../base/paths";
import { literalNamesOf } from "../../loading/glob-parts";
import { isSubject } from "../../prose/choices";
import type { Directive } from "../../prose/directives/directive";
import { conditionsOf, isProgrammingLanguage, type Side } from "../../prose/directives/disagreement";
import type { Reading, Stated } from "../../prose/directives/reading";
import { sentenceOf } from "../../prose/sentence";
import { isTerm } from "../../prose/words";
import type { MemoryFile } from "../../snapshot/memory-files";
import { triggersOf } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";

/** The same object until the statement, the file's title or the load graph changes. */
export const sideOf = ({ base }: Snapshot, { path, document }: MemoryFile, { reading, directive }: Stated): Side =>
  scopesOf(base)(path)(document.sections()[0]?.title ?? "")(reading)(directive);

const scopesOf = derived((base: Snapshot) =>
  memoize((path: string) =>
    memoize((title: string) => {
      const file = base.memoryFileAt(path);
      const paths = (file ? triggersOf(file) : []).flatMap(({ folder, paths }) => [
        relative(base.root, folder),
        ...(paths?.globs.map(({ text }) => text) ?? []),
      ]);
      const names = paths.length === 0 ? [] : [...paths.flatMap((path) => path.split(/[/.*{},]+/)), title];
      const folders = paths.map((path) => literalNamesOf(path).join("/").toLowerCase());
      const words = names.flatMap((name) => sentenceOf(name).words.filter(isTerm));
      const place = new Set([...words.map(({ id }) => id), ...folders, ...folders.map((folder) => `${folder}/`)]);
      const areas = [...place].filter((id) => isSubject(id) && !isProgrammingLanguage(id));
      return derived(({ subjects }: Reading) =>
        derived((directive: Directive) => ({
          directive,
          place,
          subjects: subjects.concat(areas, conditionsOf(directive)),
        })),
      );
    }),
  ),
);
