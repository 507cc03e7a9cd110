import { compareText, groupBy, sum } from "../base/collections";
import { foldersDownTo } from "../base/paths";
import { FILE_START } from "../base/span";
import { code, counted, grouped } from "../base/wording";
import type { Entry } from "../loading/entry";
import type { SentText } from "../loading/sent-text";
import { operationRulesIn } from "../prose/operations";
import { otherWayTo } from "../refactors/drop-import";
import { folderForImport } from "../refactors/move-import-to-folder";
import { launchImportsOf } from "../refactors/split/import-rows";
import { coverageOf, onDemandIn, tokensOfGroup } from "../semantics/coverage";
import { projectLaunchEntries } from "../semantics/launch-cost";
import { ownFolderOf } from "../semantics/scope/own-folder";
import type { Snapshot } from "../snapshot/snapshot";
import type { Check, FindingInFile, Fix } from "./check";

const lines = (times: number) => ({ repeat: "- Name each queue after its consumer.\n", times });
const MAX_RELATED = 5;
/** Of each kind. The split lists them all. */
const MAX_CHEAP_FIXES = 5;

export const contextBudget: Check = {
  id: "context-budget",
  severity: "info",
  summary: "Too much text loads at launch, or when Claude opens one file.",
  explanation: `Imports and rules without \`paths\` load at launch just as CLAUDE.md does, so splitting a file into them saves nothing. The
budget for all of them together is 500 lines and about 10,000 tokens; \`budgets.launchLines\` and \`budgets.launchTokens\` set
other numbers. It is reported once, on the largest file, and not if fixing that file's \`line-budget\` finding would be enough. The
same number of tokens is the budget for the rules and nested files that one file pulls in together: \`rulelens map\` shows them.

The first fixes edit a few lines, and leave each text in its file: they import a document from the folder that it is about,
give a rule \`paths\`, or drop imports of files that load anyway. The last one splits all that loads at launch.`,
  example: {
    bad: { "CLAUDE.md": lines(190), ".claude/rules/jobs.md": lines(180), ".claude/rules/mail.md": lines(170) },
    good: { "CLAUDE.md": lines(190), "jobs/CLAUDE.md": lines(180), "mail/CLAUDE.md": lines(170) },
  },

  *inProject(snapshot) {
    yield* atLaunch(snapshot);
    yield* forOneFile(snapshot);
  },
};

function* atLaunch(snapshot: Snapshot): Iterable<FindingInFile> {
  const { fileLines, launchLines, launchTokens } = snapshot.config.budgets;
  const entries = projectLaunchEntries(snapshot).map((entry) => ({
    realPath: entry.realPath,
    sent: snapshot.sentOf(entry),
  }));
  const total = {
    lines: sum(entries, ({ sent }) => sent.lines()),
    tokens: sum(entries, ({ sent }) => sent.tokens()),
  };
  const isOverInLines = total.lines > launchLines;
  const sizeOf = ({ sent }: { sent: SentText }) => (isOverInLines ? sent.lines() : sent.tokens());
  const [largest, ...others] = entries.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  if (!largest) return;

  const { realPath: path, sent } = largest;
  const isMarkdown = snapshot.memoryFileAt(path) !== undefined;
  // The share of the largest file that line-budget already asks to move.
  const excess = isMarkdown ? Math.max(0, 1 - fileLines / sent.lines()) : 0;
  const isWithin =
    Math.round(total.lines - sent.lines() * excess) <= launchLines &&
    total.tokens - sent.tokens() * excess <= launchTokens;
  if (isWithin || (excess > 0 && others.length === 0)) return;

  const tokens = roughly(total.tokens);
  const budget = isOverInLines ? counted(launchLines, "line") : counted(launchTokens, "token");
  const move = others.length > 0 ? `${code(snapshot.label(path))} is the largest. Move` : "Move";
  yield {
    path,
    span: FILE_START,
    message:
      `Every conversation starts with ${counted(total.lines, "line")} (${tokens}) from ${counted(entries.length, "file")}, over the ` +
      `budget of ${budget}. ${move} what is not always needed into path-scoped rules or skills.`,
    related: others.slice(0, MAX_RELATED).map((entry) => ({
      path: entry.realPath,
      span: FILE_START,
      message: `This file adds ${counted(entry.sent.lines(), "line")}.`,
    })),
    fixes: [
      ...cheapFixes(snapshot),
      { title: "Split what loads at launch", refactor: "split-launch", target: { path, span: FILE_START } },
    ],
  };
}

