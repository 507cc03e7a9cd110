/** The ways in which a rule can be enforced, as data for the settings and the hooks' lists. */
import { unique } from "../../base/collections";
import { basename } from "../../base/paths";
import { code, listed } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { PatternList } from "../../loading/pattern-list";
import { isPlainlyCommand } from "../../prose/bare-literals";
import { enforceablesOf } from "../../prose/enforceable";
import { COMMANDS_OF_MOMENTS } from "../../prose/moments";
import { says } from "../../prose/sentence";
import { maskOf } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import { isPath } from "../../syntax/path-spelling";
import type { Statement } from "../../syntax/statements";
import type { HookName } from "../settings/hooks";
import { afterEditItems, hookGlobOf } from "./after-edit";
import {
  gapsInDenyRule,
  guardItems,
  reasonOf,
  whyNoDenyRule,
  withoutPlaceholders,
  type GuardItem,
} from "./forbidden-commands";
import { obstacleOfLimit } from "./limits";
import { patternsOfPaths, samplePathOf } from "./path-patterns";
import { spelledOut } from "./project-tasks";
import { checkItems } from "./required-checks";
import { isScoped, statementsAround, type Rule } from "./rules-at";

export const MECHANISMS = ["deny", "hook"] as const;
export type Mechanism = (typeof MECHANISMS)[number];

export type Measure = { readonly summary: string; readonly notes: readonly string[] } & (
  | { readonly list: "deny" | "ask"; readonly permissions: readonly string[] }
  | { readonly hook: HookName; readonly items: readonly object[] }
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
    list: "deny",
    permissions: deny,
    summary: summaryOf("deny", deny),
    notes,
  });
  switch (rule.kind) {
    case "protected-path": {
      const { patterns, allowsNew } = protectionOf(rule, snapshot);
      if (allowsNew) {
        const paths = patterns.map(hookGlobOf);
        const summary = `The hook blocks edits to committed files in ${listed(paths.map((glob) => code(glob)))}, and allows new files`;
        return {
          deny: "A deny rule would block the new files too. Use a hook.",
          hook: { hook: "keep-files", items: [{ paths, reason: reasonOf(rule) }], summary, notes: [] },
        };
      }
      const deny = forFiles(patterns, rule);
      return {
        deny: denying(deny),
        hook: denying(deny, ["A deny rule is enough to protect a path, so no hook is added."]),
      };
    }
    case "ask": {
      const commands = commandsToAskAbout(rule, snapshot);
      const odd = commands.map((command) => whyNoDenyRule({ command, reason: "" }) && command).find(Boolean);
      if (odd) throw new Refused(`A permission rule cannot match ${code(odd)} as a shell reads it.`);
      const permissions = [...commands.flatMap(forShells), ...forFiles(patternsOfPaths(rule, snapshot), rule)];
      const notes = [
        "Claude Code asks even if you have just told Claude to do it. In print mode (`claude -p`) nobody can answer, so it refuses.",
        ...commands
          .filter((command) => / -/.test(command))
          .map((command) => `It does not ask about ${code(command)} with its arguments in another order or spelling.`),
        ...(commands.length > 0 ? notesOnWidening(rule, snapshot) : []),
      ];
      const measure: Measure = { list: "ask", permissions, summary: summaryOf("ask", permissions), notes };
      return { deny: measure, hook: measure };
    }
    case "check": {
      const items = checkItems(rule, snapshot);
      const command = listed(items.map(({ run }) => code(run.join(" "))));
      const [hook, summary] =
        rule.before === "finish"
          ? ([
              "before-stop",
              `The hook runs ${command} before Claude finishes, and keeps Claude working if that fails`,
            ] as const)
          : ([
              "before-command",
              `The hook runs ${command} before each ${code(COMMANDS_OF_MOMENTS[rule.before])}, and blocks that if the check fails`,
            ] as const);
      return { deny: CANNOT_RUN, hook: { hook, items, summary, notes: [] } };
    }
    case "after-edit": {
      const items = afterEditItems(rule, snapshot);
      const command = listed(items.map(({ run }) => code(run.join(" "))));
      const { paths = [], folder } = items[0] ?? {};
      const edited =
        paths.length > 0
          ? listed(
              paths.map((glob) => code(glob)),
              "or",
            )
          : `any file${folder ? ` in ${code(folder)}` : ""}`;
      const summary = `The hook runs ${command} after each edit of ${edited}, and tells Claude if it fails`;
      return { deny: CANNOT_RUN, hook: { hook: "after-edit", items, summary, notes: [] } };
    }
    case "forbidden-command": {
      const items = guardItems({
        ...rule,
        commands: rule.commands.map((command) => spelledOut(command, rule.file.folder, snapshot)),
      });
      const widening = notesOnWidening(rule, snapshot);
      const obstacle = items.map(whyNoDenyRule).find(Boolean);
      const exceptions = items.flatMap(({ except = [] }) => except.map((command) => code(command)));
      refuseSecrets(
        items.flatMap(({ except = [] }) => except),
        snapshot,
      );
      const notes = [widening, exceptions.length > 0 ? `The hook still allows ${listed(exceptions)}.` : []].flat();
      return {
        deny: obstacle
          ? `${obstacle} Use a hook.`
          : denying(
              items.flatMap(({ command }) => forShells(command)),
              [...widening, ...items.flatMap(gapsInDenyRule)],
            ),
        hook: {
          hook: "guard",
          items,
          summary: `The hook blocks ${listed(items.map(shownItem))} in the usual spellings, and shows Claude the rule`,
          notes,
        },
      };
    }
  }
}

