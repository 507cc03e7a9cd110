/** Reads a statement into what a deny rule or a hook could enforce. */
import { groupBy, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { FORMATTERS, isCommand } from "../../ecosystems";
import { labelOf } from "../../language/label";
import { has, is, segmentsOf, startsWith } from "../../language/phrases";
import { BANS, DEMANDS } from "../../language/polarity";
import { says, sentenceOf, tokensOf, type Sentence } from "../../language/sentence";
import type { Tokens } from "../../language/tokens";
import { isPath } from "../../project/path-spelling";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";
import { BAN_LISTS, bansIn, type Ban, type BanSegment } from "./bans";
import { couldBeCommand, tokensWithLiterals } from "./bare-literals";

export type Enforceable = {
  /** False if it has a condition or an exception, or only advises. A deny rule would then forbid more than it does. */
  readonly isAbsolute: boolean;
} & (
  | { readonly kind: "forbidden-command"; readonly commands: readonly string[] }
  /** The paths are as written: files, folders or globs. They may name nothing. */
  | { readonly kind: "protected-path"; readonly paths: readonly string[]; readonly access: "edit" | "read" }
  /** The command may be a tool's bare name. With no paths, it is for every file. */
  | { readonly kind: "after-edit"; readonly command: string; readonly paths: readonly string[] }
);

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;
const RULE_LISTS = [...BANS, "no", "avoid", "readOnly", "afterEdit"] as const;
const HEDGES = ["hedges", "except", "without", "unasked"] as const;
const AFTER_EDIT_PADDING = ["padding", "targetNouns"] as const;
const AFTER_EDIT_LISTS = [
  "afterEdit",
  "invoking",
  "employing",
  "reasons",
  "and",
  "or",
  ...DEMANDS,
  ...AFTER_EDIT_PADDING,
] as const;

const setsCondition = ({ text }: Statement) => startsWith(tokensOf(text), "occasions") || says(text, ...HEDGES);

/** One for each kind of thing that it forbids or demands. */
export function enforceablesOf({ text, leadIns, section }: Statement): readonly Enforceable[] {
  if (text.length > MAX_LENGTH) return [];
  const rules = rulesUnder(sentenceOf(leadIns[0]?.text ?? section?.title ?? ""))(sentenceOf(text));
  return rules.length > 0 && leadIns.some(setsCondition) ? rules.map(softened) : rules;
}

export const enforceableStatementsIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter((statement) => enforceablesOf(statement).length > 0),
);

const softened = (rule: Enforceable): Enforceable => ({ ...rule, isAbsolute: false });

const rulesUnder = derived((label: Sentence) => {
  const opening = openingOf(label);
  return derived(({ text, tokens: plain }: Sentence): readonly Enforceable[] => {
    if (opening.length === 0 && !has(plain, ...RULE_LISTS)) return [];
    const tokens = tokensWithLiterals(text);
    const bans = forbiddenBy(tokens, opening);
    const rules = bans.length > 0 ? bans : [afterEditIn(tokens) ?? []].flat();
    return has(tokens, ...HEDGES) ? rules.map(softened) : rules;
  });
});

/** Under "Don't:" or "Never edit these files:", an item completes the label's sentence. Empty for any other label. */
function openingOf({ text, tokens }: Sentence): readonly BanSegment[] {
  if (!has(tokens, ...BANS, "no", "readOnly")) return [];
  const { negation, terms } = labelOf(text);
  if (negation && terms.length === 0 && !has(tokens, "run", "use", "modifying"))
    return [{ kinds: ["never"], text: "" }];
  const opening = segmentsOf(tokensWithLiterals(text), BAN_LISTS).filter((part) => !is(part, "stop", "number"));
  return opening.some((part) => is(part, "literal", "other")) ? [] : opening;
}

function forbiddenBy(tokens: Tokens, opening: readonly BanSegment[]): Enforceable[] {
  const own = segmentsOf(tokens, BAN_LISTS);
  const stated = bansIn(own);
  const bans = stated.length > 0 || opening.length === 0 ? stated : bansIn([...opening, ...own]);
  const literals = tokens.flatMap(({ literal }) => literal ?? []);
  return [...groupBy(bans, ({ action }) => action)].map(([action, alike]) => ruleAgainst(action, alike, literals));
}

function ruleAgainst(action: Ban["action"], bans: readonly Ban[], literals: readonly string[]): Enforceable {
  // Where one sentence has bans of both strengths, the absolute ones can be enforced on their own.
  const isAbsolute = bans.some((ban) => !ban.isQualified);
  const targets = unique(bans.flatMap((ban) => (isAbsolute && ban.isQualified ? [] : ban.targets)));
  if (action !== "run") return { kind: "protected-path", paths: targets, access: action, isAbsolute };
  // "Never `git push`; use `git push -u`" forbids only the bare form.
  const allowsVariant = literals.some(
    (literal) => !targets.includes(literal) && targets.some((command) => literal.startsWith(`${command} `)),
  );
  return { kind: "forbidden-command", commands: targets, isAbsolute: isAbsolute && !allowsVariant };
}

function afterEditIn(sentence: Tokens): Enforceable | undefined {
  if (!has(sentence, "afterEdit") || has(sentence, ...BANS)) return undefined;
  const tokens = segmentsOf(sentence, AFTER_EDIT_LISTS);
  const verb = tokens.findIndex((token) => is(token, "invoking", "employing"));
  const at = tokens.findIndex((token, index) => index > verb && !is(token, ...AFTER_EDIT_PADDING, "stop"));
  const named = tokens[at];
  if (verb < 0 || !named) return undefined;
  const isRun = is(tokens[verb], "invoking") && couldBeCommand(named.text);
  if (!FORMATTERS.has(named.text) && !(is(named, "literal") && (isRun || isCommand(named.text)))) return undefined;

  const afterRule = tokens.findIndex((token, index) => index > at && is(token, "reasons", "stop"));
  const others = tokens.slice(0, afterRule < 0 ? undefined : afterRule).filter((token) => token !== named);
  if (!others.some((token) => is(token, "afterEdit"))) return undefined;
  const literals = others.filter((token) => is(token, "literal")).map(({ text }) => text);
  const isAbsolute = literals.every(isPath) && !others.some((token) => is(token, "other"));
  return { kind: "after-edit", command: named.text, paths: literals.filter(isPath), isAbsolute };
}
