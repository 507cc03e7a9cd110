/** Under "Don't:" or "Never edit these files:", an item completes the sentence of its label. */
import { derived } from "../base/memo";
import type { Statement } from "../syntax/statements";
import { BAN_LISTS, type BanSegment } from "./ban-reach";
import { tokensWithLiterals } from "./bare-literals";
import { labelOf } from "./label";
import { has, holds, is, isWholly, segmentsOf, startsWith } from "./phrases";
import { BANS, DEMANDS, NEGATIONS } from "./polarity";
import { sentenceOf, tokensOf, type Sentence } from "./sentence";

export const NEVER: BanSegment = { kinds: ["never"], text: "" };

const BAN_SIGNS = [...BANS, "no", "readOnly"] as const;
/** How many words of a label may say what its items are: "destructive git commands". */
const MAX_DESCRIPTION = 3;

/** What its label says before a statement. Empty if that is no ban, or if the statement speaks for itself. */
export function openingFor({ text, start, block, leadIns, section, tableHeader }: Statement): readonly BanSegment[] {
  const opening = openingOf(sentenceOf(leadIns[0]?.text ?? section?.title ?? ""));
  if (opening.length === 0) return [];
  const tokens = tokensOf(text);
  if (startsWith(tokens, ...NEGATIONS.filter((list) => list !== "cannot"), ...DEMANDS, "modelTitles", "prefer", "may"))
    return [];
  if (tableHeader) {
    const [, column = ""] = tableHeader.text.split("|");
    return isWholly(tokensOf(column), "targetNouns", ...BANS) ? opening : [];
  }
  // A second sentence tends to say what to do instead, and so does a paragraph that opens with its verb.
  const isItem = block.parent?.kind === "item" || (tokens[0]?.kind === "code" && leadIns.length > 0);
  const offers = has(tokens, "insteadOf") || (startsWith(tokens, "employing", "invoking") && has(tokens, "no"));
  return start === block.start && isItem && !offers ? opening : [];
}

/** Empty for a label that forbids nothing. */
export const openingOf = derived((label: Sentence): readonly BanSegment[] => {
  if (!has(label.tokens, ...BAN_SIGNS)) return [];
  // What stands in brackets after a ban is its reason.
  const bare = sentenceOf(label.text.replace(/ *\([^()]*\)(?=[:*_]*$)/, ""));
  const { text, tokens, words } =
    has(bare.tokens, ...BAN_SIGNS) && !has(label.tokens, "employing", "insteadOf") ? bare : label;
  // "Never skip:" and "Do not remove:" ask for their items.
  if (words.some(({ role }) => role === "skip" || role === "remove")) return [];
  const { negation, terms } = labelOf(text);
  if (negation && terms.length === 0 && !has(tokens, "run", "use", "modifying")) return [NEVER];
  const parts = segmentsOf(tokensWithLiterals(text), BAN_LISTS).filter((part) => !is(part, "stop"));
  const ban = parts.findIndex((part) => is(part, ...BAN_SIGNS));
  const [before, after] = [parts.slice(0, ban), parts.slice(ban + 1)];
  const noun = after.findLastIndex((part) => is(part, "targetNouns"));
  const verbs = after.filter((part) => is(part, "invoking", "employing", "modifying", "reading"));
  const others = parts.filter((part) => is(part, "other"));
  const isClear =
    others.length <= MAX_DESCRIPTION &&
    !parts.some((part) => is(part, "literal", "insteadOf", "always")) &&
    !after.some(
      (part, at) => is(part, "occasions", "reasons", "comma", "number") || (at > noun && is(part, "other")),
    ) &&
    !others.some((part) => holds(part, "except", "without", "lacking", "but", "may", "must", "when")) &&
    // "Do's and don'ts" holds both, and "Commands that do not write" describes.
    !before.some((part) => is(part, "invoking", "employing", "and", "or", "occasions") || part.text === "that") &&
    !(is(parts[ban], "no", "readOnly") && others.length > 0 && !before.some((part) => is(part, "targetNouns"))) &&
    !(is(parts[ban], "no") && ban > 0 && !is(parts[ban - 1], "must") && verbs.length === 0) &&
    verbs.every((verb) => after.slice(0, after.indexOf(verb)).every((part) => !is(part, "targetNouns")));
  if (ban < 0 || !isClear) return [];
  return is(parts[ban], "readOnly")
    ? [NEVER, { kinds: ["modifying"], text: "" }]
    : [NEVER, ...verbs.map(({ kinds }) => ({ kinds, text: "" }))];
});
