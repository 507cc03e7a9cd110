import { groupBy, only, unique } from "../base/collections";
import { code, listed, shortened } from "../base/wording";
import type { JsonChange } from "../edits/json";
import { outcomeOf, Refused, type Plan } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import { isFirm } from "../prose/enforceable";
import type { Answers, Question } from "../protocol";
import { diffLoading } from "../snapshot/diff-loading";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { maskFor } from "../syntax/hazards/mask";
import { codeChoiceAt, meansCode, type CodeChoice } from "./enforcement/code/choice";
import { codeMeasure } from "./enforcement/code/measure";
import { codeQuestions } from "./enforcement/code/questions";
import { siblingsOf } from "./enforcement/forbidden-commands";
import { kindOf } from "./enforcement/kinds";
import { noteOnLimit } from "./enforcement/limits";
import { measuresFor, MECHANISMS, obstacleTo, suitableAmong, summaryOf, type Measure } from "./enforcement/measures";
import { heldFromSubfolders } from "./enforcement/path-patterns";
import { rulesAt, type Rule } from "./enforcement/rules-at";
import { needsCommand, questionsOnMeaning, rulesMeant } from "./enforcement/rules-meant";
import { textAnswer, type Refactor, type Target } from "./refactor";
import { conclude } from "./settings/conclude";
import { installHook } from "./settings/hooks";
import { replaceOldScripts } from "./settings/old-scripts";
import { editSettings, NOT_FROM_SUBFOLDERS, settingsPlaceOf, type SettingsPlace } from "./settings/places";

const NO_RULE = "Rulelens finds nothing to enforce here: no forbidden command or path, and no command that must run.";
const NO_RULE_HINT = "Name the command with `--command`, and the kind of rule with `--as`, such as `--as ban`.";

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
    const rules = file ? rulesAt(file, target.span) : [];
    if (rules.length === 0) return "hidden";
    // A firm rule with a condition is on offer, since the user is asked whether to do without that.
    const firm = rules.some(({ isAbsolute }) => isAbsolute) ? undefined : rules.find(isFirm);
    try {
      if (!needsCommand(rules, snapshot)) enforceableAt(target, snapshot, { as: firm && kindOf(firm) });
      return "available";
    } catch (error) {
      if (error instanceof Refused) return { disabled: error.message };
      throw error;
    }
  },

  questions(target, snapshot, answers) {
    const ofCode = codeChoiceOf(target, snapshot, answers);
    if (ofCode) return [...codeQuestions(ofCode, answers, snapshot), placeQuestion(ofCode.file, snapshot)];
    const file = fileAt(target, snapshot);
    const asked = questionsOnMeaning(file, target.span, answers, snapshot);
    if (asked.some(({ key, kind }) => kind !== "many" && answers[key] === undefined)) return asked;
    const { rules } = enforceableAt(target, snapshot, answers);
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
    const measures = rules.map((rule) =>
      measureAt(place, chosenMeasure(rule, textAnswer(answers, "mechanism"), snapshot), snapshot),
    );
    if (ofCode) measures.push(codeMeasure(ofCode, answers, snapshot));
    const plan = new PlanBuilder(snapshot).preview();
    for (const measure of measures) plan.note(`${measure.summary}.`);

    const changes: JsonChange[] = measures.flatMap((measure) =>
      "list" in measure ? measure.permissions.map((add) => ({ keys: ["permissions", measure.list], add })) : [],
    );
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
    if (hooks.size === 0) changes.push(...replaceOldScripts(plan, snapshot, place).changes);
    editSettings(plan, snapshot, place, changes);

    // What is blocked and where it is written come first, since a notification shows little more.
    const others = siblingsOf(rules).map((command) => code(command));
    if (others.length > 0) plan.note(`This does not block ${listed(others, "or")}, which the rule does not name.`);
    for (const note of [...rules.flatMap(noteOnLimit), ...measures.flatMap(({ notes }) => notes), ...leftOut])
      plan.note(note);

    if (place.name === "shared") plan.note(NOT_FROM_SUBFOLDERS);
    else if (place.name === "user") plan.note("This applies in every project.");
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
  return { key: "settings", kind: "one", prompt: "Who should this apply to?", options };
}

/** Throws `Refused`. */
function fileAt({ path }: Target, snapshot: Snapshot): MemoryFile {
  const file = snapshot.memoryFileAt(path);
  if (!file) throw new Refused(`${code(snapshot.label(path))} is not a memory file.`);
  return file;
}

/** A personal rule names its path absolutely, as a personal hook names its script. */
function measureAt({ name }: SettingsPlace, measure: Measure, snapshot: Snapshot): Measure {
  if (
    name !== "personal" ||
    !("list" in measure) ||
    !measure.permissions.some((one) => /^(?:Read|Edit)\([^~]/.test(one))
  )
    return measure;
  const permissions = heldFromSubfolders(measure.permissions, snapshot);
  const note = permissions.some((one) => /^(?:Read|Edit)\([^/~]/.test(one))
    ? "The path is relative, so the rule misses it when you start Claude Code in a subfolder."
    : "The rule has an absolute path, so that it works from subfolders too. Update it if the project moves.";
  return { ...measure, permissions, summary: summaryOf(measure.list, permissions), notes: [...measure.notes, note] };
}

/** The rules that can be enforced, and a note on each of the others. Throws `Refused` if none can. */
function enforceableAt(
  target: Target,
  snapshot: Snapshot,
  answers: Answers,
): { file: MemoryFile; rules: Rule[]; leftOut: string[] } {
  const file = fileAt(target, snapshot);
  const found = rulesMeant(file, target.span, answers).map((rule) => ({ rule, obstacle: obstacleTo(rule, snapshot) }));
  const rules = found.flatMap(({ rule, obstacle }) => (obstacle === undefined ? rule : []));
  if (rules.length === 0) {
    const first = found.find(({ rule }) => rule.isAbsolute) ?? found[0];
    if (!first?.obstacle) throw new Refused(NO_RULE, NO_RULE_HINT);
    throw new Refused(first.obstacle, wayOutFor(first.rule));
  }
  const leftOut = found.flatMap(({ rule: { statement }, obstacle }) => {
    if (obstacle === undefined) return [];
    const extent = rules.some((rule) => rule.statement === statement) ? "Only partly enforced" : "Not enforced";
    const text = shortened(maskFor(file.document).over(statement.text), 80);
    return `${extent}: “${text}” ${obstacle}`;
  });
  return { file, rules, leftOut: unique(leftOut) };
}

function wayOutFor(rule: Rule): string | undefined {
  if (!rule.isAbsolute) return `To enforce it anyway, add ${code(`--as ${kindOf(rule)}`)}.`;
  return rule.kind === "check" ? "`--command` names the command to run." : undefined;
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
