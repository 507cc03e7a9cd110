/** Finds the file of which another agent's file is a hand-kept copy, and the lines in which the two differ. */
import { derived } from "../../base/memo";
import { basename } from "../../base/paths";
import { contains, type Span } from "../../base/span";
import { otherToolOf } from "../../project/other-tools";
import { says } from "../../prose/sentence";
import { areTwins, gistOf, gistsOf } from "../../semantics/twins";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { whollyGenerated } from "../../syntax/generated";
import { regionsOf } from "../../syntax/regions";

export interface Drift {
  readonly original: MemoryFile;
  readonly onlyInCopy: readonly Span[];
  readonly onlyInOriginal: readonly Span[];
}

/** Fewer lines than this are alike by chance. */
const MIN_LINES = 3;

/** Undefined if the file is no copy, or one that agrees with its original. */
export function driftOf(copy: MemoryFile, snapshot: Snapshot): Drift | undefined {
  if (rankOf(copy) === 0 || gistsOf(copy.document).size < MIN_LINES) return undefined;
  const peers = agentFilesOf(snapshot).filter(({ folder }) => folder === copy.folder);
  const filesOf = (member: MemoryFile) => peers.filter((file) => audienceOf(file) === audienceOf(member));
  const [closest] = peers
    .filter((file) => precedes(file, copy) && audienceOf(file) !== audienceOf(copy))
    // Rules for different subjects can follow one template, and each then has a copy of its own name.
    .filter((file) => stemOf(file) === stemOf(copy) || !filesOf(copy).some((other) => stemOf(other) === stemOf(file)))
    .filter((file) => file.kind === "rule" || isOnOneTopic(file) || !isOnOneTopic(copy))
    .filter((file) => areTwins(copy.document, file.document) && isHandKept(copy) && isHandKept(file))
    .map((original) => ({
      original,
      onlyInCopy: linesMissingFrom(filesOf(original), copy),
      onlyInOriginal: linesMissingFrom(filesOf(copy), original),
    }))
    .sort((a, b) => rankOf(a.original) - rankOf(b.original) || sizeOf(a) - sizeOf(b));
  return closest && sizeOf(closest) > 0 ? closest : undefined;
}

const agentFilesOf = derived((snapshot: Snapshot) =>
  snapshot
    .checkedFiles()
    .filter(({ kind, scope, document }) => scope === "project" && AGENT_KINDS.includes(kind) && !document.limit()),
);

const AGENT_KINDS: readonly MemoryFile["kind"][] = ["claude-md", "rule", "imported", "agents", "instructions"];

/** A link needs no test, since it is one file with its target. */
const isHandKept = ({ document }: MemoryFile): boolean => !whollyGenerated(document);

/** Such a rule is not meant to hold all of a general file, even of one that repeats it. */
const isOnOneTopic = ({ document }: MemoryFile): boolean =>
  /^alwaysApply: *false/m.test(document.text.slice(0, document.bodyStart));

/** Claude's own files come first, then an AGENTS.md that it does not load, then those of one other agent. */
const rankOf = ({ kind, entries }: MemoryFile): number =>
  kind === "instructions" ? 2 : kind === "agents" && entries.length === 0 ? 1 : 0;

/** Of two copies, only the later one gets the finding. */
const precedes = (a: MemoryFile, b: MemoryFile): boolean =>
  rankOf(a) < rankOf(b) || (rankOf(a) === rankOf(b) && a.path < b.path);

const audienceOf = (file: MemoryFile): string =>
  rankOf(file) === 0 ? "Claude" : (otherToolOf(file.path) ?? basename(file.path));

const stemOf = ({ path }: MemoryFile): string => basename(path).replace(/(?:\.instructions)?\.mdc?$/, "");

const sizeOf = ({ onlyInCopy, onlyInOriginal }: Drift): number => onlyInCopy.length + onlyInOriginal.length;

/** The opening sentence that says which tool a file is for does not count, and nor does a region that a tool writes. */
function linesMissingFrom(others: readonly MemoryFile[], { document }: MemoryFile): Span[] {
  const lines = document.lines();
  const isOwn = (gist: string) =>
    gistsOf(document).has(gist) && !others.some((other) => gistsOf(other.document).has(gist));
  const isAboutItself = (line: number) =>
    line < lines.lineAt(document.bodyStart) + 8 && says(lines.textOf(line), "thisText");
  return Array.from({ length: lines.count }, (_, line) => line)
    .filter((line) => isOwn(gistOf(lines.textOf(line))) && !isAboutItself(line))
    .map((line) => lines.spanOf(line))
    .filter((line) => !regionsOf(document).some((region) => contains(region, line)));
}
