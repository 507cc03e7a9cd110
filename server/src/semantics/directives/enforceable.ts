/** Reads a statement into what a deny rule or a hook could enforce. */
import { groupBy, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { FORMATTERS, isCommand } from "../../ecosystems";
import { is, masker, tokensOf, type Masked } from "../../language/advice-tokens";
import { anyWords, words } from "../../language/advice-words";
import { byText } from "../../language/by-text";
import { isPath } from "../../project/path-spelling";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";
import { BAN_WORDS, bansIn, type Ban, type BanToken } from "./bans";
import { BARE_LITERAL, couldBeCommand } from "./bare-literals";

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
const AFTER_EDIT_WORDS = [
  "afterEdit",
  "run",
  "use",
  "filler",
  "targetNoun",
  "demand",
  "reason",
  "conjunction",
] as const;

const maskBare = masker(BARE_LITERAL);
const ruleWords = anyWords(["ban", "denial", "banAfter", "discouragement", "readOnly", "banLabel", "afterEdit"]);
const mayBeRule = byText((text) => text.length <= MAX_LENGTH && ruleWords.foundIn(text));
const setsCondition = byText((leadIn) => words("condition").starts(leadIn) || words("exception").foundIn(leadIn));

/** One for each kind of thing that it forbids or demands. */
export function enforceablesOf({ text, leadIns, section }: Statement): readonly Enforceable[] {
  const label = leadIns[0]?.text ?? section?.title ?? "";
  if (text.length > MAX_LENGTH || !(mayBeRule(text) || mayBeRule(label))) return [];
  const rules = rulesIn(`${text}\n${mayBeRule(label) ? label : ""}`);
  return rules.length > 0 && leadIns.some((leadIn) => setsCondition(leadIn.text)) ? rules.map(softened) : rules;
}

export const enforceableStatementsIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter((statement) => enforceablesOf(statement).length > 0),
);

const softened = (rule: Enforceable): Enforceable => ({ ...rule, isAbsolute: false });

/** Takes a sentence, and on the next line its label. */
const rulesIn = byText((lines): readonly Enforceable[] => {
  const [sentence = "", label = ""] = lines.split("\n");
  const masked = maskBare(sentence);
  const bans = forbiddenBy(masked, label);
  const rules = bans.length > 0 ? bans : [afterEditIn(masked) ?? []].flat();
  return rules.length > 0 && words("exception").foundIn(masked.prose) ? rules.map(softened) : rules;
});

function forbiddenBy(masked: Masked, label: string): Enforceable[] {
  if (masked.literals.length === 0 && !words("forcePush").foundIn(masked.prose)) return [];
  const own = tokensOf(masked, BAN_WORDS);
  const stated = bansIn(own);
  const bans = stated.length > 0 ? stated : bansUnder(label, own);
  return [...groupBy(bans, ({ action }) => action)].map(([action, alike]) => ruleAgainst(action, alike, masked));
}

function ruleAgainst(action: Ban["action"], bans: readonly Ban[], { literals }: Masked): Enforceable {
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

/** Under "Don't:" or "Never edit these files:", an item completes the label's sentence. */
function bansUnder(label: string, item: readonly BanToken[]): Ban[] {
  const masked = maskBare(label);
  const isTitle = words("banLabel").foundIn(masked.prose);
  if (!isTitle && !words("ban").foundIn(masked.prose) && !words("readOnly").foundIn(masked.prose)) return [];
  const rest = isTitle ? { ...masked, prose: words("banLabel").removedFrom(masked.prose) } : masked;
  const opening = tokensOf(rest, BAN_WORDS).filter((token) => !is(token, "stop", "number"));
  if (opening.some((token) => is(token, "literal", "other"))) return [];
  const ban: BanToken[] = isTitle ? [{ kinds: ["ban"], text: "" }] : [];
  return bansIn([...ban, ...opening, ...item]);
}

function afterEditIn(masked: Masked): Enforceable | undefined {
  const { prose } = masked;
  if (!words("afterEdit").foundIn(prose) || words("ban").foundIn(prose)) return undefined;
  const tokens = tokensOf(masked, AFTER_EDIT_WORDS);
  const verb = tokens.findIndex((token) => is(token, "run", "use"));
  const at = tokens.findIndex((token, index) => index > verb && !is(token, "filler", "targetNoun", "stop"));
  const named = tokens[at];
  if (verb < 0 || !named) return undefined;
  const isRun = is(tokens[verb], "run") && couldBeCommand(named.text);
  if (!FORMATTERS.has(named.text) && !(is(named, "literal") && (isRun || isCommand(named.text)))) return undefined;

  const afterRule = tokens.findIndex((token, index) => index > at && is(token, "reason", "stop"));
  const others = tokens.slice(0, afterRule < 0 ? undefined : afterRule).filter((token) => token !== named);
  if (!others.some((token) => is(token, "afterEdit"))) return undefined;
  const literals = others.filter((token) => is(token, "literal")).map(({ text }) => text);
  const isAbsolute = literals.every(isPath) && !others.some((token) => is(token, "other"));
  return { kind: "after-edit", command: named.text, paths: literals.filter(isPath), isAbsolute };
}
