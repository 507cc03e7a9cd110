import ignore, { type Ignore } from "ignore";
import { memoize } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { textOf, type Workspace } from "./workspace";

/** Each further wildcard multiplies the time to match, and no real pattern has so many. */
const isTractable = (pattern: string): boolean => pattern.split("**").length <= 5 && pattern.split(/\*+/).length <= 7;

/** A project's ignore rules, read without git. They also answer for paths that do not exist. */
export class GitIgnore {
  constructor(
    private readonly workspace: Workspace,
    private readonly root: string,
  ) {}

  ignores(path: string, kind: "file" | "folder" = "file"): boolean {
    if (path === this.root || !isInside(this.root, path)) return false;
    return this.ignoresFolder(dirname(path)) || this.matches(path, kind);
  }

  private readonly ignoresFolder = memoize((folder: string): boolean => this.ignores(folder, "folder"));

  /** The deepest file with an opinion decides. */
  private matches(path: string, kind: "file" | "folder"): boolean {
    for (const { folder, rules } of this.rulesFor(dirname(path))) {
      const name = relative(folder, path) + (kind === "folder" ? "/" : "");
      const { ignored, unignored } = rules.test(name);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  private readonly rulesFor = memoize((folder: string) =>
    foldersBetween(this.root, folder)
      .reverse()
      .flatMap((above) => this.rulesIn(above)),
  );

  private readonly rulesIn = memoize((folder: string): { folder: string; rules: Ignore }[] => {
    const sources = folder === this.root ? [".git/info/exclude", ".gitignore"] : [".gitignore"];
    const texts = sources.flatMap((source) => textOf(this.workspace, join(folder, source)) ?? []);
    if (texts.length === 0) return [];
    const ignorecase = this.workspace.platform.os !== "linux";
    return [
      {
        folder,
        rules: ignore({ ignorecase, allowRelativePaths: true }).add(
          texts.flatMap((text) => text.split(/\r?\n/)).filter(isTractable),
        ),
      },
    ];
  });
}
