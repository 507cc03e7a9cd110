import { groupBy, only, unique } from "../base/collections";
import type { Span } from "../base/span";
import { code, listed, shortened } from "../base/wording";
import { outcomeOf, Refused, type Plan } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import type { Answers, Question } from "../protocol";
import { diffLoading } from "../snapshot/diff-loading";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { maskFor } from "../syntax/hazards/mask";
import { codeChoiceAt, meansCode, type CodeChoice } from "./enforcement/code-choice";
import { codeMeasure } from "./enforcement/code-measure";
import { codeQuestions } from "./enforcement/code-questions";
import { siblingsOf } from "./enforcement/forbidden-commands";
import { measuresFor, MECHANISMS, suitableAmong, type Measure } from "./enforcement/measures";
import { commandsOfCheck } from "./enforcement/required-checks";
import { rulesAt, sentenceAtCursor, type Rule } from "./enforcement/rules-at";
import { banOn, readingWith } from "./enforcement/typed-commands";
import { listAnswer, textAnswer, type Refactor, type Target } from "./refactor";
import { conclude } from "./settings/conclude";
import { installHook } from "./settings/hooks";
import { denialOf, editSettings, NOT_FROM_SUBFOLDERS, settingsPlaceOf, type SettingsPlace } from "./settings/places";

const NOT_ABSOLUTE =
  "This rule only advises, or has a condition or an exception, so a deny rule or a hook would go further than it does.";
const PARTIAL = "This rule is about a part of what it names, and a deny rule or a hook would block all of it.";
const NO_RULE =
  "Rulelens finds no command or path here that is forbidden, and none to run at a set moment. Say which command is meant (`--command`), and if it is forbidden, say that too (`--as ban`).";
const NO_BAN = "Rulelens reads no ban here. Say which command is forbidden (`--command`).";

const MECHANISM_LABELS = { deny: "A deny rule", hook: "A hook" };
const PLACE_LABELS = {
  shared: "Everyone on this project",
  personal: "Me, in this project",
  user: "Me, in every project",
};

