/** The hook's item for a ban on code, with what the user must see before it is written. */
import type { CodeRule } from "../../../../../hooks/code/code-rule";
import { below } from "../../../base/project-paths";
import { code } from "../../../base/wording";
import { Refused } from "../../../edits/plan";
import { searchCode, type CodeSearch } from "../../../project/code-search";
import type { Answers } from "../../../protocol";
import type { Snapshot } from "../../../snapshot/snapshot";
import { textAnswer } from "../../refactor";
import { reasonOf } from "../forbidden-commands";
import { refuseSecrets, type Measure } from "../measures";
import type { CodeChoice } from "./choice";
import { codeRuleOf, originFieldsOf, patternsOf, type CodeItem } from "./confirmed";
import { countOf, describeCodeRule, sampleOf, samplesOf } from "./wording";

/** Throws `Refused`. */
export function codeMeasure(
  { file, statement, rule, earlier, others, obstacle }: CodeChoice,
  answers: Answers,
  snapshot: Snapshot,
): Measure {
  if (textAnswer(answers, "mechanism") === "deny")
    throw new Refused("A deny rule cannot see what an edit writes. Use a hook.");
  const warns = textAnswer(answers, "warn") === "yes";
  if (patternsOf(rule).length === 0)
    throw new Refused(
      "Rulelens cannot tell which code this sentence forbids. Name the code or the module.",
      "Use `--code` for a pattern, or `--import` for a module.",
    );
  refuseSecrets(patternsOf(rule), snapshot);
  const reason = reasonOf({ statement, file });
  const item: CodeItem = {
    ...fromLaunchFolder(rule, snapshot),
    reason,
    ...(warns && { warn: true }),
    ...originFieldsOf({ file, statement }, reason, snapshot),
  };
  const [search] = searchCode(snapshot.project, [rule]) as [CodeSearch];
  const notes = [
    warns
      ? []
      : "It also looks at what each turn has changed, so that it sees code which was written through the shell.",
    search.files === 0
      ? "No source file matches these globs today, so check them."
      : `Today the code has ${countOf(search)}.`,
    ...samplesOf(search.breaches).map(sampleOf),
    search.breaches.length > 0 && !warns
      ? "Existing breaches block nothing. Only an edit that adds one to a file is blocked."
      : [],
    search.limit ? `The count may be too low: ${search.limit}.` : [],
    obstacle && !warns ? `${obstacle} A hook that only warns may suit it better.` : [],
    earlier && describeCodeRule(earlier) !== describeCodeRule(rule)
      ? `It replaces the rule against ${describeCodeRule(earlier)}.`
      : [],
    others.map(
      (other) =>
        `The sentence's rule against ${describeCodeRule(other)} stays. If you no longer want it, remove it from ${code(snapshot.label(other.list))}.`,
    ),
  ].flat();
  const summary = `The hook ${warns ? "warns Claude about" : "blocks"} an edit that adds ${describeCodeRule(rule)}`;
  return { hook: "check-code", items: [item], summary, notes };
}

/** A hook knows only the folder that Claude Code starts in. Throws `Refused`. */
function fromLaunchFolder(rule: CodeRule, snapshot: Snapshot): CodeRule {
  const folder = snapshot.inProject(snapshot.loader.folders.launchDir) ?? "";
  const moved = (glob: string) => (glob.startsWith("**") ? glob : below(folder, glob));
  const paths = rule.paths?.map((glob) => {
    const inside = moved(glob);
    if (inside === undefined)
      throw new Refused(`${code(glob)} lies outside ${code(folder)}, where Claude Code starts.`);
    return inside;
  });
  return codeRuleOf({ ...rule, paths, except: rule.except?.flatMap((glob) => moved(glob) ?? []) });
}
