/** The files for which a ban on code is proposed: those that its sentence names, or else those for which its file loads. */
import { covers, type CodeRule } from "../../../../../hooks/code/code-rule";
import { setOf, unique } from "../../../base/collections";
import { derived } from "../../../base/memo";
import { extname } from "../../../base/paths";
import { foldersUpFrom, parentOf } from "../../../base/project-paths";
import { PROGRAMMING_LANGUAGES } from "../../../ecosystems";
import type { Construct } from "../../../ecosystems/constructs";
import type { FileIndex } from "../../../project/file-index";
import { CODE_EXTENSIONS } from "../../../project/file-names";
import type { Area } from "../../../prose/code/areas";
import type { Limits } from "../../../prose/code/limits";
import { headingContextOf } from "../../../prose/heading-context";
import { readingOf } from "../../../prose/reading";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import type { Statement } from "../../../syntax/statements";
import { asLayer, globsOf, TEST_CODE, under, wrappersOf } from "./areas";

export type CodeScope = Required<Pick<CodeRule, "paths" | "except">>;

/** The folders of code that no user of the project runs. */
const TOOLING = ["scripts", "examples", "benches"];

/**
 * Undefined if the ban names a place that the project lacks. With no paths, it holds everywhere.
 * `construct` says what all of the banned code has in common.
 */
export function scopeOf(
  { within, outside }: Limits,
  construct: Pick<Construct, "languages" | "except" | "isUsualInTests">,
  { statement, file }: { readonly statement: Statement; readonly file: MemoryFile },
  snapshot: Snapshot,
): CodeScope | undefined {
  const { index } = snapshot;
  const loading = loadingScopeOf(file, snapshot);
  const globsFor = (area: Area) => globsOf(area, commonFolderOf(loading.paths), file, snapshot);
  const isAboutTests =
    within.length + outside.length === 0 && readingOf(statement).topic.some(({ id }) => id === "test");
  const areas: readonly Area[] = isAboutTests ? [{ kind: "tests" }] : within.map((area) => asLayer(area, index));
  if (areas.some((area) => area.kind === "words" && !area.isCode && globsFor(area).length === 0)) return undefined;

  const names = (kind: Area["kind"]) => areas.some((area) => area.kind === kind);
  // "In production code or tests" leaves nothing out.
  const stated = names("production") && names("tests") ? [] : areas.flatMap(globsFor);
  const languages = [
    areas.flatMap((area) => (area.kind === "language" ? area.id : [])),
    [...setOf(construct.languages ?? "")],
    headingContextOf(statement).subjects.filter((id) => extensionsOf(id).some((end) => CODE_EXTENSIONS.has(end))),
  ].find(({ length }) => length > 0);
  const paths = unique(inLanguages(stated.length > 0 ? stated : loading.paths, languages ?? [], index));
  const except = [
    loading.except,
    wrappersOf(statement, file, snapshot).filter((wrapper) => !stated.includes(wrapper)),
    outside.flatMap(globsFor),
    construct.except ?? [],
    !names("tests") && (names("production") || construct.isUsualInTests) ? TEST_CODE : [],
    !names("tests") && names("production") ? toolingIn(paths, index) : [],
  ];
  return { paths, except: unique(except.flat()) };
}

function loadingScopeOf(file: MemoryFile, snapshot: Snapshot): CodeScope {
  const trigger = file.entries.every((entry) => entry.trigger) ? file.entries[0]?.trigger : undefined;
  const base = (trigger ? snapshot.inProject(trigger.folder) : ownFolderOf(file, snapshot)) ?? "";
  const written = trigger?.paths?.globs.map(({ text }) => text) ?? [];
  const anchored = (text: string) =>
    under(base, /\/./.test(text) ? text.replace(/^\.?\//, "") : `**/${text}`).replace(/\/$/, "/**");
  const paths = written.filter((text) => !text.startsWith("!")).map(anchored);
  return {
    paths: paths.length === 0 && base !== "" ? [`${base}/**`] : paths,
    except: written.filter((text) => text.startsWith("!")).map((text) => anchored(text.slice(1))),
  };
}

/** A page that lies among sources is about them, though the launch imports it. */
function ownFolderOf({ kind, path, folder }: MemoryFile, snapshot: Snapshot): string | undefined {
  if (kind !== "imported") return snapshot.inProject(folder);
  const own = parentOf(snapshot.inProject(path) ?? "");
  return snapshot.index.filesUnder(own).some((file) => parentOf(file) === own && covers({}, file)) ? own : undefined;
}

/** The deepest that holds all that the globs match. */
const commonFolderOf = (globs: readonly string[]): string =>
  foldersUpFrom(parentOf(globs[0]?.replace(/[*?{].*/, "*") ?? "")).find((folder) =>
    globs.every((glob) => glob.startsWith(`${folder}/`)),
  ) ?? "";

const extensionsOf = (language: string): string[] => [...setOf(PROGRAMMING_LANGUAGES.get(language)?.extensions ?? "")];

const extensionsIn = derived((index: FileIndex) => new Set(index.fileNames().map(extname)));

export const hasLanguage = (index: FileIndex, language: string): boolean =>
  extensionsOf(language).some((extension) => extensionsIn(index).has(extension));

/** A glob that names its own endings stays as it is. Files that only host a language count where the project has some. */
function inLanguages(globs: readonly string[], languages: readonly string[], index: FileIndex): readonly string[] {
  const hosts = languages.flatMap((language) => [...setOf(PROGRAMMING_LANGUAGES.get(language)?.hosts ?? "")]);
  const extensions = unique([
    ...languages.flatMap(extensionsOf),
    ...hosts.filter((host) => extensionsIn(index).has(host)),
  ]);
  if (extensions.length === 0) return globs;
  const ending = extensions.length === 1 ? extensions.join() : `.{${extensions.map((one) => one.slice(1)).join()}}`;
  return (globs.length > 0 ? globs : ["**"]).map((glob) =>
    glob.replace(/\*\*(?:\/\*)?$/, `**/*${ending}`).replace(/\.\*$/, ending),
  );
}

const toolingIn = (paths: readonly string[], index: FileIndex): string[] =>
  TOOLING.filter((name) =>
    index.foldersNamed(name).some((folder) => index.filesUnder(folder).some((file) => covers({ paths }, file))),
  ).map((name) => `**/${name}/**`);
