/** Usage in words. */
import { groupBy } from "../base/collections";
import { countLines } from "../base/line-index";
import { counted, listed } from "../base/wording";
import { moveToRoot } from "../refactors/move-to-root";
import type { Snapshot } from "../snapshot/snapshot";
import type { Ban } from "./bans";
import { KNOWN_VERSION } from "./rows";
import type { Offence } from "./thread";
import type { Usage } from "./usage";

type Label = (path: string) => string;

export const callOf = ({ tool, command, file = "" }: Offence, label: Label): string =>
  command ?? `${tool} ${label(file)}`;

/** One for each ban that was broken, with where it stands now and what would keep it. */
export function brokenBansIn({ breaches }: Usage, snapshot: Snapshot, label: Label) {
  return [...groupBy(breaches, ({ ban }) => ban)].flatMap(([ban, calls]) => {
    const [last, span] = [calls.at(-1), spanOf(ban, snapshot)];
    if (!last || !span) return [];
    const count = (words: string, test: (call: Offence) => boolean) =>
      calls.some(test) ? `${words} ${counted(calls.filter(test).length, "time")}` : [];
    const outcomes = [
      count("ran with the rule loaded", ({ outcome, wasLoaded }) => outcome === "ran" && wasLoaded),
      count("ran without the rule", ({ outcome, wasLoaded }) => outcome === "ran" && !wasLoaded),
      count("was blocked", ({ outcome }) => outcome === "blocked"),
    ].flat();
    // A rule that never reached Claude needs no hook yet.
    const canWiden =
      !calls.some(({ wasLoaded }) => wasLoaded) &&
      moveToRoot.availability({ path: ban.path, span }, snapshot) === "available";
    const remedy = canWiden ? ("move-to-root" as const) : ("enforce" as const);
    return {
      ban,
      span,
      call: callOf(last, label),
      times: calls.length,
      detail: listed(outcomes),
      remedy,
      hasRun: calls.some(({ outcome }) => outcome === "ran"),
    };
  });
}

function spanOf({ path, sentence, line }: Ban, snapshot: Snapshot) {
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

export function usageAsText(usage: Usage, snapshot: Snapshot, label: Label): string {
  const { conversations, loadedIn, launchDirs, differences } = usage;
  const part = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)].join("\n") : [];
  const files = conversations > 0 ? [...loadedIn].sort(([, a], [, b]) => b - a) : [];
  const launches = launchDirs.map(({ folder, isLookAlike, conversations, missing, lostSettings }) => {
    const lacked = [...[...missing].map(label), ...lostSettings.map((path) => `what ${label(path)} enforces`)];
    return `${label(folder)}${isLookAlike ? ", a look-alike outside the project" : ""}: ${counted(conversations, "conversation")}${lacked.length > 0 ? `, without ${listed(lacked)}` : ""}`;
  });
  const broken = brokenBansIn(usage, snapshot, label).flatMap(({ ban, call, detail, remedy, hasRun }) => {
    const place = `${label(ban.path)}:${ban.line}`;
    const advice =
      remedy === "enforce"
        ? `Enforce it: rulelens move ${place} --to hook`
        : `Widen it: rulelens move ${place} --to root`;
    return [`${place}  ${call}  ${detail}`, ...(hasRun ? [`  ${advice}`] : [])];
  });
  const parts = [
    conversations > 0
      ? `${counted(conversations, "conversation")} in this project`
      : "Claude Code has kept no conversation in this project.",
    part(
      "Loaded",
      files.flatMap(([path, count]) => (count > 0 ? `in ${count} of ${conversations}  ${label(path)}` : [])),
    ),
    part(
      "Never loaded",
      files.flatMap(([path, count]) => (count === 0 ? label(path) : [])),
    ),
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
