/** What a sentence means once the user has said what kind of rule it is. */
import { only, unique } from "../../base/collections";
import type { Span } from "../../base/span";
import { Refused } from "../../edits/plan";
import { isPlainlyCommand } from "../../prose/bare-literals";
import { isFirm } from "../../prose/enforceable";
import type { Moment } from "../../prose/moments";
import type { Answers } from "../../protocol";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { isPath } from "../../syntax/path-spelling";
import type { Statement } from "../../syntax/statements";
import { hookGlobOf } from "./after-edit";
import { pathPatterns } from "./path-patterns";
import { rulesAt, sentenceAtCursor, type Rule } from "./rules-at";
import { banOn } from "./typed-commands";

export const KINDS = ["ban", "ask", "before-commit", "before-push", "before-pr", "before-stop", "after-edit"] as const;
export type Kind = (typeof KINDS)[number];

/** What the user has typed. The globs start from the root. */
export interface Subjects {
  readonly commands: readonly string[];
  readonly globs: readonly string[];
}

const KINDS_OF_MOMENTS = {
  commit: "before-commit",
  push: "before-push",
  pr: "before-pr",
  finish: "before-stop",
} as const satisfies Record<Moment, Kind>;

export function kindOf(rule: Rule): Kind {
  if (rule.kind === "check") return KINDS_OF_MOMENTS[rule.before];
  return rule.kind === "ask" || rule.kind === "after-edit" ? rule.kind : "ban";
}

/** The fewest with which Enforce, on its line, means this rule alone and takes it in spite of its qualifier. */
export function answersFor(rule: Rule, snapshot: Snapshot): Answers {
  const { file, statement } = rule;
  const onLine = rulesAt(file, file.document.lines().wholeLines(statement));
  const others = onLine.filter((other) => other.statement !== statement || other.kind !== rule.kind);
  if (rule.isAbsolute && others.length === 0) return {};
  const { commands } = sourceOf(rule);
  const as = kindOf(rule);
  if (!others.some((other) => kindOf(other) === as)) return { as };
  if (commands.length > 0) return { as, commands: [...commands] };
  const patterns = sourceOf(rule).paths.flatMap((path) => pathPatterns(path, file, snapshot));
  const isInProject = patterns.length > 0 && !patterns.some((pattern) => /^(?:\/\/|~)/.test(pattern));
  return isInProject ? { as, paths: patterns.map(hookGlobOf) } : { as };
}

/** Whether it holds Claude back. The other kinds have something run. */
export const restrains = (kind: Kind): boolean => kind === "ban" || kind === "ask";

/**
 * The user has decided, so each is absolute, and keeps its qualifier only for a note. None if neither the sentence nor
 * the user names what the rule is about. Throws `Refused`.
 */
