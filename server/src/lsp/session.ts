import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { Analysis } from "../analysis";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { realPathToBe } from "../workspace/real-path";
import type { ClientSupport } from "./client-support";
import { Converter } from "./converter";
import type { EditorFiles } from "./editor-files";
import type { PastUsage } from "./past-usage";
import type { Projects } from "./projects";
import type { RuleCounts } from "./rule-counts";

/** What every handler needs. */
export interface Session {
  readonly connection: Connection;
  readonly capabilities: ClientCapabilities;
  readonly supports: ClientSupport;
  /** Whether the client has `CLIENT_COMMANDS`. */
  readonly hasClientCommands: boolean;
  readonly editor: EditorFiles;
  readonly projects: Projects;
  readonly pastUsage: PastUsage;
  readonly countsOf: (root: string) => RuleCounts;
  /** Renames that are part of our own edits, from old path to new. The editor asks about those too. */
  readonly ownRenames: Map<string, string>;
}

/** The file that a request is about, in the current analysis. */
export interface RequestedFile {
  /** Real. */
  readonly path: string;
  /** Undefined if it is no memory file. */
  readonly file: MemoryFile | undefined;
  readonly analysis: Analysis;
  readonly snapshot: Snapshot;
  readonly convert: Converter;
}

export type RequestedMemoryFile = RequestedFile & { readonly file: MemoryFile };

/** Undefined for a file that belongs to none of the projects in use. With `forPlan`, the disk is read again. */
export async function requestedFileOf(
  { editor, projects }: Session,
  uri: string,
  { forPlan = false } = {},
): Promise<RequestedFile | undefined> {
  const named = editor.pathOf(uri);
  const path = named && realPathToBe(projects.disk, named);
  const root = path && projects.checkerOf(path);
  if (!path || !root) return undefined;
  const analysis = await (forPlan ? projects.freshAnalysisOf(root) : projects.analysisOf(root));
  const { snapshot } = analysis;
  return {
    path,
    file: snapshot.memoryFileAt(path),
    analysis,
    snapshot,
    convert: new Converter(analysis.workspace, editor),
  };
}
