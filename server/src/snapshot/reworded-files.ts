import { loadAlike, loadSummaryOf } from "../loading/load-summary";
import { sentTextOfFile } from "../loading/sent-text";
import { textOf, type Workspace } from "../workspace/workspace";
import type { Inventory } from "./memory-files";

/** The files that differ between two workspaces. Undefined if that could change what loads. */
export function rewordedFiles(
  before: Workspace,
  after: Workspace,
  inventory: () => Inventory,
): Set<string> | undefined {
  if ((before.dirty?.original ?? before) !== (after.dirty?.original ?? after)) return undefined;
  const dirty = [...(before.dirty?.files ?? []), ...(after.dirty?.files ?? [])];
  const changed = new Set(dirty.filter((path) => textOf(before, path) !== textOf(after, path)));
  const isReworded = (path: string) => {
    const [old, fresh] = [before.read(path), after.read(path)];
    if (!path.endsWith(".md") || "problem" in old || "problem" in fresh) return false;
    return (
      loadAlike(loadSummaryOf(old), loadSummaryOf(fresh)) &&
      ![before, after].some((side) => hasTwin(side, path, inventory()))
    );
  };
  return [...changed].every(isReworded) ? changed : undefined;
}

/** An AGENTS.md does not load beside a file with the same text. */
function hasTwin(workspace: Workspace, path: string, { slots, entriesAt, refusals }: Inventory): boolean {
  if (!slots.some(({ kind }) => kind === "agents")) return false;
  const sentAt = (other: string) => {
    const file = workspace.read(other);
    return "text" in file && sentTextOfFile(file).text;
  };
  const copies = refusals.filter(({ reason }) => reason === "identical").map((refusal) => refusal.path);
  return [...entriesAt.keys(), ...copies].some((other) => other !== path && sentAt(other) === sentAt(path));
}
