/** The report on past conversations. */
import { compareText, groupBy, unique } from "../base/collections";
import { join } from "../base/paths";
import { counted, listed, shortened } from "../base/wording";
import { sumByFolder } from "../ide/folder-sums";
import { loadingOf, openingOf } from "../ide/rules";
import { enforcingCommandOf, moveCommandOf } from "../refactors/enforcement/enforcing-command";
import { lineOf, type ListedRule } from "../refactors/enforcement/rule-list";
import type { Snapshot } from "../snapshot/snapshot";
import type { Item, Outline, Part, Phrase } from "./outline";
import { KNOWN_VERSION } from "./rows";
import {
  callOf,
  historyOf,
  loadsInWords,
  outcomeInWords,
  rulesToShowIn,
  timeInWords,
  type Advice,
  type RepeatedCall,
  type RuleHistory,
} from "./rule-history";
import type { Occasion } from "./thread";
import type { Usage } from "./usage";

/** A longer list of calls keeps the first of them, and one of files is summed by folder. */
const MAX_LISTED = 8;

export interface RuleWithHistory {
  readonly rule: ListedRule;
  readonly history: RuleHistory;
}

export const rulesWithHistory = (usage: Usage, snapshot: Snapshot): RuleWithHistory[] =>
  snapshot
    .memoryFiles()
    .flatMap((file) => rulesToShowIn(file, snapshot, usage))
    .map((rule) => ({ rule, history: historyOf(rule, usage, snapshot) }));

export const differenceInWords = ({ expected, claudeCode }: Usage["differences"][number]): string =>
  expected === "loaded"
    ? `should load, and Claude Code \`${claudeCode}\` did not load it`
    : `should not load, and Claude Code \`${claudeCode}\` loaded it`;

export function reportOn(usage: Usage, snapshot: Snapshot): Outline {
  const rules = usage.conversations > 0 ? rulesWithHistory(usage, snapshot) : [];
  const parts = [
    ...partsOnRules(rules, snapshot),
    shellEditsPart(usage, snapshot),
    launchDirsPart(usage, snapshot),
    ...partsOnFiles(usage, snapshot),
    {
      title: "Not as Rulelens expects",
      items: usage.differences.map((one) => item({ path: one.path }, ` ${differenceInWords(one)}.`)),
    },
    { title: "Not read", items: unreadInWords(usage).map((words) => item(words)) },
  ];
  return {
    title: "Past conversations",
    summary: summaryOf(usage, rules),
    parts: parts.filter(({ items }) => items.length > 0),
  };
}

const item = (...words: Phrase[]): Item => ({ words });

const separated = (phrases: readonly Phrase[]): Phrase[] =>
  phrases.flatMap((phrase, at) => (at === 0 ? [phrase] : [", ", phrase]));

function summaryOf({ conversations, period, breaches, shellEdits }: Usage, rules: readonly RuleWithHistory[]) {
  if (conversations === 0) return ["Claude Code has kept no conversation in this project."];
  const days = unique((period ?? []).map((time) => timeInWords(time).slice(0, 10)));
  const when = days.length === 0 ? "" : `, ${days.length > 1 ? "from" : "on"} ${days.join(" to ")}`;
  const watched = rules.filter(({ history }) => !history.whyUnwatched);
  const broken = watched.filter(({ history }) => history.ran > 0).length;
  return [
    `${counted(conversations, "conversation")} in this project${when}.`,
    rules.length > 0 &&
      `Rulelens could watch ${watched.length} of ${counted(rules.length, "rule")}${watched.length > 0 ? `, and saw Claude break ${broken || "none"}` : ""}.`,
    breaches.length + shellEdits.length > 0 &&
      "To open a conversation again, run `claude --resume ID` in the folder where it started.",
  ].filter((line) => line !== false);
}

