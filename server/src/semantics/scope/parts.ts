/** Parts of the tree, as globs from a rule's base folder. Every other path here starts from the root. */
import { groupBy, only, setOf, sum, unique, uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, commonFolder, extname } from "../../base/paths";
import { parentOf } from "../../base/project-paths";
import { FILE_TYPES } from "../../ecosystems";
import type { FileType } from "../../ecosystems/ecosystem";
import { RulePaths } from "../../loading/rule-paths";
import type { FileIndex } from "../../project/file-index";
import { CODE_EXTENSIONS } from "../../project/file-names";
import { filesMatching, firstMatch } from "../../project/glob-search";
import { phrasesOf } from "../../prose/language";
import { without } from "../../prose/phrases";
import { says, sentenceOf, tokensOf, type Sentence } from "../../prose/sentence";
import { compoundsOf } from "../../prose/tokens";
import { fileGlob, folderGlob } from "../globs/literal-glob";
import type { Clue } from "./clues";
import { READING_MATTER } from "./clues";
import { COMPONENT_GLOBS, fileKindsIn, isTestPath, PACKAGES_FOLDER, TEST_GLOBS } from "./file-kinds";

export interface ProjectArea {
  readonly glob: string;
  /** If the part is one whole folder. */
  readonly folder?: string;
  /** Whether the text gives only the folder's name, which other folders may have too. */
  readonly isNamedByWord?: boolean;
}

const MAX_TITLE_WORDS = 8;
const MAX_SUBJECT_WORDS = 3;
const MAX_FOLDERS = 4;
const MAX_SHALLOW_DEPTH = 3;
/** Hidden folders, and those of the documentation, which are named after its topics. */
const ASIDE = /(?:^|\/)\.|^docs?\//;
const MAIN_FOLDER = new RegExp(`(?:${PACKAGES_FOLDER.source}|^)[^/]+/`);
/** Globs that cover this share of some files are enough, and the other files count as outliers. */
const COVERED_SHARE = 0.9;
const LARGE_SHARE = 0.25;
const MIN_LARGE_FILES = 20;

export class Tree {
  private readonly prefix: string;

  constructor(
    private readonly index: FileIndex,
    readonly base: string,
  ) {
    this.prefix = base === "" ? "" : `${base}/`;
  }

  holds(path: string): boolean {
    return path.startsWith(this.prefix);
  }

  fromBase(path: string): string {
    return path.slice(this.prefix.length);
  }

  folder(folder: string): ProjectArea {
    return { glob: folderGlob(this.index, this.base, this.fromBase(folder)), folder };
  }

  /** Whether it is a top folder, or one of the packages in such. */
  isMain({ folder = "" }: Pick<ProjectArea, "folder">): boolean {
    return !this.fromBase(folder).replace(PACKAGES_FOLDER, "").includes("/");
  }

  /** A deeper folder tends to hold what the code around it uses, such as its icons. */
  isShallow({ folder = "" }: ProjectArea): boolean {
    return this.fromBase(folder).split("/").length <= MAX_SHALLOW_DEPTH;
  }

  mainFoldersNamed(name: string): ProjectArea[] {
    return this.index
      .foldersNamed(name)
      .filter((folder) => this.holds(folder) && this.isMain({ folder }))
      .map((folder) => ({ ...this.folder(folder), isNamedByWord: true }));
  }

  /** The other folders of code that have the part's name, and lie neither in it nor among the tests. */
  namesakesOf({ folder: own = "" }: ProjectArea): ProjectArea[] {
    const name = basename(own).replace(/s$/, "");
    return [name, `${name}s`]
      .flatMap((spelling) => this.foldersCalled(spelling))
      .filter((folder) => !`${folder}/`.startsWith(`${own}/`) && !isTestPath(`${folder}/`) && this.holdsCode(folder))
      .map((folder) => this.folder(folder));
  }

  /** None for a clue that lies outside, or that matches nothing. */
  named({ kind, path }: Pick<Clue, "kind" | "path">): ProjectArea[] {
    if (kind === "glob") return this.live([this.holds(path) ? this.fromBase(path) : path]);
    if (!this.holds(path)) return [];
    return [kind === "folder" ? this.folder(path) : { glob: fileGlob(this.index, this.base, this.fromBase(path)) }];
  }

  /** For each top folder that the clues lie in, the deepest folder that holds them all. The most named comes first. */
  around(clues: readonly Pick<Clue, "kind" | "path">[]): ProjectArea[] {
    const folders = clues.flatMap(({ kind, path }) => (kind === "glob" ? [] : kind === "file" ? parentOf(path) : path));
    const inside = folders.filter((folder) => folder !== "" && this.holds(folder));
    return [...groupBy(inside, (folder) => this.fromBase(folder).split("/")[0]).values()]
      .sort((a, b) => b.length - a.length)
      .map((group) => this.folder(group.reduce(commonFolder)));
  }

