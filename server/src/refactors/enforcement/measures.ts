/** The ways in which a rule can be enforced, as data for the settings and the hooks' lists. */
import { listed, code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import type { Snapshot } from "../../snapshot/snapshot";
import type { HookName } from "../settings/hooks";
import { afterEditItems } from "./after-edit";
import { gapsInDenyRule, guardItems, whyNoDenyRule } from "./forbidden-commands";
import { pathPatterns } from "./path-patterns";
import { isScoped, type Rule } from "./rules-at";

export const MECHANISMS = ["deny", "hook"] as const;
export type Mechanism = (typeof MECHANISMS)[number];

export type Measure = { readonly summary: string; readonly notes: readonly string[] } & (
  { readonly deny: readonly string[] } | { readonly hook: HookName; readonly items: readonly object[] }
);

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
  const denying = (deny: string[], notes: string[] = []): Measure => ({ deny, summary: deny.join(", "), notes });
  switch (rule.kind) {
    case "protected-path": {
      const patterns = rule.paths.flatMap((path) => {
        const found = pathPatterns(path, rule.file, snapshot);
        if (found.length === 0) throw new Refused(`${code(path)} names no file or folder.`);
        return found;
      });
      const deny = patterns.map((pattern) => `${rule.access === "read" ? "Read" : "Edit"}(${pattern})`);
      return {
        deny: denying(deny),
        hook: denying(deny, ["A path needs no hook, so it gets a deny rule, which protects it without a script."]),
      };
    }
    case "after-edit": {
      const items = afterEditItems(rule, snapshot);
      const command = listed(items.map(({ run }) => code(run.join(" "))));
      const notes = [`The hook runs ${command} after each edit that the rule is about, and tells Claude if it fails.`];
      return {
        deny: "A deny rule cannot run a command. Use a hook.",
        hook: { hook: "after-edit", items, summary: `Runs ${command}`, notes },
      };
    }
    case "forbidden-command": {
      const items = guardItems(rule);
      const widening = isScoped(rule, snapshot.loader.folders.launchDir)
        ? [
            `${code(snapshot.label(rule.file.path))} loads only for some files, but the command would be blocked in the whole project.`,
          ]
        : [];
      const obstacle = items.map(whyNoDenyRule).find(Boolean);
      const exceptions = items.flatMap(({ except = [] }) => except.map((command) => code(command)));
      const notes = [widening, exceptions.length > 0 ? `The guard lets ${listed(exceptions)} through.` : []].flat();
      return {
        deny: obstacle
          ? `${obstacle} Use a hook.`
          : denying(
              items.map(({ command }) => `Bash(${command} *)`),
              [...widening, ...items.flatMap(gapsInDenyRule)],
            ),
        hook: {
          hook: "guard",
          items,
          summary: "Reads each command as a shell would, and gives Claude the rule",
          notes,
        },
      };
    }
  }
}
