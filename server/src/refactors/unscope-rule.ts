import { code, listed } from "../base/wording";
import { withPaths } from "../edits/paths-frontmatter";
import { Refused } from "../edits/plan";
import { rulePathsOf } from "../loading/rule-paths";
import { Draft } from "./move/draft";
import { originOf } from "./move/origin";
import { memoryFileOf } from "./move/source";
import { tryLoading } from "./move/trial";
import type { Refactor } from "./refactor";

export const unscopeRule: Refactor = {
  id: "unscope-rule",
  title: "Load this rule for all files",
  kind: "rewrite",

  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file?.kind === "rule" && file.scope !== "managed" && rulePathsOf(file.document) ? "available" : "hidden";
  },

  questions: () => [],

  plan(target, snapshot) {
    const draft = new Draft(snapshot);
    const { file, folder } = originOf(snapshot, memoryFileOf(target, snapshot));
    const paths = file.kind === "rule" ? rulePathsOf(file.document) : undefined;
    if (!paths) throw new Refused(`${draft.name(file.path)} is not a path-scoped rule.`);
    draft.write(file.path, withPaths(file.document, []));
    const after = draft.after();
    tryLoading(snapshot, after, { destinations: [file.path] });
    const when = after.memoryFileAt(file.path)?.entries[0]?.trigger ? `for all of ${draft.name(folder)}` : "at launch";
    draft.note(`The rule loads ${when}, and not only for ${listed(paths.globs.map(({ text }) => code(text)))}.`);
    return draft.plan(this.title);
  },
};
