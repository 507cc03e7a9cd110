/** Which rules the user means by a place and their answers, and what to ask where that is not plain. */
import { only } from "../../base/collections";
import type { Span } from "../../base/span";
import { code, listed } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { isFirm } from "../../prose/enforceable";
import { UNDECIDED, type Answers, type Option, type Question } from "../../protocol";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { listAnswer, textAnswer } from "../refactor";
import { siblingsOf } from "./forbidden-commands";
import { kindOf, KINDS, narrowed, restrains, rulesAs, type Kind, type Subjects } from "./kinds";
import { factAbout } from "./limits";
import { commandsOfCheck } from "./required-checks";
import { rulesAt, sentenceAtCursor, type Rule } from "./rules-at";
import { lacksOnlyCommand, readingWith } from "./typed-commands";

const KIND_OPTIONS: Record<Kind | "code", Omit<Option, "value">> = {
  ban: { label: "A ban on a command or a path", description: "Claude Code blocks it" },
  code: { label: "A ban on code", description: "an edit that adds it is blocked" },
  ask: { label: "Ask me first", description: "Claude Code asks you each time" },
  "before-commit": { label: "A check before each commit" },
  "before-push": { label: "A check before each push" },
  "before-pr": { label: "A check before each pull request" },
  "before-stop": { label: "A check before Claude finishes" },
  "after-edit": { label: "A step after each edit" },
};

const SAY_WHICH_KIND =
  "If the rule does forbid it, add `--as ban`. If a hook should run it, say when, as with `--as before-commit`.";

const typedIn = (answers: Answers): Subjects => {
  const given = (key: string) => listAnswer(answers, key).filter((value) => value.trim() !== "");
  return { commands: given("commands"), globs: given("paths") };
};

/** Throws `Refused`. */
function kindIn(answers: Answers): Kind | undefined {
  const answer = textAnswer(answers, "as");
  const kind = KINDS.find((one) => one === answer);
  if (kind || answer === "" || answer === UNDECIDED) return kind;
  throw new Refused(`The kind is one of ${listed([...KINDS, "code"], "or")}, not ${code(answer)}.`);
}

/** What the sentence was read as, unless the user has said what it means. Throws `Refused`. */
export function rulesMeant(file: MemoryFile, span: Span, answers: Answers): Rule[] {
  const [kind, typed] = [kindIn(answers), typedIn(answers)];
  if (kind) {
    const rules = rulesAs(kind, file, span, typed);
    if (rules.length > 0) return rules;
    throw restrains(kind)
      ? new Refused(
          "Rulelens cannot tell what this rule is about. Name its command or its files.",
          "Use `--command` or `--paths`.",
        )
      : new Refused("Rulelens finds no command to run here. Name the command.", "Use `--command`.");
  }
  const read = rulesAt(file, span);
  const reading = typed.commands.length > 0 ? readingWith(file, span, typed.commands) : undefined;
  if (typeof reading === "string") throw new Refused(reading, SAY_WHICH_KIND);
  const rules = reading ? [reading, ...read.filter((rule) => rule.kind === "protected-path")] : read;
  if (typed.globs.length > 0 && !rules.some((rule) => rule.kind === "after-edit"))
    throw new Refused(
      "Say what kind of rule applies to these paths.",
      "Use `--as ban`, `--as ask` or `--as after-edit`.",
    );
  return rules.map((rule) => narrowed(rule, typed.globs));
}

/** Up to the first that has no answer. Throws `Refused`. */
export function questionsOnMeaning(file: MemoryFile, span: Span, answers: Answers, snapshot: Snapshot): Question[] {
  const asked: Question[] = [];
  for (const questionOn of [kindQuestion, commandsQuestion, kindOfTypedQuestion, pathsQuestion]) {
    const question = questionOn({ file, span, answers, snapshot });
    if (!question || asked.some(({ key }) => key === question.key)) continue;
    asked.push(question);
    if (answers[question.key] === undefined && question.kind !== "many") break;
  }
  return asked;
}

