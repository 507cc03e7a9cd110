/** Reads a statement into what a deny rule or a hook could enforce. */
import { groupBy, unique } from "../base/collections";
import { derived } from "../base/memo";
import { INSTALL_COMMANDS } from "../commands/programs";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import { BAN_LISTS, bansIn, SLOT, type Ban, type BanSegment } from "./bans";
import { tokensWithLiterals } from "./bare-literals";
import { operationsIn, subjectOfConsent } from "./consent";
import { dutyIn, isMomentOf } from "./duties";
import type { Task } from "./duty-parts";
import { endsOpen, isOptional, listedIn } from "./fences";
import type { Moment } from "./moments";
import { NEVER, openingFor, openingOf } from "./openings";
import { has, is, lengthAt, segmentsOf, startsWith } from "./phrases";
import { BANS } from "./polarity";
import { pushBanIn } from "./pushes";
import { ABSOLUTE, hedgeIn, isFirm, strengthInContext, strengthOf, weakest, type Strength } from "./qualifiers";
import { isAsserted } from "./reading";
import { says, sentenceOf, tokensOf, type Sentence } from "./sentence";
import type { Tokens } from "./tokens";

export { isFirm };

export type Enforceable = Strength &
  /** With `branches`, it is a push, and forbidden only to those. */
  (
    | {
        readonly kind: "forbidden-command";
        readonly commands: readonly string[];
        readonly branches?: readonly string[];
      }
    /** The paths are as written: files, folders or globs. They may name nothing. */
    | { readonly kind: "protected-path"; readonly paths: readonly string[]; readonly access: "edit" | "read" }
    /** The user must agree before one of the commands is run, or one of the paths is edited or read. */
    | {
        readonly kind: "ask";
        readonly commands: readonly string[];
        readonly paths: readonly string[];
        readonly access?: "edit" | "read";
      }
    /** The command may be a tool's bare name. With no paths, it is for every file. */
    | { readonly kind: "after-edit"; readonly command: string; readonly paths: readonly string[] }
    /** A task is named in words, as in "run the type check", and has a command only in some project. */
    | {
        readonly kind: "check";
        readonly before: Moment;
        readonly commands: readonly string[];
        readonly tasks: readonly Task[];
      }
  );

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;
const BAN_SIGNS = [...BANS, "no", "avoid", "readOnly", "insteadOf"] as const;
/** These stand for whatever follows a command, so that the ban is on all its uses. */
const ANY_ARGUMENTS = /^<(?:\.{3}|args?|arguments|options|flags|anything|any)>$/;

/** One for each kind of thing that it forbids or demands. */
export const enforceablesOf = derived((statement: Statement): readonly Enforceable[] => {
  if (statement.text.length > MAX_LENGTH) return [];
  const [asks, duties] = [asksOf(statement), dutiesOf(statement)];
  const wanted = [...asks, ...duties].flatMap(subjectsOf);
  const bans = bansOf(statement).filter(
    (ban) => !subjectsOf(ban).some((one) => wanted.includes(one)) && (isFirm(ban) || wanted.length === 0),
  );
  const rules = [...bans, ...asks, ...(asks.length > 0 ? [] : duties)];
  if (rules.length === 0 || !isAsserted(statement)) return [];
  return rules.map((rule) => {
    const around = strengthInContext(statement, (label) =>
      rule.kind === "ask" ? has(label.tokens, "consent") : duties.includes(rule) && isMomentOf(statement, label),
    );
    return { ...rule, ...weakest(strengthAlone(rule), around, strengthOfSlots(rule)) };
  });
});

export const enforceableStatementsIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter((statement) => enforceablesOf(statement).length > 0),
);

/** The commands and the paths that it forbids, asks about or has run. */
export function subjectsOf(rule: Enforceable): readonly string[] {
  if (rule.kind === "after-edit") return [rule.command];
  if (rule.kind === "ask") return [...rule.commands, ...rule.paths];
  return rule.kind === "protected-path" ? rule.paths : rule.commands;
}

const strengthAlone = ({ isAbsolute, qualifier, limit }: Strength): Strength => ({ isAbsolute, qualifier, limit });

