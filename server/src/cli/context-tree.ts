/** The default format of `rulelens context`. */
import { groupBy, sum } from "../base/collections";
import { counted } from "../base/wording";
import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import type { SentText } from "../loading/sent-text";
import type { NotLoaded } from "../semantics/load-status/load-status";
import type { Snapshot } from "../snapshot/snapshot";
import { printable, type Paint } from "./style";

/** A longer name pushes its own row out, and not the others. */
const MAX_COLUMN = 60;

interface Row {
  readonly branch: string;
  readonly name: string;
  readonly note: string;
  readonly warning?: string;
}

export function contextTree(view: Snapshot, context: Context, notLoaded: readonly NotLoaded[], paint: Paint): string {
  const section = (title: string, summary: string, rows: readonly Row[]) =>
    `${paint("bold", printable(title))}  ${paint("dim", summary)}\n${table(rows, paint)}`;
  const loaded = (title: string, entries: readonly Entry[]) =>
    section(title, totalOf(entries.map((entry) => view.sentOf(entry))), rowsOf(view, entries));
  const { launchDir } = view.loader.folders;
  const reasons = notLoaded.map(({ path, reason, detail }, index) => ({
    branch: branchAt(index, notLoaded),
    name: view.label(path),
    note: `${reason}: ${detail}`,
  }));
  return [
    loaded(`At launch in ${launchDir}`, context.launch),
    ...context.onDemand.map(({ file, entries }) => loaded(`Added by ${view.label(file)}`, entries)),
    ...(reasons.length > 0 ? [section("Not loaded", counted(reasons.length, "file"), reasons)] : []),
  ].join("\n");
}

/** An import hangs below its importer, if that is among the entries. */
function rowsOf(view: Snapshot, entries: readonly Entry[]): Row[] {
  const paths = new Set(entries.map(({ path }) => path));
  const parentOf = ({ via }: Entry) => (via && paths.has(via.importer.path) ? via.importer.path : undefined);
  const childrenOf = groupBy(entries, parentOf);
  const rowsUnder = (parent: string | undefined, indent: string): Row[] => {
    const children = childrenOf.get(parent) ?? [];
    childrenOf.delete(parent);
    return children.flatMap((entry, index) => [
      {
        branch: indent + branchAt(index, children),
        name: view.label(entry.path),
        note: `${sizeOf([view.sentOf(entry)])}  ${originOf(view, entry, parent !== undefined)}`,
        warning: view.sentOf(entry).cutAt === undefined ? undefined : "cut short",
      },
      ...rowsUnder(entry.path, indent + (index === children.length - 1 ? "   " : "│  ")),
    ]);
  };
  return rowsUnder(undefined, "");
}

function originOf(view: Snapshot, { scope, via, matchedGlob }: Entry, isNested: boolean): string {
  if (matchedGlob !== undefined) return `${scope}, matches ${matchedGlob}`;
  if (!via) return scope;
  return isNested ? "import" : `imported by ${view.label(via.importer.path)}`;
}

const branchAt = (index: number, siblings: readonly unknown[]): string =>
  index === siblings.length - 1 ? "└─ " : "├─ ";

const totalOf = (texts: readonly SentText[]): string =>
  texts.length === 0 ? "nothing" : `${counted(texts.length, "file")}, ${sizeOf(texts)}`;

function sizeOf(texts: readonly SentText[]): string {
  const tokens = sum(texts, (sent) => sent.tokens());
  const lines = sum(texts, (sent) => sent.lines());
  return `${counted(lines, "line")}, ~${tokens < 1000 ? counted(tokens, "token") : `${Number((tokens / 1000).toFixed(1))}k tokens`}`;
}

function table(rows: readonly Row[], paint: Paint): string {
  const lengthOf = ({ branch, name }: Row) => branch.length + printable(name).length;
  const width = rows
    .map(lengthOf)
    .reduce((widest, length) => (length > MAX_COLUMN ? widest : Math.max(widest, length)), 0);
  return rows
    .map((row) => {
      const gap = " ".repeat(Math.max(0, width - lengthOf(row)) + 2);
      const warning = row.warning ? `  ${paint("yellow", row.warning)}` : "";
      return `${paint("dim", row.branch)}${printable(row.name)}${gap}${paint("dim", printable(row.note))}${warning}\n`;
    })
    .join("");
}
