/** The files for which a ban on code is proposed: those that its sentence names, or else those for which its file loads. */
import { covers, type CodeRule } from "../../../../hooks/code/code-rule";
import { only, setOf, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, extname } from "../../base/paths";
import { below } from "../../base/project-paths";
import { PROGRAMMING_LANGUAGES } from "../../ecosystems";
import type { FileIndex } from "../../project/file-index";
import { CODE_EXTENSIONS } from "../../project/file-names";
import { resolvePath } from "../../project/resolve-path";
import type { Area } from "../../prose/code/areas";
import type { CodeBan } from "../../prose/code/bans";
import { headingContextOf } from "../../prose/heading-context";
import { endsNear } from "../../prose/phrases";
import { readingOf } from "../../prose/reading";
import { tokensOf } from "../../prose/sentence";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Statement } from "../../syntax/statements";
import { hookGlobOf } from "./after-edit";
import { pathPatterns } from "./path-patterns";

export type CodeScope = Pick<CodeRule, "paths" | "except">;

interface Sentence {
  readonly statement: Statement;
  readonly file: MemoryFile;
}

/** Few and wide, since the user reads them in a command, and they must hold for tests that are yet to be written. */
export const TEST_CODE = [
  "**/{*.test,*.spec,*_test,*_spec,test_*,tests,conftest,*Test,*Tests}.*",
  "**/{test,tests,__tests__,spec,e2e,*Tests,*.Tests.*}/**",
];
/** Code that no user of the project runs. */
const TOOLING_GLOBS = ["**/scripts/**", "**/examples/**", "**/benches/**"];
/** A name that so many folders have stands for a kind of folder. */
const MAX_FOLDERS = 3;
/** As in "use the shared logger from". */
const WORDS_BEFORE_WRAPPER = 3;

/** Undefined if the ban names a place that the project lacks. `languages` are those in which its code can stand. */
export function scopeOf(
  { within, outside }: Pick<CodeBan, "within" | "outside">,
  languages: readonly string[],
  sentence: Sentence,
  snapshot: Snapshot,
): CodeScope | undefined {
  const { statement, file } = sentence;
  const isAboutTests =
    within.length === 0 && outside.length === 0 && readingOf(statement).topic.some(({ id }) => id === "test");
  const areas: readonly Area[] = isAboutTests
    ? [{ kind: "tests" }]
    : within.map((area) => asLayer(area, snapshot.index));
  const kinds = new Set(areas.map(({ kind }) => kind));
  const named = areas.map((area) => globsOf(area, file, snapshot));
  if (areas.some((area, at) => area.kind === "words" && !area.isCode && named[at]?.length === 0)) return undefined;

  const loading = loadingScopeOf(file, snapshot);
  // "In production code or tests" leaves nothing out.
  const stated = kinds.has("production") && kinds.has("tests") ? [] : named.flat();
  const statedLanguages = areas.flatMap((area) => (area.kind === "language" ? area.id : []));
  const ofHeadings = headingContextOf(statement).subjects.filter((id) =>
    extensionsOf(id).some((end) => CODE_EXTENSIONS.has(end)),
  );
  const chosen = [statedLanguages, languages, ofHeadings].find(({ length }) => length > 0) ?? [];
  const paths = inLanguages(stated.length > 0 ? stated : loading.paths, chosen, snapshot.index);
  const except = [
    ...loading.except,
    ...wrappersOf(sentence, snapshot).filter((wrapper) => !stated.includes(wrapper)),
    ...outside.flatMap((area) => globsOf(area, file, snapshot)),
    ...(kinds.has("production") && !kinds.has("tests")
      ? [...TEST_CODE, ...inUse(TOOLING_GLOBS, paths, snapshot.index)]
      : []),
  ];
  return { ...(paths.length > 0 && { paths: unique(paths) }), ...(except.length > 0 && { except: unique(except) }) };
}

/** "Application code" is a layer in a project that has a folder of just that spelling. */
function asLayer(area: Area, index: FileIndex): Area {
  if (area.kind !== "production" || !/^[A-Z]/.test(area.word)) return area;
  const isLayer = index.folders().some((folder) => lastNameOf(folder) === area.word);
  return isLayer ? { kind: "words", words: [area.word], isCode: true } : area;
}

const lastNameOf = (folder: string): string => folder.slice(folder.search(/[^./]*$/));

