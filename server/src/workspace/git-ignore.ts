import ignore from "ignore";
import { memoize, memoizeText } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { commonGitFolderOf } from "./repository";
import { textOf, type Workspace } from "./workspace";

const NOT_LITERAL = /\[.*\]|[*?!/\\\s]/;

/** Each further wildcard multiplies the time to match, and no real pattern has so many. */
const isTractable = (pattern: string): boolean => pattern.split("**").length <= 5 && pattern.split(/\*+/).length <= 7;

/** A project's ignore rules, read without git. They also answer for paths that do not exist. */
export class GitIgnore {
  constructor(
    private readonly workspace: Workspace,
    private readonly root: string,
  ) {}

  ignores(path: string, kind: "file" | "folder" = "file"): boolean {
    return this.ignoredBy(path, kind) !== undefined;
  }

  /** The file whose rule ignores the path, or a folder above it. */
  ignoredBy(path: string, kind: "file" | "folder" = "file"): string | undefined {
    return this.sourcesFor(kind)(path);
  }

  private readonly sourcesFor = memoize((kind: "file" | "folder") =>
    memoize((path: string): string | undefined => {
      if (path === this.root || !isInside(this.root, path)) return undefined;
      return this.ignoredBy(dirname(path), "folder") ?? this.matchedBy(path, kind);
    }),
  );

  /** The deepest file with an opinion decides. */
  private matchedBy(path: string, kind: "file" | "folder"): string | undefined {
    for (const { folder, source, rules } of this.rulesFor(dirname(path))) {
      const name = relative(folder, path) + (kind === "folder" ? "/" : "");
      const { ignored, unignored } = rules.test(name, this.workspace.platform.os !== "linux");
      if (ignored || unignored) return ignored ? source : undefined;
    }
    return undefined;
  }

  private readonly rulesFor = memoize((folder: string) =>
    foldersBetween(this.root, folder)
      .reverse()
      .flatMap((above) => this.rulesIn(above)),
  );

  private readonly rulesIn = memoize((folder: string): { folder: string; source: string; rules: IgnoreFile }[] => {
    const sources = [join(folder, ".gitignore")];
    if (folder === this.root) sources.push(join(commonGitFolderOf(this.workspace, folder), "info/exclude"));
    return sources.flatMap((source) => {
      const text = textOf(this.workspace, source);
      return text ? [{ folder, source, rules: ignoreFileOf(text) }] : [];
    });
  });
}

const ignoreFileOf = memoizeText(200_000, (text) => new IgnoreFile(text));

/** Compiling a pattern is slow, so a path is tried only against those whose longest literal text it holds. */
class IgnoreFile {
  private readonly patterns: readonly { text: string; literal: string }[];

  constructor(text: string) {
    this.patterns = text
      .split(/\r?\n/)
      .filter((line) => line.trim() !== "" && !line.startsWith("#") && isTractable(line))
      .map((line) => ({ text: line, literal: longest(line.toLowerCase().split(NOT_LITERAL)) }));
  }

  /** For the path alone: another file may have taken back a folder above it that this one ignores. */
  test(name: string, ignorecase: boolean): { ignored: boolean; unignored: boolean } {
    const lowerCase = name.toLowerCase();
    const candidates = this.patterns.filter(({ literal }) => lowerCase.includes(literal));
    if (candidates.length === 0) return { ignored: false, unignored: false };
    const lines = candidates.map(({ text }) => text).join("\n");
    const compiled = compilerFor(ignorecase);
    const result = compiled(lines).test(name);
    const folders = result.ignored ? name.replace(/[^/]+\/?$/, "") : "";
    if (folders === "" || !compiled(lines).ignores(folders)) return result;
    // The library lets a folder decide for all below it, so each level above the path is taken back.
    const takenBack = Array.from(folders.matchAll(/\//g), (_, depth) => `!/${"*/".repeat(depth + 1)}`);
    return compiled([lines, ...takenBack].join("\n")).test(name);
  }
}

const longest = (texts: readonly string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a));

const compilerFor = memoize((ignorecase: boolean) =>
  memoizeText(20_000, (lines) => ignore({ ignorecase, allowRelativePaths: true }).add(lines)),
);
