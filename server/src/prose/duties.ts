/** The grammar of a duty: what is to be run before a commit, a push, a pull request or the end of a turn, or after an edit. */
import { unique } from "../base/collections";
import { derived } from "../base/memo";
import { isProgram } from "../commands/programs";
import { isPath } from "../syntax/path-spelling";
import type { Statement } from "../syntax/statements";
import { couldBeCommand, isPlainlyCommand } from "./bare-literals";
import {
  clauseBefore,
  CONDITIONS,
  isCode,
  isImperative,
  isWaiver,
  MOMENT,
  occasionOf,
  opensAside,
  orders,
  PADDING,
  partsOf,
  TASKS,
  VERBS,
  WAIVERS,
  type Part,
  type Task,
} from "./duty-parts";
import { qualifierAmong } from "./duty-qualifiers";
import { endsOpen, isOptional, listedIn } from "./fences";
import type { Occasion } from "./moments";
import { has, holds, is } from "./phrases";
import { DEMANDS } from "./polarity";
import { ABSOLUTE, strengthOf, weakest, type Strength } from "./qualifiers";
import { says, sentenceOf, type Sentence } from "./sentence";

export interface Duty {
  readonly occasion: Occasion;
  readonly commands: readonly string[];
  /** Named in words, where it spells no command. */
  readonly tasks: readonly Task[];
  readonly strength: Strength;
}

/** How many words may stand between a verb and its command: "run the full test suite with". */
const REACH = 5;
/** A step with git or with files is no check, and nor is one that is done once. */
const NO_CHECK =
  /^(?:git|gh|cd|export|source|echo|cat|tail|grep|curl|rm|sudo)\b(?!.*(?:&&|--check))|^(?:pre-commit|prek) install/;
const NEVER_ENDS = /[ :-](?:dev|start|serve|watch)$/;

export function dutyIn(statement: Statement): Duty | undefined {
  const sentence = sentenceOf(statement.text);
  const { occasion, strength } = occasionOf(sentence) ?? occasionAbove(statement) ?? {};
  if (!occasion || !strength || isLeftToOthers(statement)) return undefined;
  const parts = partsOf(sentence);
  const spelled = commandsOf(statement, parts);
  const fenced = spelled.length === 0 ? commandsBelow(statement, parts) : [];
  const named = spelled.length + fenced.length === 0 && occasion.moment !== "edit" ? tasksAmong(parts) : [];
  const commands = unique([...spelled.map(commandOf), ...fenced]).filter(
    (command) => !NO_CHECK.test(command) && !NEVER_ENDS.test(command),
  );
  const tasks = TASKS.filter((task) => named.some((part) => is(part, task)));
  if (commands.length + tasks.length === 0) return undefined;
  const qualifier = qualifierAmong(parts, [...spelled, ...named]);
  return { occasion, commands, tasks, strength: weakest(strength, strengthOf(qualifier, statement.text)) };
}

/** Of a duty that spells no command. */
export function strengthOfDuty({ text }: Statement): Strength {
  const sentence = sentenceOf(text);
  return weakest(strengthOf(qualifierAmong(partsOf(sentence), []), text), occasionOf(sentence)?.strength ?? ABSOLUTE);
}

/** Whether a label gives the statement its moment. */
export const isMomentOf = ({ text }: Statement, label: Sentence): boolean =>
  !occasionOf(sentenceOf(text)) && occasionOf(label) !== undefined;

/** That of the nearest lead-in or heading which names one, and leaves the commands to the text below it. */
function occasionAbove({ leadIns, section }: Statement) {
  const labels = [...leadIns.map(({ text }) => text), section?.title ?? ""].map(sentenceOf);
  const at = labels.findIndex(occasionOf);
  const label = labels[at];
  return label && labels.slice(0, at + 1).every(introducesDuties) ? occasionOf(label) : undefined;
}

const introducesDuties = derived((label: Sentence): boolean =>
  partsOf(label).every(
    (part) =>
      !is(part, ...WAIVERS, "automatic", "ci", "consent") &&
      !(is(part, "literal") && isPlainlyCommand(part.text)) &&
      !(is(part, "whenever") && !occasionOf(label)),
  ),
);

/** It waits for the user's word, or it stands in a list of what hooks do, and gives no order of its own. */
function isLeftToOthers({ text, leadIns, section }: Statement): boolean {
  const sentence = sentenceOf(text);
  if (has(sentence.tokens, "consent") && has(sentence.tokens, "lacking", "only")) return true;
  return says(leadIns[0]?.text ?? section?.title ?? "", "automatic") && !orders(partsOf(sentence), "run", ...DEMANDS);
}

/** A tool's bare name may have a capital letter. */
const commandOf = ({ text }: Part): string => (isProgram(text.toLowerCase()) ? text.toLowerCase() : text);

const isKnown = (part: Part): boolean => isPlainlyCommand(commandOf(part));

