/** The folders of one launch of another agent, and the reading of its files. */
import { derived } from "../../base/memo";
import { isInside, join } from "../../base/paths";
import type { Span } from "../../base/span";
import { dataAt, parseData, type DataFormat } from "../../ecosystems/data";
import { documentOf } from "../../syntax/document";
import type { FileText, Workspace } from "../../workspace/workspace";
import type { Entry } from "../entry";
import type { EntryText } from "../entry-text";
import { launchFoldersOf, type Launch } from "../launch";
import type { LoadSummary } from "../load-summary";
import type { Scope } from "../locations";
import { SentText } from "../sent-text";

/** Unlike Claude's entries it holds its text, and so lasts for one snapshot only. */
export interface AgentEntry extends Entry {
  readonly sent: SentText;
  /** The import that has brought it. */
  readonly importedAt?: Place;
}

interface Place {
  readonly path: string;
  readonly span?: Span;
}

/** A file that the agent comes to, and leaves out. */
export interface Skip {
  /** Real. */
  readonly path: string;
  readonly reason: "shadowed" | "identical" | "disabled" | "empty" | "too-deep" | "not-read" | "cut" | "unreadable";
  /** Whole sentences, about "it". */
  readonly detail: string;
  readonly remedy?: string;
  readonly cause?: Place;
}

/** A summary is Claude Code's reading of a file, which counts for no other agent and takes a parse. */
const NO_SUMMARY: LoadSummary = { imports: [], frontmatter: "", paths: undefined, isEmpty: false };

export class AgentEnvironment {
  readonly launchDir: string;
  /** From the git root down to the launch folder. Without git, that is the launch folder alone. */
  readonly folders: readonly string[];
  readonly root: string;
  /** Undefined when the user's own files are left out. */
  readonly home: string | undefined;
  readonly skips: Skip[] = [];

  constructor(
    readonly workspace: Workspace,
    launch: Launch,
  ) {
    const { launchDir, repository, ancestors, personal } = launchFoldersOf(workspace, launch);
    this.launchDir = launchDir;
    this.folders = ancestors.filter((folder) => isInside(repository?.root ?? launchDir, folder));
    this.root = this.folders[0] ?? launchDir;
    this.home = personal && workspace.platform.home;
  }

  /** Those of the names that are files in a folder. */
  filesIn(folder: string | undefined, names: readonly string[]): string[] {
    if (folder === undefined) return [];
    return names.map((name) => join(folder, name)).filter((path) => this.workspace.kindOf(path) === "file");
  }

  /** The files that have text. All of it is sent, with the frontmatter and the comments. */
  open(paths: readonly string[], scope: Scope = "project"): AgentEntry[] {
    return paths.flatMap((path) => {
      const [file, realPath] = [this.workspace.read(path), this.workspace.realPath(path) ?? path];
      if ("problem" in file) return [];
      const sent = wholeTextOf(file);
      if (sent.text !== "") return { path, realPath, scope, summary: NO_SUMMARY, sent, hops: 0 };
      this.skip({ path, reason: "empty", detail: "It has no text." });
      return [];
    });
  }

  /** The last folder whose settings file has the key decides. A file that cannot be parsed has no keys. */
  settingIn(folders: readonly (string | undefined)[], name: string, format: DataFormat, key: string): unknown {
    return folders
      .flatMap((folder) => this.filesIn(folder, [name]))
      .map((path) => {
        const file = this.workspace.read(path);
        const text = "text" in file ? (file.intended ?? file.text) : "";
        const values = parseData(text, format);
        const detail = `It is not valid ${format.toUpperCase()}, so none of its settings is taken into account.`;
        if (values === undefined && text.trim() !== "") this.skip({ path, reason: "unreadable", detail });
        return dataAt(values, key);
      })
      .findLast((value) => value !== undefined);
  }

  skip(skip: Skip): void {
    this.skips.push({ ...skip, path: this.workspace.realPath(skip.path) ?? skip.path });
  }
}

/** A file as any of these agents would send it. */
export function wholeTextAt(workspace: Workspace, path: string): EntryText | undefined {
  const file = workspace.read(path);
  return "text" in file ? { document: documentOf(file), sent: wholeTextOf(file) } : undefined;
}

const wholeTextOf = derived((file: FileText) => new SentText(file.text, (offset) => offset).trimmed());
