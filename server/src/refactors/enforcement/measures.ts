/** The ways in which a rule can be enforced, as data for the settings and the hooks' lists. */
import { unique } from "../../base/collections";
import { basename } from "../../base/paths";
import { code, listed } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { PatternList } from "../../loading/pattern-list";
import { enforceablesOf } from "../../prose/enforceable";
import { says } from "../../prose/sentence";
import { maskOf } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import { isPath } from "../../syntax/path-spelling";
import type { HookName } from "../settings/hooks";
import { afterEditItems, hookGlobOf } from "./after-edit";
import { gapsInDenyRule, guardItems, reasonOf, whyNoDenyRule, type GuardItem } from "./forbidden-commands";
import { pathPatterns } from "./path-patterns";
import { checkItems } from "./required-checks";
import { isScoped, statementsAround, type Rule } from "./rules-at";

export const MECHANISMS = ["deny", "hook"] as const;
export type Mechanism = (typeof MECHANISMS)[number];

export type Measure = { readonly summary: string; readonly notes: readonly string[] } & (
  { readonly deny: readonly string[] } | { readonly hook: HookName; readonly items: readonly object[] }
);

const CANNOT_RUN = "A deny rule cannot run a command. Use a hook.";

/** The best comes first: a deny rule needs no script, but must leave nothing to warn of. */
export function suitableAmong({ deny, hook }: Record<Mechanism, Measure | string>): [Mechanism, Measure][] {
  const denials: [Mechanism, Measure][] = typeof deny === "string" ? [] : [["deny", deny]];
  if (typeof hook === "string" || !("hook" in hook)) return denials;
  return denials.some(([, { notes }]) => notes.length > 0)
    ? [["hook", hook], ...denials]
    : [...denials, ["hook", hook]];
}

/** For each mechanism, the measure, or why there is none. Throws `Refused` if neither could say the same as the rule. */
export function measuresFor(rule: Rule, snapshot: Snapshot): Record<Mechanism, Measure | string> {
  if (rule.kind !== "protected-path")
    refuseSecrets(rule.kind === "after-edit" ? [rule.command] : rule.commands, snapshot);
  const denying = (deny: string[], notes: string[] = []): Measure => ({
    deny,
    summary: `Denies ${listed(deny.map((rule) => code(rule)))}`,
    notes,
  });
  switch (rule.kind) {
    case "protected-path": {
      const { patterns, allowsNew } = protectionOf(rule, snapshot);
      if (allowsNew) {
        const paths = patterns.map(hookGlobOf);
        const summary = `Blocks edits to the committed files of ${listed(paths.map((glob) => code(glob)))}, and lets new ones be added`;
        return {
          deny: "A deny rule would block the new files too. Use a hook.",
          hook: { hook: "keep-files", items: [{ paths, reason: reasonOf(rule) }], summary, notes: [] },
        };
      }
      const tool = rule.access === "read" ? "Read" : "Edit";
      const deny = patterns.map((pattern) => `${tool}(${pattern})`);
      return {
        deny: denying(deny),
        hook: denying(deny, ["A path needs no hook, so it gets a deny rule, which protects it without a script."]),
      };
    }
    case "ask":
      throw new Refused("Rulelens cannot yet enforce a rule that asks first.");
    case "check": {
      const items = checkItems(rule, snapshot);
      const command = listed(items.map(({ run }) => code(run.join(" "))));
      const [hook, summary] =
        rule.before === "finish"
          ? (["before-stop", `Runs ${command} when Claude would finish, and keeps it working if that fails`] as const)
          : ([
              "before-command",
              `Runs ${command} before each \`git ${rule.before}\`, and blocks that if it fails`,
            ] as const);
      return { deny: CANNOT_RUN, hook: { hook, items, summary, notes: notesOnConditions(rule) } };
    }
    case "after-edit": {
      const items = afterEditItems(rule, snapshot);
      const command = listed(items.map(({ run }) => code(run.join(" "))));
      const summary = `Runs ${command} after each edit that the rule is about, and tells Claude if it fails`;
      return { deny: CANNOT_RUN, hook: { hook: "after-edit", items, summary, notes: notesOnConditions(rule) } };
    }
    case "forbidden-command": {
      const items = guardItems(rule);
      const widening = notesOnWidening(rule, snapshot);
      const obstacle = items.map(whyNoDenyRule).find(Boolean);
      const exceptions = items.flatMap(({ except = [] }) => except.map((command) => code(command)));
      refuseSecrets(
        items.flatMap(({ except = [] }) => except),
        snapshot,
      );
      const notes = [widening, exceptions.length > 0 ? `The guard lets ${listed(exceptions)} through.` : []].flat();
      return {
        deny: obstacle
          ? `${obstacle} Use a hook.`
          : denying(
              items.flatMap(({ command }) => [`Bash(${command} *)`, `PowerShell(${command} *)`]),
              [...widening, ...items.flatMap(gapsInDenyRule)],
            ),
        hook: {
          hook: "guard",
          items,
          summary: `Blocks ${listed(items.map(shownItem))} in its usual spellings, anywhere in a command line, and gives Claude the rule`,
          notes,
        },
      };
    }
  }
}

