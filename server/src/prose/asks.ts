/** What a statement says must wait for the user's word: by itself, with the next one, or with its label. */
import { unique } from "../base/collections";
import { derived } from "../base/memo";
import type { Statement } from "../syntax/statements";
import { BAN_LISTS, type BanSegment } from "./ban-reach";
import { bansIn, type Ban } from "./bans";
import { isPlainlyCommand, tokensWithLiterals } from "./bare-literals";
import { operationsIn, subjectOfConsent } from "./consent";
import { NEVER, openingFor } from "./openings";
import { has, is, lengthAt, segmentsOf, startsWith, without } from "./phrases";
import { BANS, NEGATIONS } from "./polarity";
import { strongestOf } from "./prohibitions";
import { ABSOLUTE, type Strength } from "./qualifiers";
import { says, sentenceOf, tokensOf, type Sentence } from "./sentence";
import { countWords, type Tokens } from "./tokens";

/** The user must agree before one of the commands is run, or one of the paths is edited or read. */
export interface Ask extends Strength {
  readonly kind: "ask";
  readonly commands: readonly string[];
  readonly paths: readonly string[];
  readonly access: "edit" | "read";
}

const EDIT: BanSegment = { kinds: ["modifying"], text: "" };
const MAX_LABEL_WORDS = 2;

export function askIn(statement: Statement): Ask | undefined {
  const sentence = sentenceOf(wholeSentenceOf(statement));
  const subject = subjectIn(sentence);
  if (subject) return askAbout(subject, sentence.text, []) ?? spelledAfter(statement, subject);
  const verbs = verbsOfLabel(statement);
  return verbs && askAbout(tokensWithLiterals(statement.text), statement.text, verbs);
}

/** "Ask before starting the server. Server: `make serve`." Only a label that names the same thing spells its command. */
function spelledAfter(statement: Statement, subject: Tokens): Ask | undefined {
  if (!startsWith(subject, "invoking")) return undefined;
  const names = without(subject, "invoking", "padding").filter(({ kind }) => kind === "word");
  const commands: string[] = [];
  for (let later = statement.next; later?.block === statement.block; later = later.next) {
    const tokens = tokensOf(later.text);
    const code = tokens.findIndex(({ kind }) => kind === "code");
    const command = tokens[code]?.literal ?? "";
    const isLabelled = tokens[code - 1]?.text === ":" && countWords(tokens.slice(0, code)) <= MAX_LABEL_WORDS;
    const isSame = names.length > 0 && names.every((name) => tokens.some(({ text }) => text === name.text));
    const isOther = has(tokens, "may", "needless", "insteadOf", "remedies", "stepVerbs", "skip", ...NEGATIONS);
    if (isLabelled && isSame && !isOther && isPlainlyCommand(command)) commands.push(command);
  }
  return commands.length > 0 ? { kind: "ask", commands, paths: [], access: "edit", ...ABSOLUTE } : undefined;
}

/** With the "never" of its label, and an "unless I ask" that has a sentence of its own. */
function wholeSentenceOf(statement: Statement): string {
  const { text, block, next } = statement;
  if (next?.block === block && startsWith(tokensOf(next.text), "lacking")) return `${text} ${next.text}`;
  return openingFor(statement).length > 0 ? `never ${text}` : text;
}

const subjectIn = derived(({ text, tokens }: Sentence): Tokens | undefined =>
  has(tokens, "consent", "askFirst") ? subjectOfConsent(tokensWithLiterals(text)) : undefined,
);

/** The "editing" of "Ask before editing:", for an item below it. Undefined under a label that does not ask first. */
function verbsOfLabel({ text, start, block, leadIns, section }: Statement): BanSegment[] | undefined {
  const isItem = start === block.start && block.parent?.kind === "item";
  const subject = isItem ? subjectIn(sentenceOf(leadIns[0]?.text ?? section?.title ?? "")) : undefined;
  if (!subject || says(text, ...BANS, "may", "needless")) return undefined;
  const words = segmentsOf(subject, BAN_LISTS).filter((word) => !is(word, "stop", "padding"));
  return words.some((word) => is(word, "other", "literal")) ? undefined : words;
}

/** What needs consent is read as a ban on it would be. */
function askAbout(subject: Tokens, text: string, verbs: readonly BanSegment[]): Ask | undefined {
  const { commands: operations, qualifier } = operationsIn(subject);
  const bans = [
    ...actionsIn(subject).flatMap((action) => bansOn(segmentsOf(action, BAN_LISTS), verbs)),
    ...(operations.length > 0 ? [{ action: "run" as const, targets: operations, qualifier }] : []),
  ];
  if (bans.length === 0) return undefined;
  const { strongest, strength } = strongestOf(bans.map(firmed), text);
  const targetsOf = (...actions: Ban["action"][]) =>
    unique(strongest.flatMap(({ action, targets }) => (actions.includes(action) ? targets : [])));
  const access = targetsOf("read").length > 0 ? "read" : "edit";
  return { kind: "ask", commands: targetsOf("run"), paths: targetsOf("edit", "read"), access, ...strength };
}

/** From each verb of a list on, since what stands before one, such as "adding packages", may not be understood. */
const actionsIn = (subject: Tokens): Tokens[] =>
  subject.flatMap((_, at) => {
    const isListed = ["comma", "or", "and"].includes(subject[at - 1]?.word?.role ?? "");
    return at === 0 || (isListed && lengthAt(subject, at, ["invoking", "modifying"]) > 0) ? [subject.slice(at)] : [];
  });

/** A path with no verb is not to be edited. */
function bansOn(action: readonly BanSegment[], verbs: readonly BanSegment[]): Ban[] {
  const stated = bansIn([NEVER, ...verbs, ...action]);
  return stated.length === 0 && verbs.length === 0 && is(action[0], "literal")
    ? bansIn([NEVER, EDIT, ...action])
    : stated;
}

/** A question costs little, so one about a part of a file is a firm rule. */
const firmed = (ban: Ban): Ban =>
  ban.qualifier?.limit === "part" ? { ...ban, qualifier: { ...ban.qualifier, limit: "condition" } } : ban;
