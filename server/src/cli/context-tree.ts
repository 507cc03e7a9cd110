/** The default format of `rulelens context`. */
import { groupBy, sum } from "../base/collections";
import { counted } from "../base/wording";
import { approximately } from "../ide/wording";
import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { isAgentContext, readerOf } from "../loading/other-agents/context";
import type { SentText } from "../loading/sent-text";
import type { Size } from "../protocol";
import { givenIn, type Description } from "../semantics/given";
import type { NotLoaded } from "../semantics/load-status/load-status";
import { differencesIn, type Difference } from "../semantics/other-agents/differences";
import { sessionHooksIn } from "../semantics/session-hooks";
import type { Snapshot } from "../snapshot/snapshot";
import { maskedCommand } from "../syntax/hazards/mask";
import { branchAt, section, type OutlineRow } from "./outline";
import type { Paint } from "./style";

export function contextTree(view: Snapshot, context: Context, notLoaded: readonly NotLoaded[], paint: Paint): string {
  const flat = (title: string, summary: string, rows: readonly Omit<OutlineRow, "branch">[]) =>
    rows.length === 0
      ? []
      : section(
          title,
          summary,
          rows.map((row, index) => ({ ...row, branch: branchAt(index, rows) })),
          paint,
        );
  const loaded = (title: string, entries: readonly Entry[]) =>
    section(title, totalOf(entries.map((entry) => view.sentOf(entry))), rowsOf(view, entries), paint);
  const listed = (title: string, items: readonly Description[]) =>
    flat(
      title,
      `${approximately(sum(items, ({ tokens }) => tokens))} tokens`,
      items.map(({ kind, name, tokens, obstacle }) => ({
        name,
        note: `${approximately(tokens)} tokens  ${kind}`,
        warning: obstacle,
      })),
    );
  const [launch, ...onDemand] = givenIn(view, context);
  const hooks = sessionHooksIn(view, context).map(({ command, scope }) => ({
    name: maskedCommand(command),
    note: scope,
  }));
  const differences = isAgentContext(context) ? differencesIn(view, context) : undefined;
  const only = (reader: string, items: readonly Difference[]) =>
    section(
      `Only ${reader} gets`,
      items.length === 0 ? "nothing" : inWords(sumOf(items)),
      items.map((item, index) => ({ ...differenceRow(view, item), branch: branchAt(index, items) })),
      paint,
    );
  const told = new Set(differences?.onlyClaude.map(({ entry }) => entry.realPath));
  const reasons = notLoaded
    .filter(({ path }) => !told.has(path))
    .map(({ path, reason, detail }) => ({ name: view.label(path), note: `${reason}: ${detail}` }));
  const total = sum(
    [launch, ...onDemand],
    ({ entries, descriptions }) =>
      sum(entries, (entry) => view.sentOf(entry).tokens()) + sum(descriptions, ({ tokens }) => tokens),
  );
  return [
    loaded(`${startOf(context)} in ${view.loader.folders.launchDir}`, launch.entries),
    listed("Skills, commands and subagents", launch.descriptions),
    flat("SessionStart hooks", "size unknown", hooks),
    ...onDemand.flatMap(({ file, entries, descriptions }) => [
      loaded(`Added by ${view.label(file)}`, entries),
      listed(`Skills added by ${view.label(file)}`, descriptions),
    ]),
    differences ? [only("Claude", differences.onlyClaude), only(readerOf(context), differences.onlyAgent)] : [],
    flat("Not loaded", counted(reasons.length, "file"), reasons),
    total > 0 ? section("Total", `${approximately(total)} tokens`, [], paint) : [],
  ]
    .flat()
    .join("\n");
}

function startOf(context: Context): string {
  if (isAgentContext(context)) return `When ${context.agent.name} starts`;
  return context.subagent ? `At the start of ${context.subagent.name}` : "At launch";
}

function differenceRow(view: Snapshot, { entry, from, reason, detail, ...size }: Difference) {
  const line = from && view.documentOf(entry).lines().lineAt(from.start) + 1;
  return {
    name: view.label(entry.path),
    note: `${inWords(size)}${line ? `, from line ${line}` : ""}  ${reason}: ${detail}`,
  };
}

/** An import hangs below its importer, if that is among the entries. A file can be there twice. */
function rowsOf(view: Snapshot, entries: readonly Entry[]): OutlineRow[] {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const all = new Set(entries);
  const parentOf = ({ via }: Entry) => via && (all.has(via.importer) ? via.importer : byPath.get(via.importer.path));
  const childrenOf = groupBy(entries, parentOf);
  const rowsUnder = (parent: Entry | undefined, indent: string): OutlineRow[] => {
    const children = childrenOf.get(parent) ?? [];
    childrenOf.delete(parent);
    return children.flatMap((entry, index) => [
      {
        branch: indent + branchAt(index, children),
        name: view.label(entry.path),
        note: `${sizeOf([view.sentOf(entry)])}  ${originOf(view, entry, parent !== undefined)}`,
        warning: view.sentOf(entry).cutAt === undefined ? undefined : "only its start loads",
      },
      ...rowsUnder(entry, indent + (index === children.length - 1 ? "   " : "│  ")),
    ]);
  };
  return rowsUnder(undefined, "");
}

function originOf(view: Snapshot, { scope, via, matchedGlob }: Entry, isNested: boolean): string {
  if (matchedGlob !== undefined) return `${scope}, matches ${matchedGlob}`;
  if (!via) return scope;
  return isNested ? "import" : `imported by ${view.label(via.importer.path)}`;
}

const totalOf = (texts: readonly SentText[]): string =>
  texts.length === 0 ? "nothing" : `${counted(texts.length, "file")}, ${sizeOf(texts)}`;

const sizeOf = (texts: readonly SentText[]): string =>
  inWords(sumOf(texts.map((sent) => ({ lines: sent.lines(), tokens: sent.tokens() }))));

const sumOf = (sizes: readonly Size[]): Size => ({
  lines: sum(sizes, ({ lines }) => lines),
  tokens: sum(sizes, ({ tokens }) => tokens),
});

function inWords({ lines, tokens }: Size): string {
  return `${counted(lines, "line")}, ~${tokens < 1000 ? counted(tokens, "token") : `${Number((tokens / 1000).toFixed(1))}k tokens`}`;
}