interface Situation {
  readonly file: MemoryFile;
  readonly span: Span;
  readonly answers: Answers;
  readonly snapshot: Snapshot;
}

function kindQuestion({ file, span, answers }: Situation): Question | undefined {
  const [rules, statement] = [rulesAt(file, span), sentenceAtCursor(file, span)];
  const { commands, globs } = typedIn(answers);
  if (!statement || commands.length + globs.length > 0 || rules.some(({ isAbsolute }) => isAbsolute)) return undefined;
  const firm = rules.find(isFirm);
  if (!firm)
    return lacksOnlyCommand(statement) ? undefined : choiceOfKind("What kind of rule is this?", [...KINDS, "code"]);
  const options = [
    { value: UNDECIDED, label: "No", description: "nothing is written" },
    { value: kindOf(firm), label: "Yes", description: "enforce it every time, ignoring those words" },
  ];
  return { key: "as", kind: "one", prompt: `${factAbout(firm)}. Enforce it anyway?`, options };
}

function kindOfTypedQuestion({ file, span, answers }: Situation): Question | undefined {
  const { commands } = typedIn(answers);
  if (commands.length === 0 || typeof readingWith(file, span, commands) !== "string") return undefined;
  return choiceOfKind(`What does the rule say about ${listed(commands.map((command) => code(command)))}?`, KINDS);
}

const choiceOfKind = (prompt: string, kinds: readonly (Kind | "code")[]): Question => ({
  key: "as",
  kind: "one",
  prompt,
  options: [
    { value: UNDECIDED, label: "None of these", description: "nothing is written" },
    ...kinds.map((value) => ({ value, ...KIND_OPTIONS[value] })),
  ],
});

/** The rules as they are before anything is typed. */
function rulesUntyped({ file, span, answers }: Situation): Rule[] {
  const kind = kindIn(answers);
  return kind ? rulesAs(kind, file, span, { commands: [], globs: [] }) : rulesAt(file, span);
}

function commandsQuestion(situation: Situation): Question | undefined {
  const { file, span, answers, snapshot } = situation;
  const [rules, kind] = [rulesUntyped(situation), kindIn(answers)];
  if (answers.as === UNDECIDED || !sentenceAtCursor(file, span)) return undefined;
  if (needsCommand(rules, snapshot)) {
    const prompt = `Which command does the rule mean?${kind && restrains(kind) ? " Leave it empty to name files." : ""}`;
    return { key: "commands", kind: "text", prompt, initial: "" };
  }
  const [rule, others] = [only(rules), siblingsOf(rules)];
  if (rule?.kind !== "forbidden-command" || !rule.isAbsolute || others.length === 0 || answers.paths) return undefined;
  const options = [
    ...rule.commands.map((value) => ({ value, label: value, picked: true })),
    ...others.map((value) => ({ value, label: value, description: "not in the rule, but has a similar effect" })),
  ];
  return { key: "commands", kind: "many", prompt: "Which commands should be blocked?", options };
}

/** A sentence that cannot be read, or a check that is named only in words. */
export const needsCommand = (rules: readonly Rule[], snapshot: Snapshot): boolean =>
  rules.length <= 1 && rules.every((rule) => rule.kind === "check" && !commandsOfCheck(rule, snapshot));

function pathsQuestion(situation: Situation): Question | undefined {
  const [kind, rules] = [kindIn(situation.answers), rulesUntyped(situation)];
  const ask = (prompt: string): Question => ({ key: "paths", kind: "text", prompt, initial: "" });
  if (kind && restrains(kind) && rules.length === 0 && typedIn(situation.answers).commands.length === 0)
    return ask("Which files does the rule protect? Give a glob from the project's root.");
  const step = kind === "after-edit" ? only(rules) : undefined;
  return step?.kind === "after-edit" && step.qualifier !== undefined && step.paths.length === 0
    ? ask("After edits to which files should it run? Give a glob from the project's root, or nothing for all files.")
    : undefined;
}
