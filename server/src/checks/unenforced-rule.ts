import { derived } from "../base/memo";
import { code, listed } from "../base/wording";
import { occasionOf } from "../prose/duty-parts";
import { enforceablesOf, enforceableStatementsIn, subjectsOf, type Enforceable } from "../prose/enforceable";
import { isExample } from "../prose/heading-context";
import { sentenceOf } from "../prose/sentence";
import { mayBeEnforced } from "../refactors/enforcement/enforcers";
import { projectLaunchEntries } from "../semantics/launch-cost";
import { isWrittenByPeople } from "../snapshot/file-traits";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import type { Check } from "./check";

export const unenforcedRule: Check = {
  id: "unenforced-rule",
  severity: "hint",
  summary: "No deny rule or hook enforces a firm rule about a command or a path.",
  explanation: `Claude Code gives Claude a memory file as context, and does not enforce it. A deny rule or a hook acts on the tool
call itself, and costs no tokens until it does.

The check finds "never run", "never edit", "never read", "never push to", "ask before", "run after each edit" and "run before committing". It keeps quiet on preferences, on rules
with a condition or an exception, on the items of a checklist, which \`rulelens rules\` lists, and where the settings already enforce the rule. The fix adds a deny rule or a hook.`,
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
    const statements = enforceableStatementsIn(document);
    if (statements.length === 0) return;
    // One hook serves every file that has the rule, so the first in the report speaks for the others.
    const others =
      snapshot.inProject(path) === undefined
        ? []
        : projectLaunchEntries(snapshot).filter(({ realPath }) => realPath < path);
    const seen = new Set(others.flatMap((other) => gapsIn(snapshot.documentOf(other))));
    for (const statement of statements) {
      const fresh = firmRulesOf(statement).filter((rule) => !seen.has(gapOf(rule)));
      for (const rule of fresh) seen.add(gapOf(rule));
      const open = fresh.filter((rule) => !mayBeEnforced({ ...rule, statement, file }, snapshot));
      if (open.length === 0) continue;
      yield {
        span: statement,
        message: messageFor(open),
        fixes: [{ title: "Enforce this rule", refactor: "enforce", target: { path, span: statement } }],
      };
    }
  },
};

const firmRulesOf = (statement: Statement): Enforceable[] =>
  enforceablesOf(statement).filter(
    (rule) =>
      rule.isAbsolute &&
      subjectsOf(rule).length > 0 &&
      ((rule.kind !== "after-edit" && rule.kind !== "check") || standsAlone(statement)),
  );

/** A hint on each item of a checklist would be noise, and `rulelens rules` lists those. */
const standsAlone = (statement: Statement): boolean =>
  occasionOf(sentenceOf(statement.text)) !== undefined && !isExample(statement);

/** A path is left out, since it may mean another file from another folder. */
const gapsIn = derived((document: Document) =>
  enforceableStatementsIn(document)
    .flatMap(firmRulesOf)
    .filter(({ kind }) => kind !== "protected-path" && kind !== "ask")
    .map(gapOf),
);

const REMEDIES: Partial<Record<Enforceable["kind"], string>> = {
  "after-edit": "Add a hook.",
  check: "Add a hook.",
  ask: "Add a permission rule.",
};

const MOMENTS = { commit: "a commit", push: "a push", pr: "a pull request", finish: "Claude finishes" };

function messageFor(rules: readonly Enforceable[]): string {
  const remedy = REMEDIES[rules[0]?.kind ?? "forbidden-command"] ?? "Add a deny rule or a hook.";
  return `Nothing in the settings ${listed(rules.map(gapOf), "or")}, so Claude Code does not enforce this rule. ${remedy}`;
}

/** Completes "Nothing in the settings …". */
function gapOf(rule: Enforceable): string {
  if (rule.kind === "after-edit") return `runs ${code(rule.command)} after an edit`;
  if (rule.kind === "check")
    return `runs ${listed(rule.commands.map((command) => code(command)))} before ${MOMENTS[rule.before]}`;
  const named = listed(
    subjectsOf(rule).map((target) => code(target)),
    "or",
  );
  if (rule.kind === "ask") return `asks you about ${named}`;
  if (rule.kind === "forbidden-command")
    return `blocks ${named}${
      rule.branches
        ? ` to ${listed(
            rule.branches.map((branch) => code(branch)),
            "or",
          )}`
        : ""
    }`;
  return `blocks ${rule.access === "edit" ? "an edit to" : "a read of"} ${named}`;
}