export const summaryOf = (list: "deny" | "ask", permissions: readonly string[]): string =>
  `Claude Code will ${list === "deny" ? "deny" : "ask you before"} ${listed(permissions.map((permission) => code(permission)))}`;

const forShells = (command: string): string[] => [`Bash(${command} *)`, `PowerShell(${command} *)`];

const forFiles = (patterns: readonly string[], { access }: Rule<"protected-path" | "ask">): string[] =>
  patterns.map((pattern) => `${access === "read" ? "Read" : "Edit"}(${pattern})`);

/** A permission rule goes by spelling, and pnpm, Yarn and Bun take a script's name with or without `run`. */
const commandsToAskAbout = ({ commands, file }: Rule<"ask">, snapshot: Snapshot): string[] =>
  unique(
    commands.flatMap((written) => {
      const command = spelledOut(withoutPlaceholders(written), file.folder, snapshot);
      return command === written ? command : [command, command.replace(/(?<=^(?:pnpm|yarn|bun)) run /, " ")];
    }),
  );

/** Where a measure would hold in more places than its rule does. */
const notesOnWidening = (rule: Rule, snapshot: Snapshot): string[] =>
  isScoped(rule, snapshot.loader.folders.launchDir)
    ? [
        `${code(snapshot.label(rule.file.path))} loads only for some files, but this applies to the command in the whole project.`,
      ]
    : [];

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
  const patterns = patternsOfPaths(rule, snapshot);
  // A sentence that names another file, as "add a new field to `schema.graphql`" does, adds nothing to this folder.
  const addsFiles = ({ text, codeSpans }: Statement) =>
    says(text, "novelties") &&
    (text === rule.statement.text ||
      !codeSpans.some(({ value = "" }) => isPath(value) && !isPlainlyCommand(value) && !rule.paths.includes(value)));
  const isAddedTo = rule.access === "edit" && statementsAround(rule).some(addsFiles);
  // The hook keeps only committed files, and a folder that git ignores has none.
  const isCommitted = (pattern: string) =>
    pattern.includes("*") &&
    !/^(?:~|\/\/)/.test(pattern) &&
    !snapshot.project.gitIgnore.ignores(samplePathOf(pattern, snapshot));
  const allowsNew = isAddedTo && patterns.every(isCommitted);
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
    .flatMap((other) => (other.kind === "protected-path" ? other.paths : []))
    .concat(rule.paths);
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

/** Why Enforce would refuse the rule as it stands. */
export function obstacleTo(rule: Rule, snapshot: Snapshot): string | undefined {
  if (!rule.isAbsolute) return obstacleOfLimit(rule);
  try {
    measuresFor(rule, snapshot);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error.message;
    throw error;
  }
}