function commandsOf({ start, block, leadIns }: Statement, parts: readonly Part[]): Part[] {
  const hasMoment = parts.includes(MOMENT);
  // Below a label, "use `x`" is a tip, and the second sentence of an item explains the first.
  if (!hasMoment && is(parts[0], "employing")) return [];
  const isItem = (block.parent?.kind === "item" && start === block.start) || (leadIns.length > 0 && parts.length === 1);
  const needsNoVerb = hasMoment ? pointsAtMoment(parts) : isItem;

  const taken: Part[] = [];
  parts.forEach((part, at) => {
    const isSkill = is(parts[at + 1], "helpers");
    if (!isCode(part) || isSkill || !(isKnown(part) || (couldBeCommand(part.text) && !isPath(part.text)))) return;
    const clause = clauseBefore(parts, at);
    const last = clause.findLastIndex((other) => taken.includes(other));
    if (last >= 0 && continuesList(clause.slice(last + 1))) taken.push(part);
    else if (isWaived(clause)) return;
    else if (isKnown(part) && mustPass(parts, at)) taken.push(part);
    else if (last < 0 && (isOrdered(parts, at) || (needsNoVerb && taken.length === 0 && standsAlone(parts, at))))
      taken.push(part);
  });
  return taken;
}

/** "Before committing: `x`", "`x` (required before a push)" and "`x` - before each commit". */
function pointsAtMoment(parts: readonly Part[]): boolean {
  const [moment, code] = [parts.indexOf(MOMENT), parts.findIndex(isCode)];
  if (parts.some((part) => is(part, "automatic", "ci", ...WAIVERS))) return false;
  return (
    parts.slice(Math.max(0, moment - 3), moment + 3).some((part) => is(part, "run", ...DEMANDS)) ||
    (moment < code && !parts.slice(0, code).some((part) => is(part, "other"))) ||
    (isCode(parts[moment - 2]) && is(parts[moment - 1], "stop") && !is(parts[moment + 1], "other"))
  );
}

/** "`a`, then `b`" and "`a` to format and `b`" ask for both. Of "`a` or `b`", the first will do. */
function continuesList(between: readonly Part[]): boolean {
  const isJoint = (part: Part) => is(part, "comma", "and", "but") || part.text === "、";
  const isPlain = (part: Part) =>
    isJoint(part) || is(part, "run", "passing", "using", ...PADDING, ...DEMANDS, ...TASKS);
  const isPurpose =
    is(between[0], "toward", "within") && !between.some((part) => isWaiver(part) || is(part, "or", ...CONDITIONS));
  const joint = between.findLastIndex(isJoint);
  return joint >= 0 && between.slice(isPurpose ? joint : 0).every(isPlain);
}

/** What a condition says, as in "if you did not run it yet, run …", waives nothing. */
const isWaived = (clause: readonly Part[]): boolean =>
  clause.slice(is(clause[0], ...CONDITIONS) ? clause.findLastIndex((part) => is(part, "comma")) + 1 : 0).some(isWaiver);

/** "Run `x`", "use `x`", and with a few words between, "format the code with `x`". */
function isOrdered(parts: readonly Part[], at: number): boolean {
  const clause = clauseBefore(parts, at);
  const verb = clause.findLastIndex(
    (part) => is(part, ...VERBS) && !is(part, ...TASKS) && isImperative(parts, parts.indexOf(part)),
  );
  const between = clause.slice(verb + 1).filter((part) => !is(part, ...PADDING) && part !== MOMENT);
  if (between.length === 0 && is(clause[verb], "run")) return true;
  if (verb < 0 || !isKnown(parts[at] as Part)) return false;
  return between.length === 0
    ? is(clause[verb], "employing")
    : between.length <= REACH && is(clause.at(-1), "using", "stop");
}

/** The next word that says anything, past the other commands of its list. */
const wordAfter = (parts: readonly Part[], at: number): Part | undefined =>
  parts
    .slice(at + 1)
    .find((part) => part === MOMENT || !(isCode(part) || is(part, "comma", "and", ...PADDING, ...DEMANDS)));

/** "`x` passes", "`x` must be run" and "the tests pass: `x`". */
function mustPass(parts: readonly Part[], at: number): boolean {
  const [clause, after] = [clauseBefore(parts, at), wordAfter(parts, at)];
  if (is(after, "passing") || (is(after, "run") && is(parts[at + 1], ...DEMANDS))) return true;
  return (
    clause.some((part) => is(part, "passing")) && !clause.some(isCode) && clause.length > 0 && standsAlone(parts, at)
  );
}

/** Whether it is set apart from the words around it, or opens an item that goes on to say what must come of it. */
function standsAlone(parts: readonly Part[], at: number): boolean {
  if (!isKnown(parts[at] as Part)) return false;
  if (at === 0 && !parts.some((part) => isWaiver(part) || holds(part, "is"))) return true;
  const [before, after] = [clauseBefore(parts, at).at(-1), wordAfter(parts, at)];
  return (
    (!before || before === MOMENT || is(before, "using", "stop")) &&
    (!after || is(after, "stop", "comma", "or", "toward", "within", "whenever"))
  );
}

function commandsBelow({ fence, text }: Statement, parts: readonly Part[]): string[] {
  const asks = orders(parts, ...VERBS) || parts.some((part) => is(part, "passing", ...DEMANDS));
  const pointsDown = orders(parts, "run") || !parts.some((part) => is(part, "other")) || (asks && endsOpen(text));
  if (!fence || !pointsDown || parts.some(isWaiver)) return [];
  return listedIn(fence).flatMap((line) => (isOptional(line) ? [] : line.command));
}

/** "Run the linter and the tests", "all tests must pass". */
function tasksAmong(parts: readonly Part[]): Part[] {
  const isAsked = orders(parts, "run") || parts.some((part) => is(part, "passing"));
  const end = parts.findIndex(opensAside);
  const rule = end < 0 ? parts : parts.slice(0, end);
  return isAsked && !rule.some((part) => isWaiver(part) || isCode(part))
    ? rule.filter((part) => is(part, ...TASKS))
    : [];
}
