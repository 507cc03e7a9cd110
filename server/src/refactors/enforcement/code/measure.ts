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
      "The sentence spells no code. Say which is forbidden, with a pattern (`--code`) or a module (`--import`).",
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
    search.files === 0
      ? "No source file is in this scope today, so check its globs."
      : `Today the code has ${countOf(search)}.`,
    ...samplesOf(search.breaches).map(sampleOf),
    search.breaches.length > 0 && !warns ? "These never block. Only an edit that adds to a file's count does." : [],
    search.limit ? `The search has reached a limit: ${search.limit}.` : [],
    obstacle && !warns ? `${obstacle} A hook that only warns (\`--warn\`) may suit it better.` : [],
    earlier && describeCodeRule(earlier) !== describeCodeRule(rule)
      ? `It replaces the rule against ${describeCodeRule(earlier)}.`
      : [],
    others.map(
      (other) =>
        `The sentence's rule against ${describeCodeRule(other)} stays. To drop it, remove it from ${code(snapshot.label(other.list))}.`,
    ),
  ].flat();
  const summary = `${warns ? "Tells Claude of" : "Blocks"} an edit that adds ${describeCodeRule(rule)}`;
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