/** A hook cannot tell a `<branch>` from any other operand. Only what follows "install" is always a package. */
function strengthOfSlots(rule: Enforceable): Strength {
  const slots = (rule.kind === "after-edit" ? [] : subjectsOf(rule)).flatMap((subject) => {
    const match = SLOT.exec(subject) ?? (rule.kind === "check" ? /(?<= )\[[\w -]+\]|\bpath\/to\b/.exec(subject) : null);
    const words = subject.slice(0, match?.index).split(" ");
    const isAny =
      ANY_ARGUMENTS.test(match?.[0] ?? "") ||
      (words.at(-1) === "" &&
        words[0] !== "git" &&
        INSTALL_COMMANDS.has(words.findLast((word) => /^\w/.test(word)) ?? ""));
    return match && !isAny ? match[0] : [];
  });
  return slots[0] === undefined ? ABSOLUTE : { isAbsolute: false, qualifier: slots[0], limit: "placeholder" };
}

function dutiesOf(statement: Statement): Enforceable[] {
  const duty = dutyIn(statement);
  if (!duty) return [];
  const { occasion, commands, tasks, strength } = duty;
  return occasion.moment === "edit"
    ? [{ kind: "after-edit", command: commands.join(" && "), paths: occasion.paths, ...strength }]
    : [{ kind: "check", before: occasion.moment, commands, tasks, ...strength }];
}

function bansOf(statement: Statement): readonly Enforceable[] {
  const { text, next, block, fence } = statement;
  const sentence = sentenceOf(text);
  const own = has(sentence.tokens, ...BAN_SIGNS) ? bansStatedIn(sentence) : [];
  if (own.length > 0) return own;
  // "`dist/` is generated. Do not edit it."
  if (next?.block === block && statement.codeSpans.length > 0 && refersBack(sentenceOf(next.text)))
    return bansStatedIn(sentenceOf(`${text.replace(/[.。]([*_]*)$/, "$1")}; ${next.text}`)).filter(
      ({ kind }) => kind === "protected-path",
    );
  const lines = fence && endsOpen(text) && openingOf(sentence).length > 0 ? listedIn(fence) : [];
  if (
    lines.length > 0 &&
    !lines.some((line) => isOptional(line) || has(tokensOf(line.comment), "modelTitles", "employing", "prefer"))
  )
    return [
      {
        kind: "forbidden-command",
        commands: lines.map(({ command }) => command),
        ...strengthOf(hedgeIn(sentence.tokens), text),
      },
    ];
  const opening = openingFor(statement);
  return opening.length > 0 ? bansAfter(opening, text) : [];
}

const refersBack = derived(
  ({ tokens }: Sentence): boolean =>
    startsWith(tokens, ...BANS) &&
    has(tokens, "modifying") &&
    !tokens.some(
      ({ kind }, at) =>
        kind === "code" && !tokens.slice(0, at).some(({ word }) => word?.role === "stop" || word?.role === "colon"),
    ),
);

const bansStatedIn = derived(({ text }: Sentence) => bansAfter([], text));

/** `opening` is what a label says before the text. */
function bansAfter(opening: readonly BanSegment[], text: string): Enforceable[] {
  const tokens = tokensWithLiterals(text);
  const said = opening.length > 0 ? `never ${text}` : text;
  const push = pushBanIn(tokensOf(said));
  const rules: Enforceable[] = push
    ? [
        {
          kind: "forbidden-command",
          commands: [push.command],
          branches: push.branches,
          ...strengthOf(push.qualifier, said),
        },
      ]
    : [...groupBy(bansIn([...opening, ...segmentsOf(tokens, BAN_LISTS)]), ({ action }) => action)].map(
        ([action, bans]) => ruleAgainst(action, bans, tokens, text),
      );
  const hedge = strengthOf(hedgeIn(tokens), text);
  return rules.map((rule) => ({ ...rule, ...weakest(hedge, strengthAlone(rule)) }));
}

