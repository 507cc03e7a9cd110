/** What became of a rule in past conversations, and what would keep it. */
import { groupBy, unique } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { isInside } from "../base/paths";
import { code, counted, listed } from "../base/wording";
import { loadingOf } from "../ide/rules";
import { allRulesIn, isListed, keyOf, type ListedRule } from "../refactors/enforcement/rule-list";
import { moveToRoot } from "../refactors/move-to-root";
import { settingsPlaceOf } from "../refactors/settings/places";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Breach } from "./breaches";
import type { Offence } from "./thread";
import type { Usage } from "./usage";

export type PathNamer = (path: string) => string;

export interface RuleHistory {
  /** The conversations that were given its sentence, of those that can tell. */
  readonly loadedIn: number;
  readonly outOf: number;
  /** Why its breaches were not looked for, as a sentence. */
  readonly whyUnwatched?: string;
  readonly ran: number;
  readonly blocked: number;
  /** Those that ran first, and then the newest first. */
  readonly calls: readonly RepeatedCall[];
  readonly advice?: Advice;
}

/** The calls of one conversation that are alike and ended alike. */
export interface RepeatedCall {
  readonly last: Breach;
  readonly times: number;
}

export interface Advice {
  /** Why the calls could run, in a few words and then in whole sentences. */
  readonly summary: string;
  readonly reason: string;
  /** `enforce-personally` writes to the settings that Claude Code reads from subfolders too. */
  readonly remedy?: "enforce" | "enforce-personally" | "move-to-root";
}

const NOT_YET_READ = "This rule is newer than the last reading of the conversations, so it was not watched.";

export const callOf = ({ tool, command, file = "" }: Offence, label: PathNamer): string =>
  command ?? `${tool} ${label(file)}`;

const breachesByRule = derived(({ breaches }: Usage) => groupBy(breaches, ({ ban }) => ban.key));

/** Those of the list of rules, and any other that was broken, such as one in auto memory. */
export function rulesToShowIn(file: MemoryFile, snapshot: Snapshot, usage: Usage | undefined): ListedRule[] {
  if (isListed(file)) return allRulesIn(file, snapshot);
  return usage?.breaches.some(({ ban }) => ban.path === file.path)
    ? allRulesIn(file, snapshot).filter((rule) => breachesByRule(usage).has(keyOf(rule)))
    : [];
}

export function historyOf(rule: ListedRule, usage: Usage, snapshot: Snapshot): RuleHistory {
  const key = keyOf(rule);
  const breaches = breachesByRule(usage).get(key) ?? [];
  const ran = breaches.filter(({ outcome }) => outcome === "ran");
  const alike = groupBy(breaches.toReversed(), (breach) =>
    [breach.conversation, callOf(breach, String), outcomeInWords(breach)].join("\n"),
  );
  const calls = [...alike.values()].flatMap(([last, ...earlier]) => (last ? { last, times: earlier.length + 1 } : []));
  return {
    ...(usage.rules.get(key) ?? { loadedIn: 0, outOf: 0, whyUnwatched: NOT_YET_READ }),
    ran: ran.length,
    blocked: breaches.length - ran.length,
    calls: calls.sort((a, b) => Number(b.last.outcome === "ran") - Number(a.last.outcome === "ran")),
    advice: ran.length > 0 ? adviceOn(rule, ran, snapshot) : undefined,
  };
}

const lackedRule = ({ wasLoaded, recordsLaunch }: Breach): boolean => !wasLoaded && recordsLaunch;

/** Completes "The call …". */
export function outcomeInWords(breach: Breach): string {
  if (breach.outcome === "blocked") return `was blocked${breach.blockedBy ? ` by ${breach.blockedBy}` : ""}`;
  if (breach.wasLoaded) return "ran with the rule loaded";
  return lackedRule(breach) ? "ran without the rule loaded" : "ran";
}

export const loadsInWords = ({ loadedIn, outOf }: RuleHistory): string =>
  outOf === 0
    ? "No conversation tells whether it loaded"
    : `Loaded in ${loadedIn} of ${counted(outOf, "conversation")}`;

/** By this computer's clock: "2026-03-09 14:05". */
export const timeInWords = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");

function adviceOn(rule: ListedRule, ran: readonly Breach[], snapshot: Snapshot): Advice {
  const { launchDir, repository } = snapshot.loader.folders;
  const subfolders = unique(ran.map((breach) => breach.launchDir)).filter(
    (folder) => folder !== launchDir && isInside(launchDir, folder),
  );
  // From a subfolder, Claude Code reads personal settings only at the root of the repository.
  const personally = repository?.mainRoot === launchDir && !rule.isRefused ? "enforce-personally" : undefined;
  const named = (folders: readonly string[]) => listed(folders.map((folder) => code(`${snapshot.label(folder)}/`)));
  const startedIn = (folders: readonly string[]) =>
    `Claude Code was started in ${named(folders)}, where the hooks and deny rules of ${code(snapshot.label(settingsPlaceOf(snapshot, "shared").file))} do not apply`;

  if (rule.enforcedBy !== undefined) {
    const lost = subfolders.filter((folder) => losesEnforcer(rule, folder, snapshot));
    if (lost.length === 0)
      return {
        summary: "Perhaps not enforced then",
        reason: `Today it is enforced by ${rule.enforcedBy}. A transcript does not say whether it was then.`,
      };
    const ways = personally ? ", or repeat the rule in your personal settings, which apply in subfolders too" : "";
    return {
      summary: `Not enforced in ${named(lost)}`,
      reason: `${startedIn(lost)}. Start it in the project's root${ways}.`,
      remedy: personally,
    };
  }
  const place = { path: rule.file.path, span: { start: rule.span.start, end: rule.span.start } };
  // A rule that never reached Claude needs no hook yet.
  if (ran.every(lackedRule) && moveToRoot.availability(place, snapshot) === "available")
    return {
      summary: "It had not loaded then",
      reason: `Claude had not been given the rule when it made the call. ${loadingOf(rule, snapshot).detail}`,
      remedy: "move-to-root",
    };
  if (ran.every((breach) => subfolders.includes(breach.launchDir))) {
    const way = personally ? "Your personal settings do apply there." : "Start it in the project's root.";
    return {
      summary: `Claude started in ${named(subfolders)}`,
      reason: `Nothing enforces it, and the project's shared settings would not have helped. ${startedIn(subfolders)}. ${way}`,
      remedy: personally,
    };
  }
  return {
    summary: "Nothing stopped it",
    reason: "Nothing stops such a call.",
    remedy: rule.isRefused ? undefined : "enforce",
  };
}

/** Whether only the shared settings enforce it, and the subfolder's own do not make up for them. */
function losesEnforcer(rule: ListedRule, folder: string, snapshot: Snapshot): boolean {
  return [withoutSharedSettings(snapshot), launchesOf(snapshot)(folder)].every((view) => {
    const file = view.memoryFileAt(rule.file.path) ?? rule.file;
    return !allRulesIn(file, view).some((other) => keyOf(other) === keyOf(rule) && other.enforcedBy !== undefined);
  });
}

const withoutSharedSettings = derived((snapshot: Snapshot) =>
  snapshot.with(new Map([[settingsPlaceOf(snapshot, "shared").file, "{}"]])),
);

const launchesOf = derived((snapshot: Snapshot) => memoize((launchDir: string) => snapshot.launched({ launchDir })));
