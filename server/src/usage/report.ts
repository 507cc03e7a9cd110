/** Usage in words. */
import { compareText, groupBy } from "../base/collections";
import { countLines } from "../base/line-index";
import { counted, listed } from "../base/wording";
import { moveToRoot } from "../refactors/move-to-root";
import type { Snapshot } from "../snapshot/snapshot";
import type { WatchedBan } from "./bans";
import type { Breach } from "./breaches";
import { KNOWN_VERSION } from "./rows";
import type { Offence } from "./thread";
import type { Usage } from "./usage";

type PathNamer = (path: string) => string;

export const callOf = ({ tool, command, file = "" }: Offence, label: PathNamer): string =>
  command ?? `${tool} ${label(file)}`;

/** One for each distinct call that broke a ban, the most frequent first, with where the ban stands now and what would keep it. */
export function brokenBansIn({ breaches }: Usage, snapshot: Snapshot, label: PathNamer) {
  return [...groupBy(breaches, ({ ban }) => ban)].flatMap(([ban, all]) => {
    const span = spanOf(ban, snapshot);
    if (!span) return [];
    // A rule that never reached Claude needs no hook yet.
    const canWiden =
      all.every(lackedRule) && moveToRoot.availability({ path: ban.path, span }, snapshot) === "available";
    const remedy = canWiden ? ("move-to-root" as const) : ("enforce" as const);
    return [...groupBy(all, (breach) => callOf(breach, label))]
      .map(([call, alike]) => ({
        ban,
        span,
        call,
        times: alike.length,
        detail: listed(
          [...groupBy(alike, outcomeOf)].map(([words, { length }]) => `${words} ${counted(length, "time")}`),
        ),
        remedy,
        hasRun: alike.some(({ outcome }) => outcome === "ran"),
      }))
      .sort((a, b) => b.times - a.times);
  });
}

const lackedRule = ({ wasLoaded, recordsLaunch }: Breach): boolean => !wasLoaded && recordsLaunch;

function outcomeOf(breach: Breach): string {
  if (breach.outcome === "blocked") return "was blocked";
  if (breach.wasLoaded) return "ran with the rule loaded";
  return lackedRule(breach) ? "ran without the rule" : "ran";
}

function spanOf({ path, sentence, line }: WatchedBan, snapshot: Snapshot) {
  const document = snapshot.memoryFileAt(path)?.document;
  if (!document?.text.includes(sentence)) return undefined;
  const onLine =
    line <= countLines(document.text) ? document.text.indexOf(sentence, document.lines().startOf(line - 1)) : -1;
  const start = onLine < 0 ? document.text.indexOf(sentence) : onLine;
  return { start, end: start };
}

export const differenceInWords = ({ expected, claudeCode }: Usage["differences"][number]): string =>
  expected === "loaded"
    ? `should load, and Claude Code ${claudeCode} did not load it`
    : `should not load, and Claude Code ${claudeCode} loaded it`;

export function usageAsText(usage: Usage, snapshot: Snapshot, label: PathNamer): string {
  const { conversations, toldBy, loadedIn, launchDirs, differences } = usage;
  const part = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)].join("\n") : [];
  const files = [...loadedIn].sort(([a, inA], [b, inB]) => inB - inA || compareText(a, b));
  const untold = conversations > 0 ? [...toldBy.keys()].filter((path) => !loadedIn.has(path)) : [];
  const launches = launchDirs.map(({ folder, isLookAlike, conversations, missing, lostSettings }) => {
    const lacked = [...[...missing].map(label), ...lostSettings.map((path) => `what ${label(path)} enforces`)];
    return `${label(folder)}${isLookAlike ? ", a look-alike outside the project" : ""}: ${counted(conversations, "conversation")}${lacked.length > 0 ? `, without ${listed(lacked)}` : ""}`;
  });
  const broken = [...groupBy(brokenBansIn(usage, snapshot, label), ({ ban }) => ban)].flatMap(([ban, calls]) => {
    const place = `${label(ban.path)}:${ban.line}`;
    const advice = calls.some(({ remedy }) => remedy === "enforce")
      ? `Enforce it: rulelens move ${place} --to hook`
      : `Widen it: rulelens move ${place} --to root`;
    const rows = calls.map(({ call, detail }) => `${place}  ${call}  ${detail}`);
    return !ban.isOnCode && calls.some(({ hasRun }) => hasRun) ? [...rows, `  ${advice}`] : rows;
  });
  const parts = [
    conversations > 0
      ? `${counted(conversations, "conversation")} in this project`
      : "Claude Code has kept no conversation in this project.",
    part(
      "Loaded",
      files.flatMap(([path, count]) =>
        count > 0 ? `in ${count} of ${toldBy.get(path) ?? conversations}  ${label(path)}` : [],
      ),
    ),
    part(
      "Never loaded",
      files.flatMap(([path, count]) => (count === 0 ? label(path) : [])),
    ),
    part("Too new to tell, or not recorded", untold.map(label)),
    part("Started in another folder", launches),
    part("Broken bans", broken),
    part(
      "Not as Rulelens expects",
      differences.map((difference) => `${label(difference.path)} ${differenceInWords(difference)}`),
    ),
    part("Not read", unreadInWords(usage)),
  ];
  return `${parts.flat().join("\n\n")}\n`;
}

function unreadInWords({ unread }: Usage): string[] {
  const { files, damagedLines, unknownRows, silentConversations, otherVersions } = unread;
  return [
    files > 0 && `${counted(files, "file")} that could not be read to the end`,
    damagedLines > 0 && `${counted(damagedLines, "line")} cut short or damaged`,
    unknownRows > 0 && `${counted(unknownRows, "row")} of an unknown kind`,
    silentConversations > 0 && `what loaded at launch in ${counted(silentConversations, "conversation")}: no row says`,
    otherVersions.size > 0 &&
      `anything that ${listed([...otherVersions].sort())} may record otherwise than Claude Code ${KNOWN_VERSION}`,
  ].filter((line) => line !== false);
}