function partsOnRules(rules: readonly RuleWithHistory[], snapshot: Snapshot): Part[] {
  const named = ({ rule }: RuleWithHistory): Phrase[] => [
    { strong: openingOf(rule) },
    " ",
    ...separated(rule.subjects.map((code) => ({ code }))),
    ...(rule.condition?.qualifier ? [", with the condition ", { code: shortened(rule.condition.qualifier, 80) }] : []),
    " (",
    { path: rule.file.path, line: lineOf(rule) },
    ")",
  ];
  const stateOf = ({ rule, history }: RuleWithHistory): string => {
    const { canLoad, summary, detail } = loadingOf(rule, snapshot);
    const enforcement = rule.enforcedBy === undefined ? "Not enforced" : `Enforced by ${rule.enforcedBy}`;
    return `${canLoad ? `${summary}.` : detail} ${loadsInWords(history)}. ${enforcement}.`;
  };
  const inFull = (one: RuleWithHistory): Item => {
    const { calls, advice } = one.history;
    const unlisted = calls.slice(MAX_LISTED).reduce((total, { times }) => total + times, 0);
    return {
      words: named(one),
      items: [
        item(stateOf(one)),
        ...calls.slice(0, MAX_LISTED).map((call) => callItem(call, snapshot)),
        ...(unlisted > 0 ? [item(`${counted(unlisted, "more call")}.`)] : []),
        ...(advice ? adviceItems(one.rule, advice) : []),
      ],
    };
  };
  const unwatched = groupBy(rules, ({ history }) => history.whyUnwatched);
  const watched = (unwatched.get(undefined) ?? []).toSorted((a, b) => b.history.ran - a.history.ran);
  return [
    { title: "Rules that Claude broke", items: watched.filter(({ history }) => history.ran > 0).map(inFull) },
    {
      title: "Rules that held, because each call was blocked",
      items: watched.filter(({ history }) => history.ran === 0 && history.blocked > 0).map(inFull),
    },
    {
      title: "Rules that no call broke",
      note: watched.some(({ rule, history }) => rule.kind !== "command" && history.calls.length === 0)
        ? "A ban on a path or on code is watched only in Claude's file tools, so a shell command may still have broken it."
        : undefined,
      items: watched.filter(({ history }) => history.calls.length === 0).map(inFull),
    },
    {
      title: "Rules that could not be watched",
      items: [...unwatched].flatMap(([why, alike]) =>
        why === undefined ? [] : { words: [why], items: alike.map(inFull) },
      ),
    },
  ];
}

function callItem({ last, times }: RepeatedCall, snapshot: Snapshot): Item {
  const call: Phrase[] =
    last.command === undefined && last.file !== undefined
      ? [`${last.tool} of `, { path: last.file }]
      : [{ code: callOf(last, String) }];
  const outcome = outcomeInWords(last).replace(/^(?:ran|was blocked) ?/, "");
  return item(
    { strong: `${last.outcome === "ran" ? "Ran" : "Blocked"}${times > 1 ? ` ${times} times` : ""}:` },
    " ",
    ...call,
    outcome === "" ? ", " : `, ${outcome}, `,
    ...occasionOf(last, snapshot),
  );
}

function occasionOf({ time, conversation, launchDir }: Occasion, snapshot: Snapshot): Phrase[] {
  const started = launchDir === snapshot.root ? [] : [", started in ", { code: `${snapshot.label(launchDir)}/` }];
  return [`on ${timeInWords(time)} in conversation `, { code: conversation }, ...started];
}

const ACTIONS = {
  enforce: ["Enforce it", "choose **Enforce This Rule…** on its row in the Rules view."],
  "enforce-personally": [
    "Cover subfolders",
    "open its row in the Rules view, and choose **Cover subfolders too…** there.",
  ],
  "move-to-root": ["Load it at launch", "choose **Move This Ban to the Root CLAUDE.md** on its row in the Rules view."],
} as const;

function adviceItems(rule: ListedRule, { reason, remedy }: Advice): Item[] {
  if (!remedy) return [item(reason)];
  const [action, inEditor] = ACTIONS[remedy];
  const commandFor = (shown: string) =>
    remedy === "move-to-root"
      ? moveCommandOf(rule, shown, ["--to", "root"])
      : enforcingCommandOf(rule, shown, remedy === "enforce" ? [] : ["--personal"]);
  return [item(reason), item(`${action}: `, { inShell: (label) => commandFor(label(rule.file.path)), inEditor })];
}