  /** The kinds of file that a text names, as far as the tree has them. */
  kindsIn(text: string): ProjectArea[] {
    return fileKindsIn(sentenceOf(text)).flatMap(({ globs: [main = "", ...others] }) => {
      const live = this.live([main, ...others]).map(({ glob }) => glob);
      return live.length === 0
        ? []
        : withBraces(unique([...(others.length < 4 && main.startsWith("**/*.") ? [main] : []), ...live]));
    });
  }

  testsIn(title: string): ProjectArea[] {
    // "Specs" are as often specifications.
    return says(title.replace(/\bspecs?\b/gi, ""), "test") ? this.live(TEST_GLOBS) : [];
  }

  /** The folders that a heading such as "Billing service" stands for: those that the clues lie in, or the only high one. */
  folderTitled(title: string, clues: readonly Clue[]): ProjectArea[] {
    const byName = folderNamesIn(sentenceOf(title)).map((name) => this.foldersCalled(name));
    const backed = byName.flat().filter((folder) => clues.some(({ path }) => `${path}/`.startsWith(`${folder}/`)));
    const isMain = (folder: string) => this.isMain({ folder }) && this.holdsCode(folder);
    const isHigh = (folder: string) => this.fromBase(folder).split("/").length <= 2;
    // `docker/backend` only packs the backend.
    const isSubstantial = (folder: string) => this.isMain({ folder }) || this.holdsCode(folder);
    // "Design system" is not about `test/system`.
    const fits = (folder: string) => says(title, "test") || !isTestPath(`${this.fromBase(parentOf(folder))}/`);
    const unbacked = byName.filter((named) => !named.some((folder) => backed.includes(folder)));
    const folders =
      backed.length > 0
        ? [...backed, ...unbacked.flatMap((named) => only(named.filter(isMain)) ?? [])]
        : byName
            .map((named) => named.filter(isSubstantial))
            .flatMap((named) => only(named) ?? only(named.filter(isHigh)) ?? [])
            .filter(fits);
    return unique(folders).map((folder) => ({ ...this.folder(folder), isNamedByWord: true }));
  }

  /** The packages whose names end in a word of a heading, since those of a workspace tend to start with its own. */
  packagesTitled(title: string): ProjectArea[] {
    const names = folderNamesIn(sentenceOf(title)).filter((name) => !says(name, "aroundSubject", "title"));
    const packages = this.index
      .folders()
      .filter((folder) => this.holds(folder) && !ASIDE.test(this.fromBase(folder)) && this.isMain({ folder }));
    return names
      .flatMap((name) => only(packages.filter((folder) => folder.toLowerCase().endsWith(`-${name}`))) ?? [])
      .filter((folder) => this.holdsCode(folder))
      .map((folder) => this.folder(folder));
  }

  /** Whether the parts match a file. */
  matcher(parts: readonly ProjectArea[]): (file: string) => boolean {
    const paths = RulePaths.of(parts.map(({ glob }) => glob));
    return (file) => parts.length > 0 && this.holds(file) && paths.matches(this.fromBase(file));
  }

  filesAt(kind: Clue["kind"], path: string): readonly string[] {
    return kind === "folder" ? this.index.filesUnder(path) : [path];
  }

  filesIn(parts: readonly ProjectArea[]): readonly string[] {
    return parts.length > 0 ? filesMatching(this.index, this.base, RulePaths.of(parts.map(({ glob }) => glob))) : [];
  }

  /** Whether the parts hold so many of the files that a rule for them loads in most conversations. */
  isLarge(parts: readonly ProjectArea[]): boolean {
    const { length } = this.filesIn(parts);
    return length >= MIN_LARGE_FILES && length > this.index.filesUnder(this.base).length * LARGE_SHARE;
  }

  /** Without the parts that lie wholly in a later or an earlier one. */
  withoutNeedless(all: readonly ProjectArea[]): ProjectArea[] {
    let parts = uniqueBy(all, ({ glob }) => glob);
    for (const part of parts.toReversed()) {
      const others = parts.filter((other) => other !== part);
      if (this.filesIn([part]).every(this.matcher(others))) parts = others;
    }
    return parts;
  }

  /** A few globs for nearly all of these files: by their folders, or if they are scattered, by their kinds. */
  covering(files: readonly string[]): ProjectArea[] {
    const mainFolderOf = (file: string) => MAIN_FOLDER.exec(this.fromBase(file))?.[0] ?? file;
    const groups = largestOf([...groupBy(files, mainFolderOf).values()]);
    if (groups.length > MAX_FOLDERS) {
      const kinds = largestOf([...groupBy(files, extname).values()]).flatMap(([file = ""]) => extname(file) || []);
      return withBraces(kinds.map((extension) => `**/*${extension}`));
    }
    return groups.flatMap((group) => {
      const folder = group.map(parentOf).reduce(commonFolder);
      const isFile = group.length === 1 || !this.holds(folder) || folder === "";
      return isFile ? group.flatMap((path) => this.named({ kind: "file", path })) : this.folder(folder);
    });
  }

