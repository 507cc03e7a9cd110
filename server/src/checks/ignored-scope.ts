import { basename } from "../base/paths";
import { code } from "../base/wording";
import { pathsList } from "../edits/frontmatter-repairs";
import { PlanBuilder } from "../edits/plan-builder";
import { RulePaths } from "../loading/rule-paths";
import { globFoldersOf } from "../semantics/file-faults";
import { foreignScopeOf, idlePathsOf, type ForeignScope } from "../semantics/globs/foreign-scope";
import { isLiveScope } from "../semantics/globs/live-scope";
import { findMisreadGlobs } from "../semantics/globs/misread-globs";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Check, Fix, Warrant } from "./check";

const rule = (keys: string) => `---\n${keys}\n---\nUse the Composition API.\n`;

export const ignoredScope: Check = {
  id: "ignored-scope",
  severity: "warning",
  summary: "A file says which files it is for, with a key that Claude Code ignores.",
  explanation: `\`paths\` is the only key that Claude Code reads, and only in a rule. A rule with \`globs\`, \`applyTo\`, \`path\`, \`Paths\` or
\`alwaysApply: false\` always loads, and \`paths\` in a CLAUDE.md has no effect.

The check keeps quiet on \`alwaysApply: true\` and on a value that matches everything. One fix adds \`paths\` and keeps the key
of another tool, and one replaces it. \`--unsafe-fixes\` applies the first if the globs match files, and name no place that is gone.`,
  example: {
    bad: { ".claude/rules/vue.md": rule('globs: "**/*.vue"') },
    good: { ".claude/rules/vue.md": rule('globs: "**/*.vue"\npaths: "**/*.vue"') },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const [folder] = globFoldersOf(file);
    if (folder === undefined) {
      const isNamed = file.kind === "claude-md" || file.kind === "local" || file.kind === "agents";
      const paths = isNamed && file.entries.length > 0 ? idlePathsOf(file.document) : undefined;
      const message = `Claude Code ignores \`paths\` in ${code(basename(file.path))}. Move the text to a rule in \`.claude/rules/\`, where \`paths\` works.`;
      if (paths) yield { span: paths.key, message };
      return;
    }
    const scope = foreignScopeOf(file.document);
    if (!scope) return;
    const advice = scope.globs.length > 0 ? "Put the globs under `paths`." : "Add `paths`, or make it a skill.";
    const { project } = snapshot;
    // Another tool's `./src/**` would match nothing under `paths`.
    const misread = scope.globs.map((glob) => findMisreadGlobs(project, folder, RulePaths.of([glob]).globs)[0]);
    const globs = scope.globs.map((glob, at) => misread[at]?.rewrite ?? glob);
    const isProven =
      !misread.some((found) => found?.isGuess) && isLiveScope(project, globFoldersOf(file), RulePaths.of(globs));
    yield {
      span: scope.field.key,
      message: `Claude Code always loads this rule: it reads only \`paths\`, not ${code(scope.field.name)}. ${advice}`,
      fixes: fixesFor({ ...scope, globs }, file, isProven ? "declared-scope" : undefined),
    };
  },
};

function fixesFor({ field, globs }: ForeignScope, { path, document }: MemoryFile, warrant?: Warrant): Fix[] {
  const { frontmatter } = document;
  if (globs.length === 0)
    return [{ title: "Choose its paths", refactor: "scope-rule", target: { path, span: field.key } }];
  if (!frontmatter || frontmatter.error) return [];
  // No tool reads these, so there is nothing to keep.
  if (/^paths?$/i.test(field.name) && !frontmatter.fields.has("paths"))
    return [
      {
        title: "Change to paths",
        warrant,
        edit: (plan) => plan.replace(path, field, pathsList(globs)),
      },
    ];
  // Last, since of two equal keys the last one counts.
  return [
    {
      title: "Add paths",
      warrant,
      edit: (plan) => plan.insert(path, frontmatter.yaml.end, `${pathsList(globs)}\n`),
    },
    ...(field.name.includes(".") || frontmatter.fields.has("paths")
      ? []
      : [
          {
            title: `Replace ${field.name} with paths`,
            edit: (plan: PlanBuilder) => plan.replace(path, field, pathsList(globs)),
          },
        ]),
  ];
}