/** The moves that leave each text in its file, as far as they can be found without a search of the sources. */
function cheapFixes(snapshot: Snapshot): Fix[] {
  const imports = launchImportsOf(snapshot);
  const largestFirst = projectLaunchEntries(snapshot).toSorted(
    (a, b) => snapshot.sentOf(b).tokens() - snapshot.sentOf(a).tokens(),
  );
  const moves = largestFirst.flatMap(({ realPath: path }): Fix | Fix[] => {
    const [file, live] = [snapshot.memoryFileAt(path), imports.find(({ target }) => target === path)];
    const name = code(snapshot.label(path));
    const dir = live && folderForImport(snapshot, live)?.folder;
    if (live && dir) {
      const target = { path: live.importer.path, span: live.found };
      return {
        title: `Import ${name} from its own folder`,
        refactor: "move-import-to-folder",
        target,
        answers: { dir },
      };
    }
    if (file?.kind !== "rule" || !ownFolderOf(snapshot, file)) return [];
    if (file.document.imports().length > 0 || operationRulesIn(file.document).length > 0) return [];
    return { title: `Load ${name} only for some files`, refactor: "scope-rule", target: { path, span: FILE_START } };
  });
  const needless = imports.filter((live) => otherWayTo(snapshot, live));
  const drops = [...groupBy(needless, ({ importer }) => importer)].map(([{ path, document }, { length }]): Fix => {
    const what = length === 1 ? "a redundant import" : `${length} redundant imports`;
    const target = { path, span: { start: 0, end: document.text.length } };
    return { title: `Remove ${what} from ${code(snapshot.label(path))}`, refactor: "drop-import", target };
  });
  return [...moves.slice(0, MAX_CHEAP_FIXES), ...drops.slice(0, MAX_CHEAP_FIXES)];
}

/** Once, for the file that pulls in the most. */
function* forOneFile(snapshot: Snapshot): Iterable<FindingInFile> {
  const budget = snapshot.config.budgets.launchTokens;
  const isShared = ({ scope, realPath }: Entry) => scope === "project" && snapshot.inProject(realPath) !== undefined;
  const all = onDemandIn(snapshot).flatMap((entries) => entries.slice(0, 1));
  // A file gets no more than its own folders offer, so most projects end here without matching a glob.
  const byFolder = groupBy(all, ({ trigger }) => trigger?.folder ?? "");
  const offeredIn = (folder: string) => foldersDownTo(folder).flatMap((above) => byFolder.get(above) ?? []);
  if ([...byFolder.keys()].every((folder) => tokensOfGroup(snapshot, { entries: offeredIn(folder) }) <= budget)) return;
  const [heaviest] = [...coverageOf(snapshot.base).examples]
    .map(([group, file]) => ({ file, entries: group.entries.filter(isShared) }))
    .filter(({ entries }) => entries.length > 1)
    .map((group) => ({ ...group, tokens: tokensOfGroup(snapshot, group) }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.file, b.file));
  if (!heaviest || heaviest.tokens <= budget) return;
  const tokensOf = (entry: Entry) => snapshot.sentOf(entry).tokens();
  const [largest, ...others] = heaviest.entries.toSorted((a, b) => tokensOf(b) - tokensOf(a));
  if (!largest) return;
  yield {
    path: largest.realPath,
    span: FILE_START,
    message:
      `Opening ${code(heaviest.file)} adds ${roughly(heaviest.tokens)} from ${counted(heaviest.entries.length, "file")}, over the budget of ` +
      `${counted(budget, "token")}. This file is the largest. Load it for fewer files, or move its reference text to a linked page.`,
    related: others.slice(0, MAX_RELATED).map((entry) => ({
      path: entry.realPath,
      span: FILE_START,
      message: `This file adds ${roughly(tokensOf(entry))}.`,
    })),
  };
}

const roughly = (tokens: number): string =>
  `~${grouped(tokens < 100 ? tokens : Math.round(tokens / 100) * 100)} tokens`;