  /** The files and folders that have a word of a heading in their names. */
  namedAfter(title: string): ProjectArea[] {
    const words = compoundsOf(without(tokensOf(title.replaceAll("/", " ")), "beyondFiles", "aroundSubject", "title"));
    const all = this.index.filesUnder(this.base);
    return (words.length > MAX_SUBJECT_WORDS ? [] : words).flatMap(({ text }) => {
      const stem = text.replace(/(?<=...[^s])s$/, "");
      if (!/^[a-z][a-z\d-]{2,}$/.test(stem) || says(text, "filler", "and", "test")) return [];
      const asWord = new RegExp(
        `(?:(?<![a-z])${stem}|${stem.charAt(0).toUpperCase()}${stem.slice(1)})(?:s|file)?(?![a-z])`,
      );
      const count = all.filter((file) => asWord.test(this.fromBase(file)) && !READING_MATTER.test(file)).length;
      return count > 0 && count < all.length / 2 ? { glob: `**/*${stem}*` } : [];
    });
  }

  /** The folders that hold the components of a user interface. */
  frontend(): ProjectArea[] {
    const components = this.filesIn(COMPONENT_GLOBS.map((glob) => ({ glob }))).filter(
      (path) => !ASIDE.test(this.fromBase(path)) && !isTestPath(path),
    );
    const groups = largestOf([...groupBy(components, (file) => this.fromBase(file).split("/")[0]).values()]);
    const folders = groups.flatMap((files) => this.around(files.map((path) => ({ kind: "file", path }))));
    const language = this.inLanguageOf(extname(components[0] ?? ""));
    const files = this.filesIn(language);
    // Where those hold most of their language, the rest of it is their tests and their settings.
    return files.filter(this.matcher(folders)).length * 2 > files.length ? [...folders, ...language] : folders;
  }

  /** The files in the language that a fence names. */
  writtenIn(language: string): ProjectArea[] {
    return this.ofType(FILE_TYPES.find((type) => isNameOf(type, language.toLowerCase())));
  }

  /** The files in the programming language that has the extension. */
  inLanguageOf(extension: string): ProjectArea[] {
    const type = FILE_TYPES.find(({ extensions }) => setOf(extensions).has(extension));
    return CODE_EXTENSIONS.has(extension) ? this.ofType(type) : [];
  }

  private ofType({ extensions = "" }: Partial<FileType> = {}): ProjectArea[] {
    const globs = [...setOf(extensions)].filter((end) => CODE_EXTENSIONS.has(end) || /css$/.test(end));
    return withBraces(this.live(globs.map((end) => `**/*${end}`)).map(({ glob }) => glob));
  }

  private foldersCalled(name: string): string[] {
    return this.index.foldersNamed(name).filter((folder) => this.holds(folder) && !ASIDE.test(this.fromBase(folder)));
  }

  private holdsCode(folder: string): boolean {
    return this.index.filesUnder(folder).some((file) => CODE_EXTENSIONS.has(extname(file)));
  }

  private live(globs: readonly string[]): ProjectArea[] {
    return globs.filter((glob) => firstMatch(this.index, this.base, RulePaths.of([glob]))).map((glob) => ({ glob }));
  }
}

const folderNamesIn = derived(({ tokens }: Sentence): string[] => {
  const words = compoundsOf(tokens).flatMap(({ text }) => text.split("/"));
  if (words.length > MAX_TITLE_WORDS) return [];
  const pairs = words.slice(1).flatMap((word, at) => ["-", "_"].map((dash) => `${words[at] ?? ""}${dash}${word}`));
  const names = [...pairs, ...words].filter((word) => !says(word, "beyondFiles", "test"));
  // "Code style" is not about `styles/`.
  return unique(names.flatMap((name) => (says(name, "aroundSubject") ? [name] : [name, `${name}s`])));
});

function withBraces(globs: readonly string[]): ProjectArea[] {
  const extensions = globs.flatMap((glob) => /^\*\*\/\*\.(\w+)$/.exec(glob)?.[1] ?? []);
  return extensions.length > 1 ? [{ glob: `**/*.{${extensions.join(",")}}` }] : globs.map((glob) => ({ glob }));
}

function largestOf(groups: readonly string[][]): string[][] {
  let missing = sum(groups, ({ length }) => length) * COVERED_SHARE;
  return groups.toSorted((a, b) => b.length - a.length).filter(({ length }) => (missing -= length) + length > 0);
}

const isNameOf = ({ names, aliases = "", extensions }: FileType, language: string): boolean =>
  phrasesOf(`${names}, ${aliases}`).includes(language) || [...setOf(extensions)][0] === `.${language}`;
