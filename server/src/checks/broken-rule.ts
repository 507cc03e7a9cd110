import {
  addedBreaches,
  breachesIn,
  covers,
  isCodeRule,
  type Breach,
  type CodeRule,
} from "../../../hooks/code/code-rule";
import { LineIndex } from "../base/line-index";
import { join } from "../base/paths";
import { FILE_START, type Span } from "../base/span";
import { code, listed, shortened } from "../base/wording";
import { strictJsonOf, valueAt } from "../loading/settings";
import { isInView } from "../project/project";
import { confirmedCodeRules, patternsOf, type ConfirmedCodeRule } from "../refactors/enforcement/code/confirmed";
import { PLACE_NAMES, settingsPlaceOf } from "../refactors/settings/places";
import type { Snapshot } from "../snapshot/snapshot";
import { masked } from "../syntax/hazards/mask";
import type { EditedFile } from "../workspace/change";
import type { Check } from "./check";

const MAX_QUOTED = 300;

const unchanged = {
  "CLAUDE.md": "Never use `console.log`.\n",
  ".claude/hooks/rulelens/check-code.json":
    '{ "version": 1, "rules": [{ "code": ["console.log"], "reason": "Never use `console.log`." }] }\n',
};

export const brokenRule: Check = {
  id: "broken-rule",
  severity: "warning",
  summary: "A change adds code that an enforced rule forbids.",
  explanation: `The hook stops Claude from breaking a rule about code, and this check catches everyone else. It runs only with \`--since\` or
\`--staged\`, and only for the rules that Enforce has written to \`check-code.json\`.

It counts as the hook does: a file has findings only if it breaks the rule more often than it did. So code that already broke the rule is not
reported, even if its file is renamed. Comments, strings, vendored and generated files, and lines with a linter's suppression are left out.

Change the code, or narrow the rule's \`paths\` and \`except\` in that list. Give the check the severity \`error\` to have it fail a commit.`,
  example: {
    before: { ...unchanged, "src/cart.ts": "export const total = 0;\n" },
    bad: { ...unchanged, "src/cart.ts": "export const total = 0;\nconsole.log(total);\n" },
    good: { ...unchanged, "src/cart.ts": "export const total = 0;\nlogger.info(total);\n" },
  },

  async *inChange(snapshot, editedFiles) {
    for (const path of brokenListsOf(snapshot)) {
      const message =
        "Some or all of the rules in this file cannot be read. It must be JSON with an array `rules`, whose patterns and globs are arrays of strings.";
      yield { path, span: FILE_START, message };
    }
    const rules = confirmedCodeRules(snapshot).filter(({ list }) => isInView(snapshot.project, list));
    if (rules.length === 0) return;
    for (const edited of editedFiles((file) => rules.some((rule) => covers(rule, file)))) {
      const [path, lines] = [join(snapshot.root, edited.file), new LineIndex(edited.text)];
      for (const rule of rules)
        for (const { line } of await breachesBrought(rule, edited))
          yield { path, span: codeOnLine(lines, line - 1), message: messageFor(rule) };
    }
  },
};

/** Such a list loses rules, and silence would pass for a change that breaks none. */
const brokenListsOf = (snapshot: Snapshot): string[] =>
  PLACE_NAMES.map((name) => join(settingsPlaceOf(snapshot, name).hooksFolder, "check-code.json")).filter((list) => {
    const file = isInView(snapshot.project, list) ? snapshot.workspace.read(list) : undefined;
    if (!file || !("text" in file)) return false;
    const items = valueAt(strictJsonOf(file), ["rules"]);
    return !Array.isArray(items) || !items.every(isCodeRule);
  });

/** A merge brings only what none of its parents has. */
async function breachesBrought(rule: CodeRule, { file, text, formerTexts }: EditedFile): Promise<Breach[]> {
  let brought = breachesIn(rule, file, text);
  for (const former of brought.length > 0 ? await formerTexts() : []) {
    const added = new Set(addedBreaches(rule, file, former, text).map(({ line }) => line));
    brought = brought.filter(({ line }) => added.has(line));
  }
  return brought;
}

function codeOnLine(lines: LineIndex, line: number): Span {
  const [{ start, end }, text] = [lines.spanOf(line), lines.textOf(line)];
  return { start: end - text.trimStart().length, end: start + text.trimEnd().length };
}

function messageFor(rule: ConfirmedCodeRule): string {
  const sentence = rule.sentence ?? rule.reason;
  const which = sentence
    ? `the rule “${shortened(masked(sentence), MAX_QUOTED)}”`
    : `the rule against ${listed(patternsOf(rule).map((pattern) => code(pattern)))}`;
  return `This line breaks ${which}${/[.!。！]”$/.test(which) ? "" : "."} Change the code, or narrow the rule in \`check-code.json\`.`;
}
