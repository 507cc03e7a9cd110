/** A row for each import that is followed at launch. The file that it names stays as it is. */
import { derived } from "../../base/memo";
import { refusalOf, Refused } from "../../edits/plan";
import { roleOf } from "../../loading/locations";
import { operationRulesIn } from "../../prose/operations";
import { givesOrder } from "../../prose/order-signs";
import { readsAsOrder } from "../../prose/orders";
import type { Size } from "../../protocol";
import { projectLaunchEntries, sizeOfEntries } from "../../semantics/launch-cost";
import { obstacleIn } from "../../semantics/scope/reach";
import type { Snapshot } from "../../snapshot/snapshot";
import { generatedAt } from "../../syntax/generated";
import { dropNeedlessImport, otherWayTo } from "../drop-import";
import { folderForImport, importFromFolder } from "../move-import-to-folder";
import { Draft } from "../move/draft";
import { originOf } from "../move/origin";
import { lossesBetween } from "../move/other-agents";
import { liveImportsOf, type LiveImport } from "../move/unimport";
import type { MovableText, SplitDestination, SplitRow } from "./row";

/** Those of the project's files, in the order of loading. One in generated text is not ours to edit. */
export const launchImportsOf = derived((snapshot: Snapshot): LiveImport[] => {
  const loaded = new Set(snapshot.loader.atLaunch().entries.map(({ realPath }) => realPath));
  return [...new Set(projectLaunchEntries(snapshot).map(({ realPath }) => snapshot.memoryFileAt(realPath)))]
    .flatMap((file) => (file && !obstacleIn(snapshot, file) ? liveImportsOf(snapshot, file) : []))
    .filter(({ importer, found, target }) => loaded.has(target) && !generatedAt(importer.document, found));
});

/** It names the importer too where an earlier file imports the same one. */
export function idOfImport(snapshot: Snapshot, { source, target = "" }: MovableText): string {
  const first = launchImportsOf(snapshot).find((live) => live.target === target);
  const id = `@${snapshot.label(target)}`;
  return !first || first.importer.path === source.file.path ? id : `${snapshot.label(source.file.path)}:${id}`;
}

/** With the size of the file that it brings. */
export function importTextOf(snapshot: Snapshot, { importer, found, target }: LiveImport): MovableText {
  const entries = projectLaunchEntries(snapshot).filter(({ realPath }) => realPath === target);
  return {
    unit: "import",
    line: importer.document.lines().lineAt(found.start) + 1,
    title: `@${snapshot.label(target)}`,
    target,
    source: { ...originOf(snapshot, importer), pieces: [] },
    size: sizeOfEntries(snapshot, entries),
  };
}

/** Each move to a folder and each deletion is tried, so that none is proposed in vain and its saving is the loader's. */
export const importRowsOf = derived((snapshot: Snapshot): SplitRow[] =>
  launchImportsOf(snapshot).flatMap((live) => {
    const reason = otherWayTo(snapshot, live);
    return (
      (reason ? droppingRow(snapshot, live, reason) : (folderRow(snapshot, live) ?? linkRow(snapshot, live))) ?? []
    );
  }),
);

/** A row that drops an import is offered no other place, since its saving is that of one line and not of the file. */
export function placesForImport(snapshot: Snapshot, row: MovableText): SplitDestination[] {
  const { source, target = "" } = row;
  const isSame = (other: SplitRow) => other.target === target && other.source.file.path === source.file.path;
  const to = importRowsOf(snapshot).find(isSame)?.to;
  if (to === "delete") return [to];
  return [...(to === "nested" ? [to] : []), ...(canBeLink(snapshot, target) ? (["doc"] as const) : [])];
}

function droppingRow(snapshot: Snapshot, live: LiveImport, reason: string): SplitRow | undefined {
  const { importer, target } = live;
  const trial = tryMove(snapshot, (draft) => dropNeedlessImport(draft, importer, target));
  if (trial instanceof Refused) return undefined;
  const { size, losses } = trial;
  const evidence = [`the import adds nothing for Claude, because ${reason}`, ...losses].join("; but ");
  return { ...importTextOf(snapshot, live), size, to: "delete", evidence };
}

function folderRow(snapshot: Snapshot, live: LiveImport): SplitRow | undefined {
  const [own, file] = [folderForImport(snapshot, live), snapshot.memoryFileAt(live.target)];
  if (!own || !file) return undefined;
  const trial = tryMove(snapshot, (draft) => importFromFolder(draft, live.importer, live.target, own.folder));
  if (trial instanceof Refused)
    return linkRow(snapshot, live, `it cannot load with its folder: ${asClause(trial.message)}`);
  const operations = operationRulesIn(file.document).length > 0 ? ["it has rules on commits, pushes or deploys"] : [];
  const evidence = [own.evidence, ...operations, ...trial.losses].join("; but ");
  return { ...importTextOf(snapshot, live), size: trial.size, to: "nested", dir: own.folder, evidence };
}

function linkRow(snapshot: Snapshot, live: LiveImport, remark?: string): SplitRow | undefined {
  const entry = projectLaunchEntries(snapshot).find(({ realPath }) => realPath === live.target);
  if (entry?.via?.importer.realPath !== live.importer.path || !canBeLink(snapshot, live.target)) return undefined;
  const hasOrders = snapshot
    .documentOf(entry)
    .statements()
    .some((statement) => givesOrder(statement.text) || readsAsOrder(statement));
  const reading = hasOrders ? "it may have rules, which Claude could miss behind a link" : "no rule was found in it";
  const evidence = remark ? `${reading}; ${remark}` : reading;
  return { ...importTextOf(snapshot, live), to: hasOrders ? undefined : "doc", evidence };
}

/** A link to a file with imports would take other files along, which have rows of their own. */
const canBeLink = (snapshot: Snapshot, target: string): boolean =>
  !roleOf(target) && !snapshot.loader.atLaunch().entries.some(({ via }) => via?.importer.realPath === target);

/** What a move saves at launch, and as clauses what it takes from other agents. */
function tryMove(snapshot: Snapshot, move: (draft: Draft) => void): { size: Size; losses: string[] } | Refused {
  const draft = new Draft(snapshot);
  const refusal = refusalOf(() => move(draft));
  if (refusal) return refusal;
  const after = draft.after();
  const launchOf = (state: Snapshot) => sizeOfEntries(state, projectLaunchEntries(state));
  const [old, fresh] = [launchOf(snapshot), launchOf(after)];
  return {
    size: { lines: old.lines - fresh.lines, tokens: Math.max(0, old.tokens - fresh.tokens) },
    losses: lossesBetween(snapshot, after, draft.paths()).map(({ sentence }) => asClause(sentence)),
  };
}

const asClause = (sentence: string): string => sentence.replace(/\.$/, "");
