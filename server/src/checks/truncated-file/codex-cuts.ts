/** Where Codex cuts a project's files short, in each folder in which it could be started. */
import { sum, uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { dirname, join } from "../../base/paths";
import { code, counted, grouped } from "../../base/wording";
import { dataAt, parseData } from "../../ecosystems/data";
import { applyEdits } from "../../edits/plan";
import {
  bytesAt,
  codex,
  CODEX_CONFIG,
  MAX_BYTES_KEY,
  maxBytesOf,
  projectFilesOf,
} from "../../loading/other-agents/codex";
import { agentContextOf } from "../../loading/other-agents/context";
import { AgentEnvironment } from "../../loading/other-agents/environment";
import { ownerOf } from "../../project/ownership";
import { isInView } from "../../project/project";
import { foldersWith } from "../../semantics/other-agents/reach";
import type { Snapshot } from "../../snapshot/snapshot";
import { textOf } from "../../workspace/workspace";
import type { FindingInFile, Fix } from "../check";

interface CodexLaunch {
  readonly launchDir: string;
  readonly files: readonly string[];
  readonly limit: number;
}

/** From the top down. No keystroke in Markdown changes which files share which limit. */
const launchesOf = derived((base: Snapshot): CodexLaunch[] => {
  const startedIn = (launchDir: string) => new AgentEnvironment(base.workspace, { ...base.loader.launch, launchDir });
  return foldersWith(base, codex.namesIn(startedIn(base.root)))
    .filter((folder) => ownerOf(`${base.inProject(folder) ?? ""}/`) === "project")
    .map(startedIn)
    .map((started) => ({ launchDir: started.launchDir, files: projectFilesOf(started), limit: maxBytesOf(started) }));
});

const bytesOf = ({ workspace }: Snapshot, files: readonly string[]): number =>
  sum(files, (path) => bytesAt(workspace, path));

/** Only the first file that loses text in a launch is reported, since it is the cause for those after it. */
export function codexCutsIn(snapshot: Snapshot): FindingInFile[] {
  // A limit of 0 is the way to switch the files off.
  const overfull = launchesOf(snapshot.base).filter(
    ({ files, limit }) => limit > 0 && bytesOf(snapshot, files) > limit,
  );
  const found = overfull.flatMap((launch) => findingFor(snapshot, launch, overfull) ?? []);
  return uniqueBy(found, ({ path }) => path).filter(({ path }) => isInView(snapshot.project, path));
}

function findingFor(
  snapshot: Snapshot,
  { launchDir, files, limit }: CodexLaunch,
  overfull: readonly CodexLaunch[],
): FindingInFile | undefined {
  const { workspace, root, loader } = snapshot;
  const { launch, environment } = agentContextOf(codex, workspace, { ...loader.launch, launchDir });
  const cut = launch.find(({ sent }) => sent.cutAt !== undefined);
  const path = cut?.realPath ?? environment.skips.find(({ reason }) => reason === "cut")?.path;
  if (path === undefined) return undefined;
  const sharers = files.slice(0, files.findLastIndex((file) => workspace.realPath(file) === path) + 1);
  const folder = dirname(sharers.at(-1) ?? path);
  const when = folder === root ? "" : `When started in ${code(snapshot.label(folder))}, `;
  const what = sharers.length > 1 ? "this file and those above it together" : "this file";
  const needed = Math.max(...overfull.map((other) => bytesOf(snapshot, other.files)));
  return {
    path,
    span: { start: cut?.sent.cutAt ?? 0, end: (textOf(workspace, path) ?? "").trimEnd().length },
    agent: codex.id,
    severity: workspace.kindOf(dirname(join(root, CODEX_CONFIG))) === "folder" ? "warning" : "info",
    message:
      `${when}Codex never gets the text from here on: it reads ${grouped(limit)} bytes of ${what}. ` +
      `Take out ${counted(bytesOf(snapshot, sharers) - limit, "byte")}, or raise \`${MAX_BYTES_KEY}\` in \`${CODEX_CONFIG}\`.`,
    fixes: raiseLimit(snapshot, environment, needed),
  };
}

const LIMIT_VALUE = new RegExp(String.raw`(?<=^[ \t]*${MAX_BYTES_KEY}[ \t]*=[ \t]*)[\d_]+`, "m");

/** A split is no sure help, since it aims at Claude's budgets. Settings that the project lacks are not created for it. */
function raiseLimit({ workspace }: Snapshot, environment: AgentEnvironment, needed: number): Fix[] {
  const path = environment.folders.flatMap((folder) => environment.filesIn(folder, [CODEX_CONFIG])).at(-1);
  const text = path === undefined ? undefined : textOf(workspace, path);
  if (path === undefined || text === undefined) return [];
  const limit = 2 ** Math.ceil(Math.log2(needed));
  const old = LIMIT_VALUE.exec(text);
  const edit = old
    ? { start: old.index, end: old.index + old[0].length, text: String(limit) }
    : { start: 0, end: 0, text: `${MAX_BYTES_KEY} = ${limit}\n` };
  if (dataAt(parseData(applyEdits(text, [edit]), "toml"), MAX_BYTES_KEY) !== limit) return [];
  return [
    { title: `Raise Codex's limit to ${grouped(limit)} bytes`, edit: (plan) => plan.replace(path, edit, edit.text) },
  ];
}
