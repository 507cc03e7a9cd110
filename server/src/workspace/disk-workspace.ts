import fs from "node:fs";
import os from "node:os";
import { attempt, errorCode } from "../base/errors";
import { join } from "../base/paths";
import { cacheOnDisk } from "./answer-cache";
import { decode } from "./encoding";
import { git, GitFailure, withScratchObjects } from "./git";
import { listWithGit } from "./git-listing";
import { fromNative, type Platform } from "./platform";
import { commonGitFolderOf, mayBeSparse, repositoryOf } from "./repository";
import { listByWalking } from "./walk-listing";
import {
  MAX_FILE_BYTES,
  type FileKind,
  type GitRunner,
  type Logs,
  type ProjectListing,
  type ReadResult,
  type Sources,
  type Workspace,
} from "./workspace";

function hostPlatform(): Platform {
  const system = process.platform === "win32" ? "windows" : process.platform === "darwin" ? "macos" : "linux";
  return { os: system, home: fromNative(system, os.homedir()), env: process.env };
}

const logs: Logs = {
  // Not `readline`, which also ends a line at U+2028. JSON may hold that as it is.
  async *linesOf(path) {
    let unfinished = "";
    for await (const chunk of fs.createReadStream(path, "utf8") as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = unfinished + (lines[0] ?? "");
      unfinished = lines.pop() ?? "";
      yield lines;
    }
    yield [unfinished];
  },
  modifiedAt: (path) => attempt(() => fs.statSync(path).mtimeMs),
};

/** Undefined for anything but a file. */
export function versionOnDisk(path: string): string | undefined {
  const stats = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
}

export class DiskWorkspace implements Workspace {
  private readonly gitBytes = (root: string, args: readonly string[], input?: string, indexFile?: string) => {
    const run = (variables?: NodeJS.ProcessEnv) => git(root, args, input, { ...variables, GIT_INDEX_FILE: indexFile });
    return mayBeSparse(this, root) ? withScratchObjects(join(commonGitFolderOf(this, root), "objects"), run) : run();
  };

  private readonly git: GitRunner = async (...call) => (await this.gitBytes(...call)).toString();

  readonly sources: Sources;

  constructor(readonly platform: Platform = hostPlatform()) {
    const { git, gitBytes } = this;
    this.sources = {
      read: (path) => this.read(path),
      versionOf: versionOnDisk,
      git,
      gitBytes,
      logs,
      cache: cacheOnDisk(platform),
    };
  }

  kindOf(path: string): FileKind | undefined {
    const stats = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other");
  }

  read(path: string): ReadResult {
    try {
      // The kind comes first: opening a FIFO blocks, and a device may never end.
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (!stats) return { problem: "missing" };
      if (!stats.isFile()) return { problem: "not-a-file" };
      if (stats.size > MAX_FILE_BYTES) return { problem: "too-large" };
      return decode(fs.readFileSync(path));
    } catch (error) {
      const cause = errorCode(error);
      return cause && NOTHING_THERE.has(cause) ? { problem: "missing" } : { problem: "unreadable", cause };
    }
  }

  list(folder: string): readonly string[] {
    return (this.kindOf(folder) === "folder" && attempt(() => fs.readdirSync(folder).sort())) || [];
  }

  realPath(path: string): string | undefined {
    const real = this.kindOf(path) && attempt(() => fs.realpathSync.native(path));
    return real && fromNative(this.platform.os, real);
  }

  readLink(path: string): string | undefined {
    const target = attempt(() =>
      fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(path) : undefined,
    );
    return target && fromNative(this.platform.os, target);
  }

  canSee(): boolean {
    return true;
  }

  async listProject(root: string): Promise<ProjectListing> {
    try {
      return await listWithGit(this.git, root);
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      const listing = listByWalking(this, root, entriesOnDisk);
      if (!repositoryOf(this, root)) return listing;
      const effect =
        "Rulelens walks the folder instead and cannot tell which files are tracked, so findings may be missing";
      return { ...listing, gitWarning: `Git failed in ${root}. ${effect}. Cause: ${error.message}` };
    }
  }
}

const NOTHING_THERE = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

/** One call a folder, where asking for each name's kind would take two a file. */
export function entriesOnDisk(folder: string): { name: string; isFolder: boolean }[] {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
}
