/** A rule as the Rules view gets it. */
import { loadingOf, openingOf, searchInWords, plainSentenceOf, titleOf } from "../ide/rules";
import type { RefactorCall, RulePast, RuleRow } from "../protocol";
import { factAbout } from "../refactors/enforcement/limits";
import { lineOf, type ListedRule } from "../refactors/enforcement/rule-list";
import type { Snapshot } from "../snapshot/snapshot";
import { callOf, historyOf, outcomeInWords, timeInWords } from "../usage/rule-history";
import type { Usage } from "../usage/usage";

/** An editor's list is no place for more. */
const MAX_CALLS = 100;

type Located = Required<Pick<RefactorCall, "uri" | "range">> & Pick<RefactorCall, "version">;

export function ruleRowOf(rule: ListedRule, at: Located, snapshot: Snapshot, usage: Usage | undefined): RuleRow {
  const { file, kind, subjects, enforcedBy, obstacle, condition, answers, code } = rule;
  const enforce: RefactorCall = {
    refactor: "enforce",
    ...at,
    // With an obstacle, only the user can say which kind of rule is meant.
    answers: obstacle === undefined || code ? answers : { ...answers, as: undefined },
  };
  return {
    kind,
    title: titleOf(rule),
    opening: openingOf(rule),
    subjects: [...subjects],
    text: plainSentenceOf(rule),
    place: { uri: at.uri, range: at.range },
    label: `${snapshot.label(file.path)}:${lineOf(rule)}`,
    loading: loadingOf(rule, snapshot),
    condition: condition && `${factAbout({ ...condition, file })}.`,
    enforcedBy,
    obstacle,
    enforce,
    code: code && { notes: searchInWords(code), isProposal: !rule.confirmed },
    past: usage?.conversations ? pastOf(rule, at, enforce, snapshot, usage) : undefined,
  };
}

function pastOf(rule: ListedRule, at: Located, enforce: RefactorCall, snapshot: Snapshot, usage: Usage): RulePast {
  const { calls, advice, ...counts } = historyOf(rule, usage, snapshot);
  const remedies: Record<string, RefactorCall> = {
    enforce,
    "enforce-personally": { ...enforce, answers: { ...enforce.answers, settings: "personal" } },
    "move-to-root": { refactor: "move-to-root", ...at, range: { start: at.range.start, end: at.range.start } },
  };
  return {
    ...counts,
    calls: calls.slice(0, MAX_CALLS).map(({ last, times }) => ({
      call: callOf(last, (path) => snapshot.label(path)),
      outcome: last.outcome,
      detail: outcomeInWords(last),
      times,
      time: timeInWords(last.time),
      conversation: last.conversation,
      startedIn: last.launchDir === snapshot.root ? undefined : `${snapshot.label(last.launchDir)}/`,
    })),
    advice: advice && {
      summary: advice.summary,
      reason: advice.reason,
      kind: advice.remedy,
      remedy: advice.remedy && remedies[advice.remedy],
    },
  };
}
