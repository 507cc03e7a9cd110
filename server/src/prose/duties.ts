/** The grammar of a duty: what is to be run before a commit, a push, a pull request or the end of a turn, or after an edit. */
import { unique } from "../base/collections";
import { derived } from "../base/memo";
import { isProgram } from "../commands/programs";
import { isPath } from "../syntax/path-spelling";
import type { Statement } from "../syntax/statements";
import { couldBeCommand, isPlainlyCommand, tokensWithTools } from "./bare-literals";
import { isOptional, listedIn } from "./fences";
import { MOMENT_SIGNS, occasionIn, type Occasion } from "./moments";
import { has, is, segmentsOf, type Segment } from "./phrases";
import { DEMANDS, NEGATIONS } from "./polarity";
import { ABSOLUTE, qualifierOf, strengthOf, weakest, type Qualifier, type Strength } from "./qualifiers";
import { sentenceOf, type Sentence } from "./sentence";
import type { Tokens } from "./tokens";

export const TASKS = ["typeCheck", "test", "lint", "build"] as const;
export type Task = (typeof TASKS)[number];

export interface Duty {
  readonly occasion: Occasion;
  readonly commands: readonly string[];
  /** Named in words, where it spells no command. */
  readonly tasks: readonly Task[];
  readonly strength: Strength;
}

/** They forbid what follows in their clause, waive it, or leave it to somebody's choice. */
const WAIVERS = [...NEGATIONS, "skip", "askFirst", "needless", "may", "prefer", "hypothetical"] as const;
/** What follows one of these is named, and not asked for. */
const ASIDES = ["insteadOf", "forExample", "because", "reasons"] as const;
const CONDITIONS = ["whenever", "when", "except", "only"] as const;
const PADDING = ["padding", "targetNouns", "routine", "sequence", "every", "filler"] as const;
const JOINTS = ["and", "or", "but"] as const;
const VERBS = ["run", "employing", "stepVerbs"] as const;
const LISTS = [
  ...[...WAIVERS, ...ASIDES, ...CONDITIONS, ...PADDING, ...JOINTS, ...VERBS, ...DEMANDS, ...TASKS],
  ...(["passing", "automatic", "using", "toward", "within", "consent", "otherActors", "ci"] as const),
] as const;
type Part = Segment<(typeof LISTS)[number]>;

/** It stands where the moment was named, and parts two clauses as a comma does. */
const MOMENT: Part = { kinds: ["comma"], text: "" };
/** How many words may stand between "run" and its command: "run the full test suite with". */
const REACH = 5;
/** A step with git or with files is no check, and a server never ends. */
const NO_CHECK =
  /^(?:git|gh|cd|export|source|echo|cat|curl|rm|sudo)\b(?!.*(?:&&|--check))|[ :-](?:dev|start|serve|watch)$/;

export function dutyIn(statement: Statement): Duty | undefined {
  const sentence = sentenceOf(statement.text);
  const own = ownOccasionOf(sentence);
  const { occasion, strength } = own ?? occasionAbove(statement) ?? {};
  if (!occasion || !strength) return undefined;
  if (has(sentence.tokens, "consent") && has(sentence.tokens, "lacking", "only")) return undefined;
  const parts = partsOf(sentence);
  // A second sentence of an item explains the first.
  const isItem = statement.block.parent?.kind === "item" && statement.start === statement.block.start;
  const isListed = own ? isBareOrDemanded(parts) : isItem || (statement.leadIns.length > 0 && parts.length === 1);
  // Below a label, "use `x`" is a tip.
  const spelled = !own && is(parts[0], "employing") ? [] : commandsAmong(parts, isListed);
  const fenced = spelled.length === 0 ? commandsBelow(statement, parts) : [];
  const named = spelled.length + fenced.length === 0 ? tasksAmong(parts) : [];
  const commands = unique([...spelled.map(commandOf), ...fenced]).filter((command) => !NO_CHECK.test(command));
  const tasks = TASKS.filter((task) => occasion.moment !== "edit" && named.some((part) => is(part, task)));
  if (commands.length + tasks.length === 0) return undefined;
  const qualifier = qualifierAmong(parts, [...spelled, ...named]);
  return { occasion, commands, tasks, strength: weakest(strengthOf(qualifier, statement.text), strength) };
}