/** Where one sentence has bans of several strengths, the strongest can be enforced on their own. */
function strongestOf(bans: readonly Ban[], text: string): { targets: string[]; strength: Strength } {
  const rated = bans.map(({ targets, qualifier }) => ({ targets, strength: strengthOf(qualifier, text) }));
  const tiers = [
    rated.filter(({ strength }) => strength.isAbsolute),
    rated.filter(({ strength }) => isFirm(strength)),
    rated,
  ];
  const best = tiers.find(({ length }) => length > 0) ?? [];
  return { targets: unique(best.flatMap(({ targets }) => targets)), strength: best[0]?.strength ?? ABSOLUTE };
}

function ruleAgainst(action: Ban["action"], bans: readonly Ban[], tokens: Tokens, text: string): Enforceable {
  const { targets, strength } = strongestOf(bans, text);
  if (action !== "run") return { kind: "protected-path", paths: targets, access: action, ...strength };
  // "Never `git push`; use `git push -u`" forbids only the bare form.
  const variant = tokens.find(
    ({ literal = "" }) => !targets.includes(literal) && targets.some((command) => literal.startsWith(`${command} `)),
  );
  const bareOnly = strengthOf(variant && { limit: "use", tokens: [variant] }, text);
  return { kind: "forbidden-command", commands: targets, ...weakest(strength, bareOnly) };
}

function asksOf(statement: Statement): Enforceable[] {
  const { text, leadIns, section, block, start, next } = statement;
  const said = says(text, "consent") && openingFor(statement).length > 0 ? `never ${text}` : text;
  const own = consentIn(sentenceOf(said));
  if (own) return asksAbout(own, said);
  // "Never run `git push`. Unless I ask."
  const joined = next?.block === block && startsWith(tokensOf(next.text), "lacking") && `${text} ${next.text}`;
  if (joined) return asksAbout(consentIn(sentenceOf(joined)) ?? [], joined);
  const opening =
    start === block.start &&
    block.parent?.kind === "item" &&
    consentIn(sentenceOf(leadIns[0]?.text ?? section?.title ?? ""));
  if (
    !opening ||
    (has(tokensOf(text), ...BANS, "may", "needless", "employing") && !startsWith(tokensOf(text), "employing"))
  )
    return [];
  const verbs = segmentsOf(opening, BAN_LISTS).filter((part) => !is(part, "stop"));
  return verbs.some((part) => is(part, "other", "literal"))
    ? []
    : asksAbout(
        tokensWithLiterals(text),
        text,
        verbs.filter((part) => !is(part, "padding")),
      );
}

const consentIn = derived(({ text, tokens }: Sentence) =>
  has(tokens, "consent", "askFirst") ? subjectOfConsent(tokensWithLiterals(text)) : undefined,
);

/** What needs consent is read as a ban on it would be. A question costs little, so one about a part of a file is firm. */
function asksAbout(subject: Tokens, text: string, opening: readonly BanSegment[] = []): Enforceable[] {
  const starts = subject.flatMap((_, at) =>
    at === 0 ||
    (["comma", "or", "and"].includes(subject[at - 1]?.word?.role ?? "") &&
      lengthAt(subject, at, ["invoking", "modifying"]) > 0)
      ? at
      : [],
  );
  const bans = starts.flatMap((at) => {
    const segments = segmentsOf(subject.slice(at), BAN_LISTS);
    const read = (verb: readonly BanSegment[]) => bansIn([NEVER, ...verb, ...segments]);
    const stated = read(opening);
    return stated.length > 0 || opening.length > 0 || !is(segments[0], "literal")
      ? stated
      : read([{ kinds: ["modifying"], text: "" }]);
  });
  const firm = bans.map((ban): Ban =>
    ban.qualifier?.limit === "part" ? { ...ban, qualifier: { ...ban.qualifier, limit: "condition" } } : ban,
  );
  const operations = operationsIn(subject);
  const all =
    operations.commands.length > 0
      ? [...firm, { action: "run" as const, targets: operations.commands, qualifier: operations.qualifier }]
      : firm;
  const { targets, strength } = strongestOf(all, text);
  const commands = targets.filter((target) => all.some((ban) => ban.action === "run" && ban.targets.includes(target)));
  const paths = targets.filter((target) => !commands.includes(target));
  const access = all.some(({ action }) => action === "read") ? "read" : "edit";
  return targets.length > 0 ? [{ kind: "ask", commands, paths, access, ...strength }] : [];
}
