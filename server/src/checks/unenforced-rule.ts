import { code, listed } from "../base/wording";
import { isSpecimen } from "../prose/advice/specimens";
import { enforceableOf, type Enforceable } from "../prose/enforceable";
import { isWrittenByPeople } from "../reach/file-traits";
import { isEnforced } from "../refactors/enforcement/is-enforced";
import type { Check } from "./check";

export const unenforcedRule: Check = {
  id: "unenforced-rule",
  severity: "hint",
  summary: "An absolute rule about a command or a path is backed by no deny rule or hook.",
  explanation: `Claude Code sends a memory file as context, and does not enforce it. A deny rule or a hook acts on the tool
call itself, and costs no tokens until it does.

The check finds "never run", "never edit", "never read" and "run after each edit". It keeps quiet on preferences, on rules
with a condition or an exception, and where the settings already enforce the rule. The fix adds a deny rule or a hook.`,
  example: {
    bad: { "CLAUDE.md": "- Never run `terraform destroy`.\n" },
    good: {
      "CLAUDE.md": "- Never run `terraform destroy`.\n",
      ".claude/settings.json": '{ "permissions": { "deny": ["Bash(terraform destroy *)"] } }\n',
    },
  },

  *inFile(file, snapshot) {
    if (!isWrittenByPeople(file) || file.entries.length === 0) return;
    const { path, document } = file;
    const seen = new Set<string>();
    for (const statement of document.statements()) {
      const rule = enforceableOf(statement);
      if (!rule?.isAbsolute || (rule.kind === "after-edit" && isSpecimen(statement))) continue;
      const message = messageFor(rule);
      if (seen.has(message)) continue;
      seen.add(message);
      if (isEnforced(rule, file, snapshot)) continue;
      yield {
        span: statement,
        message,
        fixes: [{ title: "Enforce this rule", refactor: "enforce", target: { path, span: statement } }],
      };
    }
  },
};

function messageFor(rule: Enforceable): string {
  const opening = "Claude Code sends this rule as text, and nothing in the settings";
  if (rule.kind === "after-edit") return `${opening} runs ${code(rule.command)} after an edit. Add a hook that does.`;
  const named = (targets: readonly string[]) =>
    listed(
      targets.map((target) => code(target)),
      "or",
    );
  const blocked =
    rule.kind === "forbidden-command"
      ? named(rule.commands)
      : `${rule.access === "edit" ? "an edit to" : "a read of"} ${named(rule.paths)}`;
  return `${opening} blocks ${blocked}. Add a deny rule or a hook.`;
}