/** The sentence stays where it is, as the explanation. */
export const enforce: Refactor = {
  id: "enforce",
  title: "Enforce with a deny rule or a hook…",
  kind: "rewrite",

  availability(target, snapshot) {
    const file = snapshot.memoryFileAt(target.path);
    if (file && meansCode(file, target.span, {}, snapshot)) return "available";
    if (!file || rulesAt(file, target.span).length === 0) return "hidden";
    try {
      if (!needsCommand(file, target, snapshot)) enforceableAt(target, snapshot, {});
      return "available";
    } catch (error) {
      if (error instanceof Refused) return { disabled: error.message };
      throw error;
    }
  },

  questions(target, snapshot, answers) {
    const ofCode = codeChoiceOf(target, snapshot, answers);
    if (ofCode) return [...codeQuestions(ofCode, answers, snapshot), placeQuestion(ofCode.file, snapshot)];
    const asked = commandsQuestion(target, snapshot);
    if (asked[0]?.kind === "text" && answers.commands === undefined) return asked;
    asked.push(...banQuestion(target, snapshot, answers));
    if (asked.at(-1)?.key === "as" && answers.as === undefined) return asked;
    const { file, rules } = enforceableAt(target, snapshot, answers);
    return [...asked, ...mechanismQuestion(rules, snapshot), placeQuestion(file, snapshot)];
  },

  plan(target, snapshot, answers) {
    const ofCode = codeChoiceOf(target, snapshot, answers);
    const {
      file,
      rules = [],
      leftOut = [],
    } = ofCode ? { file: ofCode.file } : enforceableAt(target, snapshot, answers);
    const place = chosenPlace(file, textAnswer(answers, "settings"), snapshot);
    const measures = rules.map((rule) => chosenMeasure(rule, textAnswer(answers, "mechanism"), snapshot));
    if (ofCode) measures.push(codeMeasure(ofCode, answers, snapshot));
    const plan = new PlanBuilder(snapshot).preview();
    for (const measure of measures) plan.note(`${measure.summary}.`);
    const others = siblingsOf(rules).map((command) => code(command));
    if (others.length > 0)
      plan.note(`The rule does not name ${listed(others, "or")}, which still run. Add them to block them too.`);
    for (const note of [...measures.flatMap(({ notes }) => notes), ...leftOut]) plan.note(note);

    const denials = measures.flatMap((measure) => ("deny" in measure ? measure.deny : []));
    const changes = denials.map(denialOf);
    const hooks = groupBy(
      measures.filter((measure) => "hook" in measure),
      ({ hook }) => hook,
    );
    for (const [name, group] of hooks)
      changes.push(
        ...installHook(
          plan,
          snapshot,
          place,
          name,
          group.flatMap(({ items }) => items),
          ofCode?.earlier?.place.name === place.name ? ofCode.earlier.position : undefined,
        ),
      );
    editSettings(plan, snapshot, place, changes);

    if (place.name === "shared") plan.note(NOT_FROM_SUBFOLDERS);
    else if (place.name === "user") plan.note("This applies in every project.");
    else if (denials.some((denial) => /^(?:Read|Edit)\(/.test(denial)))
      plan.note("The path starts from the launch folder, so the rule misses it when Claude starts in a subfolder.");
    return withAllStillLoading(conclude(plan, `Enforce in ${snapshot.label(place.file)}`), snapshot);
  },
};

/** Undefined unless a ban on code is meant. */
function codeChoiceOf({ path, span }: Target, snapshot: Snapshot, answers: Answers): CodeChoice | undefined {
  const file = snapshot.memoryFileAt(path);
  return file && meansCode(file, span, answers, snapshot) ? codeChoiceAt(file, span, answers, snapshot) : undefined;
}

function placeQuestion(file: MemoryFile, snapshot: Snapshot): Question {
  const options = placesFor(file, snapshot).map(({ name, file: path }) => ({
    value: name,
    label: PLACE_LABELS[name],
    description: snapshot.label(path),
  }));
  return { key: "settings", kind: "one", prompt: "For whom?", options };
}

/** A sentence that cannot be read, or a check that is named only in words. */
function needsCommand(file: MemoryFile, { span }: Target, snapshot: Snapshot): boolean {
  const rules = rulesAt(file, span);
  const isUnknown = (rule: Rule) => rule.kind === "check" && rule.isAbsolute && !commandsOfCheck(rule, snapshot);
  return rules.length <= 1 && sentenceAtCursor(file, span) !== undefined && rules.every(isUnknown);
}

function commandsQuestion(target: Target, snapshot: Snapshot): Question[] {
  const file = snapshot.memoryFileAt(target.path);
  if (file && needsCommand(file, target, snapshot))
    return [{ key: "commands", kind: "text", prompt: "Which command does the rule mean?", initial: "" }];
  const rules = file ? rulesAt(file, target.span) : [];
  const [rule, others] = [only(rules), siblingsOf(rules)];
  if (rule?.kind !== "forbidden-command" || !rule.isAbsolute || others.length === 0) return [];
  const options = [
    ...rule.commands.map((value) => ({ value, label: value, picked: true })),
    ...others.map((value) => ({ value, label: value, description: "does much the same" })),
  ];
  return [{ key: "commands", kind: "many", prompt: "Which commands should be blocked?", options }];
}

/** The first option is the default, so only the user's own word makes a ban. */
function banQuestion({ path, span }: Target, snapshot: Snapshot, answers: Answers): Question[] {
  const [file, commands] = [snapshot.memoryFileAt(path), commandsOf(answers)];
  if (!file || commands.length === 0 || typeof readingWith(file, span, commands) !== "string") return [];
  const options = [
    { value: "other", label: "No", description: "nothing is blocked" },
    { value: "ban", label: "Yes", description: "Claude must never run it" },
  ];
  const prompt = `Does the rule forbid ${listed(commands.map((command) => code(command)))}?`;
  return [{ key: "as", kind: "one", prompt, options }];
}

const commandsOf = (answers: Answers): string[] =>
  listAnswer(answers, "commands").filter((command) => command.trim() !== "");

/** What the sentence was read as, unless the user has said what it means. Throws `Refused`. */
function rulesMeant(file: MemoryFile, span: Span, answers: Answers): Rule[] {
  const [read, commands] = [rulesAt(file, span), commandsOf(answers)];
  const isBan = textAnswer(answers, "as") === "ban";
  if (commands.length === 0) {
    const bans = read.filter(({ kind }) => kind === "forbidden-command" || kind === "protected-path");
    if (isBan && bans.length === 0) throw new Refused(NO_BAN);
    return isBan ? bans : read;
  }
  const typed = (isBan ? banOn : readingWith)(file, span, commands);
  if (typeof typed === "string") throw new Refused(typed);
  return typed ? [typed, ...read.filter(({ kind }) => kind === "protected-path")] : read;
}

/** The rules that can be enforced, and a note on each of the others. Throws `Refused` if none can. */
function enforceableAt(
  { path, span }: Target,
  snapshot: Snapshot,
  answers: Answers,
): { file: MemoryFile; rules: Rule[]; leftOut: string[] } {
  const file = snapshot.memoryFileAt(path);
  if (!file) throw new Refused(`${code(snapshot.label(path))} is not a memory file.`);
  const found = rulesMeant(file, span, answers).map((rule) => ({ rule, obstacle: obstacleTo(rule, snapshot) }));
  const rules = found.flatMap(({ rule, obstacle }) => (obstacle === undefined ? rule : []));
  if (rules.length === 0) {
    const first = found.find(({ rule }) => rule.isAbsolute) ?? found[0];
    throw new Refused(first?.obstacle ?? NO_RULE);
  }
  const leftOut = found.flatMap(({ rule: { statement, isAbsolute }, obstacle }) => {
    if (obstacle === undefined) return [];
    const extent = rules.some((rule) => rule.statement === statement) ? "Left out in part" : "Left out";
    const text = shortened(maskFor(file.document).over(statement.text), 80);
    return isAbsolute ? `${extent}: ${text} ${obstacle}` : `${extent}, for its condition or exception: ${text}`;
  });
  return { file, rules, leftOut: unique(leftOut) };
}

export function obstacleTo(rule: Rule, snapshot: Snapshot): string | undefined {
  if (!rule.isAbsolute) return rule.isPartial ? PARTIAL : NOT_ABSOLUTE;
  try {
    measuresFor(rule, snapshot);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error.message;
    throw error;
  }
}

/** Of several rules, each gets its own first choice. */
function mechanismQuestion(rules: readonly Rule[], snapshot: Snapshot): Question[] {
  const rule = only(rules);
  if (!rule) return [];
  const options = suitableAmong(measuresFor(rule, snapshot)).map(([value, { summary }]) => ({
    value,
    label: MECHANISM_LABELS[value],
    description: summary,
  }));
  return options.length > 1 ? [{ key: "mechanism", kind: "one", prompt: "How should it be enforced?", options }] : [];
}

function chosenMeasure(rule: Rule, answer: string, snapshot: Snapshot): Measure {
  const measures = measuresFor(rule, snapshot);
  const mechanism = answer === "" ? suitableAmong(measures)[0]?.[0] : MECHANISMS.find((name) => name === answer);
  const measure = mechanism ? measures[mechanism] : `The mechanism is "deny" or "hook", not ${code(answer)}.`;
  if (typeof measure === "string") throw new Refused(measure);
  return measure;
}

/** The default comes first. A personal rule's words stay out of shared settings. */
function placesFor({ path, scope }: MemoryFile, snapshot: Snapshot): SettingsPlace[] {
  const isShared =
    scope === "project" && snapshot.inProject(path) !== undefined && !snapshot.project.gitIgnore.ignores(path);
  const names: SettingsPlace["name"][] = isShared
    ? ["shared", "personal"]
    : scope === "user"
      ? ["user", "personal"]
      : ["personal"];
  return names.map((name) => settingsPlaceOf(snapshot, name));
}

function chosenPlace(file: MemoryFile, answer: string, snapshot: Snapshot): SettingsPlace {
  const places = placesFor(file, snapshot);
  const place = places.find(({ name }) => name === answer);
  if (place) return place;
  throw new Refused(
    answer === "shared"
      ? `${code(snapshot.label(file.path))} is personal. Choose personal settings, or make the rule shared first.`
      : `The settings are ${listed(
          places.map(({ name }) => `"${name}"`),
          "or",
        )}, not ${code(answer)}.`,
  );
}

/** A deny rule for Read also keeps memory files from loading. */
function withAllStillLoading(plan: Plan, snapshot: Snapshot): Plan {
  const [lost] = diffLoading(snapshot, snapshot.with(outcomeOf(plan))).stopped;
  if (lost) throw new Refused(`This deny rule would keep ${code(snapshot.label(lost))} from loading.`);
  return plan;
}