function shellEditsPart({ shellEdits }: Usage, snapshot: Snapshot): Part {
  const items = [...groupBy(shellEdits.toReversed(), ({ file }) => file).values()].flatMap(([last, ...earlier]) => {
    if (!last) return [];
    const missed = unique([last, ...earlier].flatMap((edit) => edit.missed));
    const times = earlier.length > 0 ? ` ${earlier.length + 1} times, last` : "";
    const means = last.means.startsWith("a ") ? last.means : { code: last.means };
    return {
      words: [{ path: last.file }, `, written${times} with `, means, " ", ...occasionOf(last, snapshot)],
      items: [item("Not loaded: ", ...separated(missed.map((path) => ({ path }))))],
    };
  });
  const older = unique(shellEdits.map(({ file }) => file).reverse()).slice(MAX_LISTED);
  return {
    title: "Files changed through the shell",
    note: "Claude Code loads a scoped rule or a folder's CLAUDE.md when Claude reads or edits a file, but not when a shell command writes to it.",
    items: [
      ...items.slice(0, MAX_LISTED),
      ...(older.length > 0 ? [{ words: ["Earlier:"], items: fileItems(older, snapshot) }] : []),
    ],
  };
}

function launchDirsPart({ launchDirs }: Usage, snapshot: Snapshot): Part {
  const items = launchDirs.map(({ folder, isLookAlike, conversations, missing, lostSettings }): Item => {
    const kind = isLookAlike ? ", a folder with a similar name outside the project" : "";
    return {
      words: [{ code: `${snapshot.label(folder)}/` }, `${kind}: ${counted(conversations, "conversation")}`],
      items: [
        ...lostSettings.map((path) =>
          item("The settings in ", { path }, " did not apply, hooks and deny rules included."),
        ),
        ...fileItems([...missing], snapshot).map(({ words }) => item(...words, " did not load.")),
      ],
    };
  });
  return { title: "Started in another folder", items };
}

function partsOnFiles({ conversations, toldBy, loadedIn }: Usage, snapshot: Snapshot): Part[] {
  const files = [...loadedIn].sort(([a, inA], [b, inB]) => inB - inA || compareText(a, b));
  const loaded = groupBy(
    files.filter(([, count]) => count > 0),
    ([path, count]) => `In ${count} of ${toldBy.get(path) ?? conversations}: `,
  );
  const never = files.flatMap(([path, count]) => (count === 0 ? path : []));
  const untold = conversations > 0 ? [...toldBy.keys()].filter((path) => !loadedIn.has(path)) : [];
  return [
    {
      title: "Files that loaded",
      items: [...loaded].flatMap(([share, alike]) =>
        fileItems(
          alike.map(([path]) => path),
          snapshot,
        ).map(({ words }) => item(share, ...words)),
      ),
    },
    { title: "Files that never loaded", items: fileItems(never, snapshot) },
    { title: "Files that are too new to tell, or not recorded", items: fileItems(untold, snapshot) },
  ];
}

function fileItems(paths: readonly string[], snapshot: Snapshot): Item[] {
  const inProject = paths.length > MAX_LISTED ? paths.flatMap((path) => snapshot.inProject(path) ?? []) : [];
  const summed = new Set(inProject.map((file) => join(snapshot.root, file)));
  return [
    ...sumByFolder(inProject, MAX_LISTED).map(({ label, files }) =>
      files.length === 1
        ? item({ path: join(snapshot.root, label) })
        : item(`${counted(files.length, "file")} in `, { code: label }),
    ),
    ...paths.filter((path) => !summed.has(path)).map((path) => item({ path })),
  ];
}

function unreadInWords({ unread }: Usage): string[] {
  const { files, damagedLines, unknownRows, silentConversations, otherVersions } = unread;
  const versions = listed([...otherVersions].sort().map((version) => `\`${version}\``));
  return [
    files > 0 && `${counted(files, "transcript")} could not be read to the end.`,
    damagedLines > 0 && `Rulelens passed over ${counted(damagedLines, "incomplete or damaged line")}.`,
    unknownRows > 0 && `Rulelens passed over ${counted(unknownRows, "row")} of an unknown kind.`,
    silentConversations > 0 &&
      `What loaded at launch is not recorded for ${counted(silentConversations, "conversation")}.`,
    otherVersions.size > 0 &&
      `Rulelens knows the transcripts of Claude Code ${KNOWN_VERSION}, and may miss what ${versions} recorded in another way.`,
  ].filter((line) => line !== false);
}
