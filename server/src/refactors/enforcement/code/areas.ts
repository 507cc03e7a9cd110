/** The globs for the places that a ban on code names. They start from the root. */
import { only, splitAt, unique } from "../../../base/collections";
import { basename, extname } from "../../../base/paths";
import type { FileIndex } from "../../../project/file-index";
import { CODE_EXTENSIONS } from "../../../project/file-names";
import { resolvePath } from "../../../project/resolve-path";
import type { Area } from "../../../prose/code/areas";
import { endsNear, has } from "../../../prose/phrases";
import { BANS } from "../../../prose/polarity";
import { tokensOf } from "../../../prose/sentence";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import type { Statement } from "../../../syntax/statements";
import { hookGlobOf } from "../after-edit";
import { pathPatterns } from "../path-patterns";

/** Few and wide, since the user reads them in a command, and they must hold for tests that are yet to be written. */
export const TEST_CODE = [
  "**/{*.test,*.spec,*_test,*_spec,test_*,tests,conftest,*Test,*Tests}.*",
  "**/{test,tests,__tests__,spec,e2e,*Tests,*.Tests.*}/**",
];
/** A name that so many folders have stands for a kind of folder. */
const MAX_FOLDERS = 3;
/** As in "use the shared logger from". */
const WORDS_BEFORE_WRAPPER = 3;

export const under = (folder: string, glob: string): string => (folder === "" ? glob : `${folder}/${glob}`);

/** Tests and folders that are named in words are looked for below `folder`. None if the project has no such place. */
export function globsOf(area: Area, folder: string, file: MemoryFile, snapshot: Snapshot): string[] {
  switch (area.kind) {
    case "tests":
      return TEST_CODE.map((glob) => under(folder, glob));
    case "path": {
      const isAtRoot = snapshot.loader.folders.launchDir === snapshot.root;
      const patterns = pathPatterns(
        area.path,
        file,
        isAtRoot ? snapshot : snapshot.launched({ launchDir: snapshot.root }),
      );
      return patterns.flatMap((pattern) => (/^(?:\/\/|~)/.test(pattern) ? [] : hookGlobOf(pattern)));
    }
    case "words":
      return (
        area.words.map((word) => foldersCalled(word, folder, snapshot.index)).findLast(({ length }) => length > 0) ?? []
      );
    default:
      return [];
  }
}

/** "Application code" is a layer in a project that has a folder of just that spelling. */
export function asLayer(area: Area, index: FileIndex): Area {
  if (area.kind !== "production" || !/^[A-Z]/.test(area.word)) return area;
  const isLayer = index.folders().some((folder) => lastNameOf(folder) === area.word);
  return isLayer ? { kind: "words", words: [area.word], isCode: true } : area;
}

const lastNameOf = (folder: string): string =>
  folder.slice(Math.max(folder.lastIndexOf("/"), folder.lastIndexOf(".")) + 1);

/** "Handler" names `handlers/`, and "Domain" names `Shop.Domain/`. */
function foldersCalled(word: string, base: string, index: FileIndex): string[] {
  const names = [word.toLowerCase(), `${word.toLowerCase()}s`];
  const named = index
    .folders()
    .filter((folder) => [lastNameOf(folder), basename(folder)].some((name) => names.includes(name.toLowerCase())))
    .filter((folder) => base === "" || `${folder}/`.startsWith(`${base}/`));
  if (named.length > MAX_FOLDERS) return unique(named.map((folder) => under(base, `**/${basename(folder)}/**`)));
  return named
    .filter((folder) => !named.some((other) => folder.startsWith(`${other}/`)))
    .map((folder) => `${folder}/**`);
}

/** "Use `src/log.ts`, never `console.log`": the module that wraps the code must have it. */
export function wrappersOf(statement: Statement, file: MemoryFile, snapshot: Snapshot): string[] {
  const sentences = statement.next?.block === statement.block ? [statement, statement.next] : [statement];
  const named = sentences.flatMap(({ text }) =>
    // "Never call `old()` from `src/a.ts`" recommends nothing.
    splitAt(tokensOf(text), ({ word }) => word?.role === "stop" || word?.role === "comma").flatMap((clause) =>
      clause.flatMap(({ literal }, at) => {
        const before = clause.slice(0, at);
        const isOffered = endsNear(before, WORDS_BEFORE_WRAPPER, "instruments") && !has(before, ...BANS);
        return literal?.includes("/") && isOffered ? literal : [];
      }),
    ),
  );
  const fileAt = (path: string) =>
    only(resolvePath(snapshot.index, snapshot.inProject(file.path) ?? "", { path })?.targets ?? []);
  return named
    .flatMap((path) => ["", ...CODE_EXTENSIONS].flatMap((ending) => fileAt(path.replace(/^[@~]\//, "") + ending) ?? []))
    .filter((found) => CODE_EXTENSIONS.has(extname(found)));
}
