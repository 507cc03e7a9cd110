/** Parts of the tree, as globs from a rule's base folder. Every other path here starts from the root. */
import { groupBy, only, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { parentOf } from "../../base/project-paths";
import { says, sentenceOf, type Sentence } from "../../language/sentence";
import { compoundsOf } from "../../language/tokens";
import { RulePaths } from "../../loading/rule-paths";
import type { FileIndex } from "../../project/file-index";
import { firstMatch } from "../../project/glob-search";
import { fileGlob, folderGlob } from "../globs/literal-glob";
import type { Clue } from "./clues";
import { fileKindsIn, PACKAGES_FOLDER, TEST_GLOBS } from "./file-kinds";

export interface Part {
  readonly glob: string;
  /** If the part is one whole folder. */
  readonly folder?: string;
}

const MAX_TITLE_WORDS = 8;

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

  folder(folder: string): Part {
    return { glob: folderGlob(this.index, this.base, this.fromBase(folder)), folder };
  }

  /** Whether it is a top folder, or one of the packages in such. */
  isMain({ folder = "" }: Pick<Part, "folder">): boolean {
    return !this.fromBase(folder).replace(PACKAGES_FOLDER, "").includes("/");
  }

  mainFoldersNamed(name: string): Part[] {
    return this.index
      .foldersNamed(name)
      .filter((folder) => this.holds(folder) && this.isMain({ folder }))
      .map((folder) => this.folder(folder));
  }

  /** None for a clue that lies outside, or that matches nothing. */
  named({ kind, path }: Pick<Clue, "kind" | "path">): Part[] {
    if (kind === "glob") return this.live([this.holds(path) ? this.fromBase(path) : path]);
    if (!this.holds(path)) return [];
    return [kind === "folder" ? this.folder(path) : { glob: fileGlob(this.index, this.base, this.fromBase(path)) }];
  }

  /** For each top folder that the clues lie in, the deepest folder that holds them all. The most named comes first. */
  around(clues: readonly Clue[]): Part[] {
    const folders = clues.flatMap(({ kind, path }) => (kind === "glob" ? [] : kind === "file" ? parentOf(path) : path));
    const inside = folders.filter((folder) => folder !== "" && this.holds(folder));
    return [...groupBy(inside, (folder) => this.fromBase(folder).split("/")[0]).values()]
      .sort((a, b) => b.length - a.length)
      .map((group) => this.folder(group.reduce(commonFolder)));
  }

  /** The kinds of file that a text names, as far as the tree has them. */
  kindsIn(text: string): Part[] {
    return fileKindsIn(sentenceOf(text)).flatMap(({ globs: [main = "", ...others] }) => {
      const live = this.live([main, ...others]).map(({ glob }) => glob);
      return live.length === 0 ? [] : withBraces(unique([main, ...live]));
    });
  }

  testsIn(title: string): Part[] {
    return says(title, "test") ? this.live(TEST_GLOBS) : [];
  }

  /** The folder that a heading such as "Billing service" stands for: one that the clues lie in, or the only high one. */
  folderTitled(title: string, clues: readonly Clue[]): Part[] {
    const candidates = folderNamesIn(sentenceOf(title))
      .flatMap((name) => this.index.foldersNamed(name))
      .filter((folder) => this.holds(folder) && !/(?:^|\/)\./.test(this.fromBase(folder)));
    const backed = candidates.filter((folder) => clues.some(({ path }) => `${path}/`.startsWith(`${folder}/`)));
    const high = candidates.filter((folder) => this.fromBase(folder).split("/").length <= 2);
    const folder = backed.length > 0 ? only(backed) : (only(candidates) ?? only(high));
    return folder === undefined ? [] : [this.folder(folder)];
  }

  private live(globs: readonly string[]): Part[] {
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

function commonFolder(a: string, b: string): string {
  return `${b}/`.startsWith(`${a}/`) || a === "" ? a : commonFolder(parentOf(a), b);
}

function withBraces(globs: readonly string[]): Part[] {
  const extensions = globs.flatMap((glob) => /^\*\*\/\*\.(\w+)$/.exec(glob)?.[1] ?? []);
  return extensions.length > 1 ? [{ glob: `**/*.{${extensions.join(",")}}` }] : globs.map((glob) => ({ glob }));
}