/** Of a duty that spells no command. */
export function strengthOfDuty({ text }: Statement): Strength {
  const sentence = sentenceOf(text);
  return weakest(
    strengthOf(qualifierAmong(partsOf(sentence), []), text),
    ownOccasionOf(sentence)?.strength ?? ABSOLUTE,
  );
}

/** Whether a label gives the statement its moment. */
export const isMomentOf = ({ text }: Statement, label: Tokens): boolean =>
  !ownOccasionOf(sentenceOf(text)) && occasionIn(label) !== undefined;

const commandOf = ({ text }: Part): string => (isProgram(text.toLowerCase()) ? text.toLowerCase() : text);

const toolTokensOf = derived(({ text }: Sentence): Tokens => tokensWithTools(text));

const ownOccasionOf = derived((sentence: Sentence) => {
  if (!has(sentence.tokens, ...MOMENT_SIGNS) || !occasionIn(sentence.tokens)) return undefined;
  const tokens = toolTokensOf(sentence);
  const occasion = occasionIn(tokens);
  if (!occasion) return undefined;
  const phrase: Qualifier = { limit: "condition", tokens: tokens.slice(occasion.from, occasion.to) };
  return { occasion, strength: strengthOf(occasion.isNarrowed ? phrase : undefined, sentence.text) };
});

/** That of the nearest lead-in or heading which names one, and leaves the commands to the text below it. */
function occasionAbove({ leadIns, section }: Statement) {
  const labels = [...leadIns.map(({ text }) => text), section?.title ?? ""].map(sentenceOf);
  const at = labels.findIndex(ownOccasionOf);
  const label = labels[at];
  if (!label || !labels.slice(0, at + 1).every(introducesDuties)) return undefined;
  return ownOccasionOf(label);
}

const introducesDuties = derived((label: Sentence): boolean =>
  partsOf(label).every(
    (part) =>
      !is(part, ...WAIVERS, "automatic", "ci", "consent") &&
      !(is(part, "literal") && isPlainlyCommand(part.text)) &&
      !(is(part, "whenever") && !ownOccasionOf(label)),
  ),
);

/** All but the moment. */
const partsOf = derived((sentence: Sentence): readonly Part[] => {
  const [tokens, occasion] = [toolTokensOf(sentence), ownOccasionOf(sentence)?.occasion];
  const sides = occasion ? [tokens.slice(0, occasion.from), tokens.slice(occasion.to)] : [tokens];
  const parts = sides.flatMap((side, at) => [...(at > 0 ? [MOMENT] : []), ...segmentsOf(side, LISTS)]);
  // "Never skip `x`" is "run `x`".
  const isDoubled = (at: number) => is(parts[at], "never", "banned") && is(parts[at + 1], "skip");
  return parts.flatMap((part, at): Part | [] =>
    isDoubled(at) ? [] : isDoubled(at - 1) ? { ...part, kinds: ["run"] } : part,
  );
});

/** "Before committing: `x`" needs no verb, and nor does "`x` (required before a push)". */
const isBareOrDemanded = (parts: readonly Part[]): boolean =>
  !parts.some((part) => is(part, "automatic", "ci", ...WAIVERS)) &&
  (parts.some((part, at) => is(part, "run", ...DEMANDS) && parts.slice(at + 1, at + 4).includes(MOMENT)) ||
    (parts.slice(0, parts.findIndex(isCode)).every((part) => !is(part, "other")) &&
      parts.indexOf(MOMENT) < parts.findIndex(isCode)));

const isCode = (part: Part | undefined): boolean => part?.tokens?.[0]?.kind === "code";
const isStop = (part: Part | undefined, ...signs: string[]) => is(part, "stop") && signs.includes(part?.text ?? "");

