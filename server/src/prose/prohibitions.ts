/** The commands and paths that a statement forbids: by itself, with the next one, or with its label. */
import { groupBy, splitAt, unique } from "../base/collections";
import { derived } from "../base/memo";
import type { Statement } from "../syntax/statements";
import { BAN_LISTS, type BanSegment } from "./ban-reach";
import { bansIn, type Ban } from "./bans";
import { tokensWithLiterals } from "./bare-literals";
import { endsOpen, isOptional, listedIn } from "./fences";
import { openingFor, openingOf } from "./openings";
import { has, segmentsOf, startsWith } from "./phrases";
import { BANS } from "./polarity";
import { pushBanIn } from "./pushes";
import { hedgeIn, isFirm, strengthOf, weakened, weakest, type Strength } from "./qualifiers";
import { says, sentenceOf, tokensOf, type Sentence } from "./sentence";
import type { Tokens } from "./tokens";

export type Prohibition = Strength &
  /** With `branches`, it is a push, and forbidden only to those. */
  (
    | {
        readonly kind: "forbidden-command";
        readonly commands: readonly string[];
        readonly branches?: readonly string[];
      }
    /** The paths are as written: files, folders or globs. They may name nothing. */
    | { readonly kind: "protected-path"; readonly paths: readonly string[]; readonly access: "edit" | "read" }
  );

export function prohibitionsIn(statement: Statement): readonly Prohibition[] {
  const own = statedIn(sentenceOf(statement.text));
  if (own.length > 0) return own;
  const opening = openingFor(statement);
  return (
    statedWithNext(statement) ??
    listedBelow(statement) ??
    (opening.length > 0 ? readAfter(opening, statement.text) : [])
  );
}

const statedIn = derived(({ text, tokens }: Sentence): readonly Prohibition[] =>
  has(tokens, ...BANS, "no", "avoid", "readOnly", "insteadOf") ? readAfter([], text) : [],
);

/** "`dist/` is generated. Do not edit it." */
function statedWithNext({ text, block, codeSpans, next }: Statement): Prohibition[] | undefined {
  if (next?.block !== block || codeSpans.length === 0 || !refersBack(sentenceOf(next.text))) return undefined;
  const both = sentenceOf(`${text.replace(/[.。]([*_]*)$/, "$1")}; ${next.text}`);
  return statedIn(both).filter(({ kind }) => kind === "protected-path");
}

const refersBack = derived(({ tokens }: Sentence): boolean => {
  const [clause = []] = splitAt(tokens, ({ word }) => word?.role === "stop" || word?.role === "colon");
  return startsWith(clause, ...BANS) && has(clause, "modifying") && !clause.some(({ kind }) => kind === "code");
});

/** A block that also shows the right way forbids nothing, since its lines cannot be told apart. */
function listedBelow({ text, fence }: Statement): Prohibition[] | undefined {
  const lines = fence && endsOpen(text) && openingOf(sentenceOf(text)).length > 0 ? listedIn(fence) : [];
  const isMixed = lines.some((line) => isOptional(line) || says(line.comment, "modelTitles", "employing", "prefer"));
  if (lines.length === 0 || isMixed) return undefined;
  const commands = lines.map(({ command }) => command);
  return [{ kind: "forbidden-command", commands, ...strengthOf(hedgeIn(tokensOf(text)), text) }];
}

/** `opening` is what a label says before the text. */
function readAfter(opening: readonly BanSegment[], text: string): Prohibition[] {
  const tokens = tokensWithLiterals(text);
  const push = pushIn(opening.length > 0 ? `never ${text}` : text);
  const bans = bansIn([...opening, ...segmentsOf(tokens, BAN_LISTS)]).filter(
    ({ targets }) => !push || !targets.some((target) => target.startsWith("git push")),
  );
  const others = [...groupBy(bans, ({ action }) => action)].map(([action, alike]) =>
    ruleAgainst(action, alike, tokens, text),
  );
  const hedge = strengthOf(hedgeIn(tokens), text);
  return [push ?? [], others].flat().map((rule) => weakened(rule, hedge));
}

function pushIn(text: string): Prohibition | undefined {
  const push = pushBanIn(tokensOf(text));
  return (
    push && {
      kind: "forbidden-command",
      commands: [push.command],
      branches: push.branches,
      ...strengthOf(push.qualifier, text),
    }
  );
}

function ruleAgainst(action: Ban["action"], bans: readonly Ban[], tokens: Tokens, text: string): Prohibition {
  const { strongest, strength } = strongestOf(bans, text);
  const targets = unique(strongest.flatMap((ban) => ban.targets));
  if (action !== "run") return { kind: "protected-path", paths: targets, access: action, ...strength };
  // "Never `git push`; use `git push -u`" forbids only the bare form.
  const variant = tokens.find(
    ({ literal = "" }) => !targets.includes(literal) && targets.some((command) => literal.startsWith(`${command} `)),
  );
  const bareOnly = strengthOf(variant && { limit: "use", tokens: [variant] }, text);
  return { kind: "forbidden-command", commands: targets, ...weakest(strength, bareOnly) };
}

/** Where one sentence has bans of several strengths, the strongest can be enforced on their own. */
export function strongestOf(bans: readonly Ban[], text: string): { strongest: readonly Ban[]; strength: Strength } {
  const strengthOfBan = (ban: Ban | undefined) => strengthOf(ban?.qualifier, text);
  const tiers = [bans.filter(({ qualifier }) => !qualifier), bans.filter((ban) => isFirm(strengthOfBan(ban)))];
  const strongest = tiers.find(({ length }) => length > 0) ?? bans;
  return { strongest, strength: strengthOfBan(strongest[0]) };
}
