/** Whether a statement asks for something, where it does not name the command that would do it. */
import { isCommand } from "../commands/programs";
import type { Statement } from "../syntax/statements";
import { clausesOf } from "./clauses";
import { occasionIn } from "./moments";
import { has, is, segmentsOf, startsWith } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import { readingOf } from "./reading";
import { says, sentenceOf, tokensOf } from "./sentence";
import { isLightVerb, isModal, type Word } from "./words";

/** These forbid an action, waive it, or leave it to somebody's choice. */
const NO_DUTY: readonly Word["role"][] = [...BANS, "avoid", "skip", "askFirst", "needless", "may", "question"];

/** "The app uses Redis" has a polarity, since another rule can contradict it, but it asks nothing of the reader. */
export const addressesReader = ({ role, isInflected }: Word): boolean =>
  isModal(role) || (!isInflected && (isLightVerb(role) || role === "action"));

/** A line of a glossary: names in code or a path, and after a separator what they are. */
const NAME_AND_DESCRIPTION = /^[|*_\s]*(?:`[^`]+`(?:[^`]{1,5}`[^`]+`){0,5}|[\w-]*[./][\w./-]*)[*_\s]*(?:[:：|—–]|-+\s)/;

/** Whether it tells the reader to do something, or not to. */
export function readsAsOrder(statement: Statement): boolean {
  const { polarity } = readingOf(statement);
  if (polarity !== "require" && polarity !== "forbid") return false;
  if (statement.next?.tableHeader === statement) return false;
  const { words } = sentenceOf(statement.text);
  return NAME_AND_DESCRIPTION.test(statement.text)
    ? says(statement.text, ...BANS, ...DEMANDS, "avoid", "askFirst")
    : words.some(addressesReader);
}

/** In any of its clauses. A sentence in a language that is not read may ask for anything. */
export function asksForSomething({ text }: Statement): boolean {
  const { language, words } = sentenceOf(text);
  return !language || clausesOf(words).some(({ polarity, force }) => polarity !== "forbid" && force !== "implied");
}

/** An order, or an item of a checklist that opens with its command. */
export function isDuty(statement: Statement): boolean {
  const { text, leadIns } = statement;
  const words = [...wordsOfDuty(text), ...sentenceOf(leadIns[0]?.text ?? "").words];
  if (words.some(({ role }) => NO_DUTY.includes(role)) || isAboutRunning(text)) return false;
  // "Only run it if I ask" limits an action, and does not demand it.
  if (startsWith(tokensOf(text), "only") || has(tokensOf(text), "unasked")) return false;
  const { polarity, mood } = readingOf(statement);
  return polarity === "require" || (polarity === undefined && mood === "meant" && tokensOf(text)[0]?.kind === "code");
}

/** What "and" adds after the moment, as in "and never skip them", takes nothing from a duty unless it asks for consent. */
function wordsOfDuty(text: string): readonly Word[] {
  const { tokens, words } = sentenceOf(text);
  const moment = occasionIn(tokens);
  const isGivenBefore = moment && has(tokens.slice(0, moment.from), "invoking");
  const joint = isGivenBefore ? tokens.findIndex(({ word }, at) => at >= moment.to && word?.role === "and") : -1;
  if (joint < 0 || has(tokens, "askFirst", "without")) return words;
  return tokens.slice(0, joint).flatMap(({ word }) => word ?? []);
}

/** "Leave `npm publish` to CI" is an order that names a command, but not as the thing to run. */
export function namesWithoutRunning({ text }: Statement, isMeant: (literal: string) => boolean): boolean {
  const tokens = tokensOf(text);
  const at = tokens.findIndex(({ literal }) => literal !== undefined && isMeant(literal));
  return at > 0 && !has(tokens.slice(0, at), "invoking", "employing", "instruments") && !has(tokens, "must");
}

/** "Tell me before running `x`" asks for something else, on the occasion of a command. */
function isAboutRunning(text: string): boolean {
  const tokens = tokensOf(text);
  const { from = 0, to = 0 } = occasionIn(tokens) ?? {};
  const segments = segmentsOf(
    [...tokens.slice(0, from), ...tokens.slice(to)],
    ["occasions", "invoking", "padding"],
  ).filter((segment) => is(segment, "occasions") || !is(segment, "padding"));
  return segments.some((segment, at) => {
    const isRun = is(segment, "invoking") || (is(segment, "literal") && isCommand(segment.text));
    return isRun && is(segments[at - 1], "occasions");
  });
}