/** Where a ban would hold in more cases than its rule does. */
function notesOnWidening(rule: Rule<"forbidden-command">, snapshot: Snapshot): string[] {
  const notes: string[] = [];
  if (isScoped(rule, snapshot.loader.folders.launchDir))
    notes.push(
      `${code(snapshot.label(rule.file.path))} loads only for some files, but the command would be blocked in the whole project.`,
    );
  const bans = enforceablesOf(rule.statement).filter(({ kind }) => kind === rule.kind);
  if (bans.length > 0 && !bans.some(({ isAbsolute }) => isAbsolute))
    notes.push("The rule has a condition or an exception, but the command would be blocked every time.");
  return notes;
}

/** A duty whose command the user has typed may say more than was read, such as "if you changed code". */
const notesOnConditions = ({ statement, kind }: Rule): string[] =>
  enforceablesOf(statement).some((read) => read.kind === kind && read.isAbsolute)
    ? []
    : ["The hook runs every time. If the rule has a condition or an exception, the command itself must check for it."];

/** A command must be copied exactly to work, so one with a secret is not copied at all. Throws `Refused`. */
export function refuseSecrets(commands: readonly string[], snapshot: Snapshot): void {
  for (const command of commands) {
    const shown = maskOf(snapshot).over(command);
    if (shown === command) continue;
    throw new Refused(
      `${code(shown)} holds a secret, which would be copied into the settings or a hook's list. Name the command without it, or put it in a script that reads the secret from the environment.`,
    );
  }
}

/** With `allowsNew`, only the files that exist are protected. Throws `Refused`. */
export function protectionOf(rule: Rule<"protected-path">, snapshot: Snapshot) {
  const patterns = rule.paths.flatMap((path) => {
    const found = pathPatterns(path, rule.file, snapshot);
    if (found.length === 0) throw new Refused(`${code(path)} names no file or folder.`);
    return found;
  });
  const isAddedTo = rule.access === "edit" && statementsAround(rule).some(({ text }) => says(text, "novelties"));
  const allowsNew = isAddedTo && patterns.every((pattern) => pattern.includes("*") && !/^(?:~|\/\/)/.test(pattern));
  return { patterns: allowsNew ? patterns : withExceptions(rule, patterns), allowsNew };
}

const shownItem = ({ command, branches, needsOperand }: GuardItem): string =>
  code(needsOperand ? `${command} …` : command) +
  (branches
    ? ` to ${listed(
        branches.map((branch) => code(branch)),
        "or",
      )}`
    : "");

/** "Never read `.env*`. Use `.env.example`." Claude Code takes a file back with `!`, unless its whole folder is denied. */
function withExceptions(rule: Rule<"protected-path">, patterns: readonly string[]): readonly string[] {
  const around = statementsAround(rule);
  const banned = around
    .flatMap(enforceablesOf)
    .flatMap((other) => (other.kind === "protected-path" ? other.paths : []));
  const covers = new PatternList(patterns.map((pattern) => pattern.replace(/(?<=.)\/\*\*$/, "")));
  const recommended = around
    .flatMap(({ codeSpans }) => codeSpans.flatMap(({ value }) => value ?? []))
    .filter((path) => isPath(path) && !banned.includes(path) && covers.indexFor(path.replace(/^\.\//, "")) >= 0);
  if (recommended.length === 0) return patterns;
  // Only rules that are spelt from the same folder take each other back.
  const names = patterns.map((pattern) => /^(?:\/\*\*\/)?([^/]+)$/.exec(pattern)?.[1]);
  if (!names.every((name) => name !== undefined))
    throw new Refused(`A deny rule for this would block ${code(recommended[0] ?? "")} too, which the text asks for.`);
  return [...names, ...unique(recommended).map((path) => `!${basename(path)}`)];
}