export function rulesAs(kind: Kind, file: MemoryFile, span: Span, typed: Subjects): Rule[] {
  if (typed.globs.length > 0 && !restrains(kind) && kind !== "after-edit")
    throw new Refused(
      "A check runs for the whole project, so it cannot be limited to some files.",
      "Leave out `--paths`.",
    );
  const isOfKind = (rule: Rule) => kindOf(rule) === kind;
  const atCursor = rulesAt(file, span);
  const onLine = span.start === span.end ? rulesAt(file, file.document.lines().wholeLines(span)) : [];
  const all = !atCursor.some(isOfKind) && onLine.some(isOfKind) ? onLine.filter(isOfKind) : atCursor;
  // A ban never turns into a duty by this word alone, nor a duty into a ban.
  const akin = all.filter((rule) => restrains(kindOf(rule)) === restrains(kind));
  const alike = akin.filter(isOfKind);
  const isSection = unique(all.map(({ statement }) => statement)).length > 1;
  const named = alike.filter((rule) => sourceOf(rule).commands.some((command) => typed.commands.includes(command)));
  // Of several sentences, those with a condition are meant only if no other is of this kind.
  const tiers = isSection ? [named, alike.filter(({ isAbsolute }) => isAbsolute), alike.filter(isFirm)] : [alike, akin];
  const read = tiers.find(({ length }) => length > 0) ?? [];
  const statement = read[0]?.statement ?? sentenceAtCursor(file, span);
  if (!statement) return [];

  const { qualifier, limit } = read[0] ?? {};
  const base = { statement, file, qualifier, limit, isAbsolute: true };
  if (restrains(kind) && typed.commands.length + typed.globs.length > 0) {
    const ban = kind === "ban" && typed.commands.length > 0 && banOn(file, span, typed.commands);
    const { globs, commands } = typed;
    const access = read.some((rule) => "access" in rule && rule.access === "read") ? "read" : "edit";
    const ofPaths = { ...base, paths: globs, isTyped: true, access } as const;
    if (kind === "ask") return [{ ...ofPaths, kind, commands }];
    return [ban || [], globs.length > 0 ? { ...ofPaths, kind: "protected-path" as const } : []].flat();
  }
  const sources: Source[] =
    typed.commands.length > 0
      ? [{ ...base, commands: typed.commands, paths: read.flatMap((rule) => sourceOf(rule).paths) }]
      : read.length > 0
        ? read.map(sourceOf)
        : all.length === 0
          ? [{ ...base, ...spelledIn(statement, kind) }]
          : [];
  return sources.flatMap((source) => converted(source, kind)).map((rule) => narrowed(rule, typed.globs));
}

/** A rule without its kind. */
type Source = Pick<Rule, "statement" | "file" | "qualifier" | "limit"> &
  Partial<Pick<Rule<"check">, "tasks"> & Pick<Rule<"forbidden-command">, "branches"> & Pick<Rule<"ask">, "access">> &
  Pick<Rule<"ask">, "commands" | "paths">;

const sourceOf = (rule: Rule): Source => ({
  paths: [],
  ...rule,
  commands: rule.kind === "after-edit" ? [rule.command] : "commands" in rule ? rule.commands : [],
});

function converted({ commands, paths, tasks = [], branches, access = "edit", ...source }: Source, kind: Kind): Rule[] {
  const { statement, file, qualifier, limit } = source;
  const base = { statement, file, qualifier, limit, isAbsolute: true };
  const before = (Object.keys(KINDS_OF_MOMENTS) as Moment[]).find((moment) => KINDS_OF_MOMENTS[moment] === kind);
  if (before) return commands.length + tasks.length > 0 ? [{ ...base, kind: "check", before, commands, tasks }] : [];
  if (kind === "after-edit")
    return commands.length > 0 ? [{ ...base, kind, command: commands.join(" && "), paths }] : [];
  if (kind === "ask") return commands.length + paths.length > 0 ? [{ ...base, kind, commands, paths, access }] : [];
  return [
    ...(commands.length > 0 ? [{ ...base, kind: "forbidden-command" as const, commands, branches }] : []),
    ...(paths.length > 0 ? [{ ...base, kind: "protected-path" as const, paths, access }] : []),
  ];
}

/** The globs take the place of the words that say which edits are meant. */
export const narrowed = (rule: Rule, globs: readonly string[]): Rule =>
  rule.kind === "after-edit" && globs.length > 0
    ? { ...rule, paths: globs, isTyped: true, isAbsolute: true, qualifier: undefined }
    : rule;

/** Of a sentence that is not read. Where it spells several things, one of them may be what to use instead of a banned one. */
function spelledIn({ codeSpans }: Statement, kind: Kind): Pick<Source, "commands" | "paths"> {
  const spelled = unique(codeSpans.flatMap(({ value }) => value ?? []));
  if (!restrains(kind)) return { commands: spelled.filter(isPlainlyCommand), paths: [] };
  const sole = only(spelled);
  const commands = sole !== undefined && isPlainlyCommand(sole) ? [sole] : [];
  return { commands, paths: sole !== undefined && commands.length === 0 && isPath(sole) ? [sole] : [] };
}