/** "Use `src/log.ts`, never `console.log`": the module that wraps the code must have it. */
function wrappersOf({ statement, file }: Sentence, snapshot: Snapshot): string[] {
  const sentences = [statement, ...(statement.next?.block === statement.block ? [statement.next] : [])];
  const named = sentences.flatMap(({ text }) =>
    tokensOf(text).flatMap(({ literal }, at, tokens) =>
      literal?.includes("/") && endsNear(tokens.slice(0, at), WORDS_BEFORE_WRAPPER, "instruments")
        ? literal.replace(/^[@~]\//, "")
        : [],
    ),
  );
  return named.flatMap((path) =>
    ["", ...CODE_EXTENSIONS]
      .flatMap(
        (extension) =>
          only(
            resolvePath(snapshot.index, snapshot.inProject(file.path) ?? "", { path: path + extension })?.targets ?? [],
          ) ?? [],
      )
      .filter((found) => CODE_EXTENSIONS.has(extname(found))),
  );
}

function globsOf(area: Area, file: MemoryFile, snapshot: Snapshot): string[] {
  const folder = snapshot.inProject(file.folder) ?? "";
  switch (area.kind) {
    case "tests":
      return TEST_CODE.map((glob) => under(folder, glob));
    case "path": {
      const atRoot = snapshot.launched({ launchDir: snapshot.root });
      return pathPatterns(area.path, file, atRoot).flatMap((pattern) =>
        /^(?:\/\/|~)/.test(pattern) ? [] : hookGlobOf(pattern),
      );
    }
    case "words":
      return (
        area.words.map((word) => foldersCalled(word, folder, snapshot.index)).findLast(({ length }) => length > 0) ?? []
      );
    default:
      return [];
  }
}

/** "Handler" names `handlers/`, and "Domain" names `Shop.Domain/`. */
function foldersCalled(word: string, base: string, index: FileIndex): string[] {
  const names = [word.toLowerCase(), `${word.toLowerCase()}s`];
  const folders = index
    .folders()
    .filter((folder) => names.includes(lastNameOf(folder).toLowerCase()) && below(base, folder) !== undefined)
    .filter((folder, _, all) => !all.some((other) => folder.startsWith(`${other}/`)));
  return folders.length > MAX_FOLDERS
    ? unique(folders.map((folder) => under(base, `**/${basename(folder)}/**`)))
    : folders.map((folder) => `${folder}/**`);
}

/** With no paths, the file loads for the whole project. */
function loadingScopeOf({ entries, folder }: MemoryFile, snapshot: Snapshot): { paths: string[]; except: string[] } {
  const trigger = entries.every((entry) => entry.trigger) ? entries[0]?.trigger : undefined;
  const base = snapshot.inProject(trigger?.folder ?? (entries.length === 0 ? folder : snapshot.root)) ?? "";
  const written = trigger?.paths?.globs.map(({ text }) => text) ?? [];
  const anchored = (text: string) =>
    under(base, /\/./.test(text) ? text.replace(/^\.?\//, "") : `**/${text}`).replace(/\/$/, "/**");
  const paths = written.filter((text) => !text.startsWith("!")).map(anchored);
  return {
    paths: paths.length === 0 && base !== "" ? [`${base}/**`] : paths,
    except: written.filter((text) => text.startsWith("!")).map((text) => anchored(text.slice(1))),
  };
}

const under = (folder: string, glob: string): string => (folder === "" ? glob : `${folder}/${glob}`);

const extensionsOf = (language: string): string[] => {
  const { extensions = "", hosts = "" } = PROGRAMMING_LANGUAGES.get(language) ?? {};
  return [...setOf(`${extensions} ${hosts}`)];
};

const extensionsIn = derived((index: FileIndex) => new Set(index.fileNames().map(extname)));

/** A glob that names its own endings stays as it is. */
function inLanguages(globs: readonly string[], languages: readonly string[], index: FileIndex): readonly string[] {
  const all = unique(languages.flatMap(extensionsOf));
  const present = all.filter((extension) => extensionsIn(index).has(extension));
  const own = languages.flatMap((language) => [...setOf(PROGRAMMING_LANGUAGES.get(language)?.extensions ?? "")]);
  // A language's first extension may not be in use yet, and the next file may well have it.
  const endings = (present.length > 0 ? all.filter((end) => present.includes(end) || own.includes(end)) : all).map(
    (end) => end.slice(1),
  );
  if (endings.length === 0) return globs;
  const ending = endings.length === 1 ? `.${endings.join()}` : `.{${endings.join()}}`;
  return (globs.length > 0 ? globs : ["**"]).map((glob) =>
    glob.replace(/\*\*(?:\/\*)?$/, `**/*${ending}`).replace(/\.\*$/, ending),
  );
}

const inUse = (globs: readonly string[], paths: readonly string[], index: FileIndex): string[] =>
  globs.filter((glob) => {
    const [folder, scope] = [basename(glob.replace("/**", "")), paths.length > 0 ? { paths } : {}];
    return index.foldersNamed(folder).some((found) => index.filesUnder(found).some((file) => covers(scope, file)));
  });
