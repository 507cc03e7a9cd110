import { groupBy, only, unique } from "../base/collections";
import { code, listed, shortened } from "../base/wording";
import type { JsonChange } from "../edits/json";
import { outcomeOf, Refused, type Plan } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import type { Question } from "../protocol";
import { diffLoading } from "../snapshot/diff-loading";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { measuresFor, MECHANISMS, suitableAmong, type Measure } from "./enforcement/measures";
import { rulesAt, type Rule } from "./enforcement/rules-at";
import { textAnswer, type Refactor, type Target } from "./refactor";
import { conclude } from "./settings/conclude";
import { installHook } from "./settings/hooks";
import { editSettings, settingsPlaceOf, type SettingsPlace } from "./settings/places";

const NOT_ABSOLUTE =
  "This rule only advises, or has a condition or an exception, so a deny rule or a hook would go further than it does.";
const NO_RULE = "Nothing here forbids a command, protects a path, or asks for a command after each edit.";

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
    if (!file || rulesAt(file, target.span).length === 0) return "hidden";
    try {
      enforceableAt(target, snapshot);
      return "available";
    } catch (error) {
      if (error instanceof Refused) return { disabled: error.message };
      throw error;
    }
  },

  questions(target, snapshot) {
    const { file, rules } = enforceableAt(target, snapshot);
    const options = placesFor(file, snapshot).map(({ name, file: path }) => ({
      value: name,
      label: PLACE_LABELS[name],
      description: snapshot.label(path),
    }));
    return [...mechanismQuestion(rules, snapshot), { key: "settings", kind: "one", prompt: "For whom?", options }];
  },

  plan(target, snapshot, answers) {
    const { file, rules, leftOut } = enforceableAt(target, snapshot);
    const place = chosenPlace(file, textAnswer(answers, "settings"), snapshot);
    const measures = rules.map((rule) => chosenMeasure(rule, textAnswer(answers, "mechanism"), snapshot));
    const plan = new PlanBuilder(snapshot);
    for (const note of [...measures.flatMap(({ notes }) => notes), ...leftOut]) plan.note(note);

    const denials = measures.flatMap((measure) => ("deny" in measure ? measure.deny : []));
    const changes: JsonChange[] = denials.map((add) => ({ keys: ["permissions", "deny"], add }));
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
        ),
      );
    editSettings(plan, snapshot, place, changes);

    if (place.name === "shared")
      plan.note("Claude Code does not apply a project's hooks and deny rules when it starts in a subfolder.");
    else if (place.name === "user") plan.note("This applies in every project.");
    else if (denials.some((denial) => !denial.startsWith("Bash(")))
      plan.note("The path starts from the launch folder, so the rule misses it when Claude starts in a subfolder.");
    return withAllStillLoading(conclude(plan, `Enforce in ${snapshot.label(place.file)}`), snapshot);
  },
};

/** The rules that can be enforced, and a note on each of the others. Throws `Refused` if none can. */
function enforceableAt(
  { path, span }: Target,
  snapshot: Snapshot,
): { file: MemoryFile; rules: Rule[]; leftOut: string[] } {
  const file = snapshot.memoryFileAt(path);
  if (!file) throw new Refused(`${code(snapshot.label(path))} is not a memory file.`);
  const found = rulesAt(file, span).map((rule) => ({ rule, obstacle: obstacleTo(rule, snapshot) }));
  const rules = found.flatMap(({ rule, obstacle }) => (obstacle === undefined ? rule : []));
  if (rules.length === 0) {
    const first = found.find(({ rule }) => rule.isAbsolute) ?? found[0];
    throw new Refused(first?.obstacle ?? NO_RULE);
  }
  const leftOut = found.flatMap(({ rule: { statement, isAbsolute }, obstacle }) => {
    if (obstacle === undefined) return [];
    const extent = rules.some((rule) => rule.statement === statement) ? "Left out in part" : "Left out";
    const text = shortened(statement.text, 80);
    return isAbsolute ? `${extent}: ${text} ${obstacle}` : `${extent}, for its condition or exception: ${text}`;
  });
  return { file, rules, leftOut: unique(leftOut) };
}

function obstacleTo(rule: Rule, snapshot: Snapshot): string | undefined {
  if (!rule.isAbsolute) return NOT_ABSOLUTE;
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