/** Whether a verb there gives an order, which it does not after a subject such as "the hooks". */
function isImperative(parts: readonly Part[], at: number): boolean {
  const before = parts[at - 1];
  if (is(parts[at], "automatic")) return false;
  if (
    !before ||
    is(before, "stop", "comma", "must", ...JOINTS) ||
    (is(before, "toward") && at > 1 && is(parts[at], "run") && parts[at]?.text.endsWith("ing"))
  )
    return true;
  return is(before, ...PADDING, "always", "number") && isImperative(parts, at - 1);
}

/** The part of its clause before a position. A comma does not end the reach of a ban, but "then" and a moment do. */
function clauseBefore(parts: readonly Part[], at: number): readonly Part[] {
  const clause: Part[] = [];
  let depth = 0;
  for (const part of parts.slice(0, at).reverse()) {
    if (isStop(part, ")")) depth++;
    else if (depth > 0) depth -= Number(isStop(part, "("));
    else if (is(part, "stop") && !isStop(part, "(", ":")) break;
    else clause.unshift(part);
  }
  return clause;
}

function commandsAmong(parts: readonly Part[], isListed: boolean): Part[] {
  const taken: Part[] = [];
  parts.forEach((part, at) => {
    if (
      !isCode(part) ||
      !(
        isPlainlyCommand(part.text) ||
        isProgram(part.text.toLowerCase()) ||
        (couldBeCommand(part.text) && !isPath(part.text))
      )
    )
      return;
    const clause = clauseBefore(parts, at);
    const last = clause.findLastIndex((other) => taken.includes(other));
    if (last >= 0 ? continuesList(clause.slice(last + 1)) : isAskedFor(parts, at, isListed && taken.length === 0))
      taken.push(part);
  });
  return taken;
}

/** "`a`, then `b`" and "`a` to format and `b`" ask for both. Of "`a` or `b`", the first will do. */
function continuesList(between: readonly Part[]): boolean {
  const joint = between.findLastIndex((part) => is(part, "comma", "and", "but") || part.text === "、");
  const isPlain = (part: Part) =>
    is(part, "comma", "and", "but", "run", "passing", "using", ...PADDING, ...DEMANDS, ...TASKS) || part.text === "、";
  const isPurpose =
    is(between[0], "toward", "within") && !between.some((part) => isWaiver(part) || is(part, "or", ...CONDITIONS));
  return joint >= 0 && between.slice(isPurpose ? joint : 0).every(isPlain);
}

function isAskedFor(parts: readonly Part[], at: number, isListed: boolean): boolean {
  const clause = clauseBefore(parts, at);
  const verb = clause.findLastIndex(
    (part) => is(part, ...VERBS) && isImperative(parts, parts.indexOf(part)) && !is(part, ...TASKS),
  );
  // What a condition says, as in "if you did not run it yet, run …", waives nothing.
  const governing = clause.slice(
    is(clause[0], ...CONDITIONS) ? clause.findLastIndex((part, index) => index < verb && is(part, "comma")) + 1 : 0,
  );
  if (governing.some(isWaiver)) return false;
  const { text } = parts[at] as Part;
  const between = clause.slice(verb + 1).filter((part) => !is(part, ...PADDING) && part !== MOMENT);
  const isIntroduced = is(clause.at(-1), "using", "stop");
  if (is(clause[verb], "run") && between.length === 0) return true;
  if (!isPlainlyCommand(text) && !isProgram(text.toLowerCase())) return false;
  if (is(clause[verb], "employing") && between.length === 0) return true;
  if (verb >= 0 && between.length <= REACH && isIntroduced) return true;
  const after = parts
    .slice(at + 1)
    .find(
      (part) => !isCode(part) && !is(part, ...PADDING, "and", ...DEMANDS) && (part === MOMENT || !is(part, "comma")),
    );
  if (is(after, "passing") || (is(after, "run") && is(parts[at + 1], ...DEMANDS))) return true;
  const isSetApart =
    (clause.length === 0 || isIntroduced || clause.at(-1) === MOMENT) &&
    (!after || is(after, "stop", "comma", "or", "toward", "within", "whenever"));
  return isSetApart && (isListed || (isIntroduced && clause.some((part) => is(part, "passing"))));
}

