import { isDeepStrictEqual } from "node:util";
import { only } from "../base/collections";
import { code } from "../base/wording";
import { withPaths } from "../edits/paths-frontmatter";
import { Refused } from "../edits/plan";
import { rulePathsOf } from "../loading/rule-paths";
import type { Answers } from "../protocol";
import { proposeScopeWithinOwnFolder } from "../semantics/scope/own-folder";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { Draft } from "./move/draft";
import { chosenGlobs, globsQuestion } from "./move/globs";
import { originOf, type Origin } from "./move/origin";
import { memoryFileOf } from "./move/source";
import { requireOnDemand, tryLoading } from "./move/trial";
import { asNothing, importsAt, unimportWherever } from "./move/unimport";
import type { Refactor, Target } from "./refactor";

export const scopeRule: Refactor = {
  id: "scope-rule",
  title: "Load this rule only for some files",
  kind: "rewrite",

  availability(target, snapshot) {
    const file = importedRuleAt(target, snapshot) ?? snapshot.memoryFileAt(target.path);
    return file?.kind === "rule" && file.scope !== "managed" && !rulePathsOf(file.document) ? "available" : "hidden";
  },

  questions(target, snapshot, answers) {
    const rule = ruleAt(target, snapshot);
    if (answers.paths !== undefined) chosenGlobs(new Draft(snapshot), rule, answers);
    const { bodyStart, text } = rule.file.document;
    const proposal = proposeScopeWithinOwnFolder(snapshot, rule.file, { start: bodyStart, end: text.length });
    return [globsQuestion(snapshot, rule, proposal)];
  },

  plan(target, snapshot, answers) {
    const draft = new Draft(snapshot);
    givePaths(draft, ruleAt(target, snapshot), answers);
    return draft.plan(this.title);
  },
};

/** Under a CLAUDE.md no `paths` count, so the rule's imports from there go. Throws `Refused`. */
export function givePaths(draft: Draft, rule: Origin, answers: Answers): void {
  const { path, document } = rule.file;
  const globs = chosenGlobs(draft, rule, answers);
  const present = rulePathsOf(document)?.globs.map(({ text }) => text);
  if (!isDeepStrictEqual(globs, present)) draft.write(path, withPaths(document, globs));
  for (const importer of unimportWherever(draft, path, ({ trigger }) => !trigger?.paths, asNothing)) {
    draft.note(
      `${draft.name(importer.path)} no longer imports ${draft.name(path)}, which would load it whatever its \`paths\`.`,
    );
  }
  const after = draft.after();
  tryLoading(draft.before, after, { destinations: [path] });
  requireOnDemand(after, path, rule.folder, true);
}

/** New globs replace any that it has, so those are no limit. */
function ruleAt(target: Target, snapshot: Snapshot): Origin {
  const file = importedRuleAt(target, snapshot) ?? memoryFileOf(target, snapshot);
  if (file.kind !== "rule") {
    throw new Refused(`${code(snapshot.label(file.path))} is not a rule, and only a rule can have \`paths\`.`);
  }
  return { ...originOf(snapshot, file), paths: undefined };
}

/** In a rule the refactor is about that rule, and in any other file about the one that is imported at the cursor. */
function importedRuleAt(target: Target, snapshot: Snapshot): MemoryFile | undefined {
  const live = only(importsAt(target, snapshot));
  const file = live && live.importer.kind !== "rule" ? snapshot.memoryFileAt(live.target) : undefined;
  return file?.kind === "rule" ? file : undefined;
}
