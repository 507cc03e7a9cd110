import { lazy } from "../../base/memo";
import { isInside, join, relative } from "../../base/paths";
import { code, counted, listed } from "../../base/wording";
import { escapeForGitIgnore } from "../../edits/git-ignore";
import type { TextEdit } from "../../edits/plan";
import { FileIndex } from "../../project/file-index";
import { Snapshot } from "../../snapshot/snapshot";
import { leavesAt } from "../../workspace/files-under";
import { MovedWorkspace } from "../../workspace/moved-workspace";
import type { TextChanges } from "../../workspace/overlay-workspace";

const MAX_NAMED = 3;

/** Of a file or a folder. Both are absolute, and their folders are real. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

export type FileEdits = [realPath: string, edits: TextEdit[]];

/** Where things will be once some files and folders have moved. */
export class Renaming {
  constructor(
    readonly snapshot: Snapshot,
    readonly renames: readonly Rename[],
  ) {}

  /** The rename that moves a path, if any does. */
  of(path: string): Rename | undefined {
    return this.renames.find(({ from }) => isInside(from, path));
  }

  after(path: string): string {
    const rename = this.of(path);
    return rename ? join(rename.to, relative(rename.from, path)) : path;
  }

  /** A pattern that starts from a folder, with a moved path that it spells out there replaced by the new one. */
  patternAfter(folder: string, pattern: string): string {
    const newFolder = this.after(folder);
    for (const { from, to } of this.renames) {
      if (from === folder || !isInside(folder, from) || !isInside(newFolder, to)) continue;
      const old = escapeForGitIgnore(relative(folder, from));
      if (isInside(old, pattern)) return escapeForGitIgnore(relative(newFolder, to)) + pattern.slice(old.length);
    }
    return pattern;
  }

  /** All that moves, in the index or not. An ignored folder stands for what it holds. */
  readonly movedLeaves = lazy((): readonly string[] => {
    const { workspace, gitIgnore } = this.snapshot.project;
    return this.renames.flatMap(({ from }) => leavesAt(workspace, from, (path) => gitIgnore.ignores(path, "folder")));
  });

  /** For each of the index's files that moves, where it goes. Both are absolute. */
  readonly movedFiles = lazy((): ReadonlyMap<string, string> => {
    const { root, index } = this.snapshot;
    const names = this.renames.flatMap(({ from }) => {
      const name = this.snapshot.inProject(from);
      return name === undefined ? [] : index.has(name) ? [name] : index.filesUnder(name);
    });
    return new Map(names.map((name) => join(root, name)).map((path) => [path, this.after(path)]));
  });

  readonly indexAfter = lazy((): FileIndex => {
    const { root, index } = this.snapshot;
    const moved = new Map(
      [...this.movedFiles()].map(([from, to]) => [relative(root, from), this.snapshot.inProject(to)]),
    );
    return new FileIndex({
      ...index.listing,
      files: index.files.flatMap((file) => (moved.has(file) ? (moved.get(file) ?? []) : file)),
    });
  });

  /** Takes the texts that the plan edits, by their paths from before. */
  snapshotAfter(edited: TextChanges): Snapshot {
    const { workspace, root, config, loader } = this.snapshot.with(edited);
    const moved = this.renames.reduce((view, { from, to }) => new MovedWorkspace(view, from, to), workspace);
    return new Snapshot(moved, root, this.indexAfter(), config, loader.launch);
  }

  /** The first few of some paths, for a note. */
  named(paths: readonly string[]): string {
    const names = paths.slice(0, MAX_NAMED).map((path) => code(this.snapshot.label(path)));
    return listed(paths.length > MAX_NAMED ? [...names, counted(paths.length - MAX_NAMED, "other file")] : names);
  }
}