const isWaiver = (part: Part): boolean =>
  is(part, ...WAIVERS, ...ASIDES, "automatic", "ci", "consent") && !is(part, "padding", "passing");

function commandsBelow({ fence, text }: Statement, parts: readonly Part[]): string[] {
  const isOrder = (...verbs: Part["kinds"]) => parts.some((part, at) => is(part, ...verbs) && isImperative(parts, at));
  const endsOpen = /[:：][*_]*$/.test(text);
  const pointsDown =
    isOrder("run") ||
    !parts.some((part) => is(part, "other")) ||
    (endsOpen && (isOrder(...VERBS) || parts.some((part) => is(part, "passing", ...DEMANDS))));
  return fence && pointsDown && !parts.some(isWaiver)
    ? listedIn(fence).flatMap((line) => (isOptional(line) ? [] : line.command))
    : [];
}

/** "Run the linter and the tests", "all tests must pass". */
function tasksAmong(parts: readonly Part[]): Part[] {
  const isAsked = parts.some((part, at) => is(part, "passing") || (is(part, "run") && isImperative(parts, at)));
  const end = parts.findIndex((part) => is(part, ...ASIDES) && !is(part, "padding"));
  const rule = end < 0 ? parts : parts.slice(0, end);
  return isAsked && !rule.some((part) => isWaiver(part) || isCode(part))
    ? rule.filter((part) => is(part, ...TASKS))
    : [];
}

const namesEdit = (phrase: readonly Part[]): boolean =>
  phrase.some(({ tokens = [] }) => has(tokens, "editing", "adding"));

/** `asked` are the commands or the tasks. With none, they stand below the sentence. */
function qualifierAmong(parts: readonly Part[], asked: readonly Part[]): Qualifier | undefined {
  const phraseAt = (from: number) => {
    const end = parts.findIndex(
      (part, at) =>
        at > from &&
        (is(part, "stop", "comma", "because") || asked.includes(part) || (is(part, "run") && isImperative(parts, at))),
    );
    return parts.slice(from, end < 0 ? undefined : end);
  };
  const [first, last] = [asked[0], asked.at(-1)].map((part) => (part ? parts.indexOf(part) : parts.length)) as [
    number,
    number,
  ];
  const actor = parts.slice(0, first).find((part) => is(part, "otherActors"));
  if (actor) return qualifierOf("actor", [actor]);
  if (is(parts[0], "toward") && !is(parts[0], "whenever") && !asked.some((part) => is(part, ...TASKS)))
    return qualifierOf("use", phraseAt(0));
  const condition = parts.findIndex(
    (part, at) =>
      (is(part, "whenever", "except", "only") ||
        (is(part, "within") && (at === 0 || isStop(parts[at - 1], "("))) ||
        (is(part, "when") && at < first && namesEdit(phraseAt(at)))) &&
      !clauseBefore(parts, at).some((other) => is(other, ...ASIDES) && !is(other, "padding")) &&
      (at < first || !parts.slice(last, at).some((other) => is(other, "stepVerbs", "must"))),
  );
  if (condition >= 0) {
    const phrase = phraseAt(condition);
    // "If it fails, run …" is a remedy, and "if you changed the API" a scope.
    const isScope = !is(phrase[0], "whenever") || namesEdit(phrase);
    return qualifierOf(isScope ? "condition" : "use", phrase);
  }
  if (asked.some((part) => is(part, ...TASKS))) {
    const others = parts.filter(
      (part) =>
        is(part, "other", "or", "within", "filler") && !is(part, "padding", "routine", "targetNouns", "sequence"),
    );
    return others.length > 0 ? qualifierOf("use", others.slice(0, 1)) : undefined;
  }
  const rest = phraseAt(last).slice(1);
  const place = rest.findIndex((part) => !is(part, "passing", "routine", "targetNouns", ...DEMANDS));
  // "In `web/`" says where it is run, and "for formatting" only why.
  const isPlace = is(rest[place], "within", "toward") && is(rest[place], "padding") && rest[place]?.text !== "to";
  return isPlace && rest.slice(place).some((part) => !is(part, ...PADDING))
    ? qualifierOf("condition", rest.slice(place))
    : undefined;
}
