/** Files that are no memory files, and that a user may well take for one. */
import { unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, dirname, extname, join } from "../../base/paths";
import { code } from "../../base/wording";
import { importTarget } from "../../loading/import-target";
import { MEMORY_INDEX } from "../../loading/locations";
import { SKILL_FILE } from "../../loading/skills";
import { otherToolOf, otherToolsRulesOf } from "../../project/other-tools";
import { listedAgentsOf, listedSkillsOf } from "../../snapshot/skills";
import { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import type { Cause, Explanation } from "./reasons";

const BESIDE_MEMORY = /(?:^|\/)(?:\.claude|rules)\/.*\.(?:mdc?|txt)$|(?:^|\/)\.?(?:claude|agents?|memory)[^/]*\.md$/i;
const MAX_FILES = 2000;

/** Where else a rule's text may stand. */
export const nearMissesIn = derived((view: Snapshot): readonly string[] => {
  const { index, root } = view;
  const listed = [
    ...otherToolsRulesOf(index),
    ...index.files.filter((file) => BESIDE_MEMORY.test(file)).slice(0, MAX_FILES),
  ];
  return unique([
    ...brokenImportsOf(view).keys(),
    ...listed.map((file) => realPathToBe(view.workspace, join(root, file))),
  ]);
});

/** By the file that it may mean, an import that leads nowhere or that Claude Code does not see. */
const brokenImportsOf = derived((view: Snapshot): ReadonlyMap<string, Cause> => {
  const found = new Map<string, Cause>();
  for (const { path, document } of view.memoryFiles()) {
    for (const { 0: written, 1: name = "", index: start } of document.text.matchAll(
      /@(?:[^\s@`]*[\\/])?([^\s@`\\/]+?\.\w+)\b/g,
    )) {
      const isLive = document
        .imports()
        .some(
          (other) =>
            other.start === start && view.workspace.kindOf(importTarget(view.workspace.platform, path, other.path)),
        );
      for (const file of isLive ? [] : view.index.filesNamed(name))
        found.set(join(view.root, file), { path, span: { start, end: start + written.length } });
    }
  }
  return found;
});

/** For a file that Claude Code does not look for, and that nothing imports. */
export function explainOther(view: Snapshot, path: string): Omit<Explanation, "reason"> {
  const [tool, cause] = [otherToolOf(path), brokenImportsOf(view).get(path)];
  if (cause) {
    const importer = code(view.label(cause.path));
    return {
      detail: `${importer} seems to import it, but that import does not work.`,
      remedy: `Fix the import in ${importer}.`,
      cause,
    };
  }
  if (tool) {
    const rule = `.claude/rules/${basename(path).replace(/^\.|(?:\.instructions)?\.mdc?$/g, "")}.md`;
    return {
      detail: `It is a rule for ${tool}, and Claude Code reads none of those.`,
      remedy: `Copy it to ${code(rule)}, with any globs under \`paths\`.`,
    };
  }
  const listed = [...listedSkillsOf(view.base), ...listedAgentsOf(view.base)].find(
    (entry) => view.workspace.realPath(entry.path) === path,
  );
  if (listed || basename(path) === SKILL_FILE) {
    const kind = listed?.kind === "agent" ? "subagent" : (listed?.kind ?? "skill");
    const known =
      listed?.text === undefined ? "Claude is not told of it at launch" : "Only its description loads at launch";
    return { detail: `It is a ${kind}, and no memory file. ${known}, and its text comes when it is used.` };
  }
  if (basename(dirname(path)) === "memory" && basename(dirname(dirname(dirname(path)))) === "projects") {
    return {
      detail: "It is the auto memory of another folder. Each repository, or folder outside one, has its own.",
      remedy: "Start Claude Code in that folder, or copy what you need into this project's `MEMORY.md`.",
    };
  }
  if (basename(path) === MEMORY_INDEX) {
    const own =
      view.loader.autoMemory &&
      ` This project's is ${code(view.label(join(view.loader.autoMemory.folder, MEMORY_INDEX)))}.`;
    return {
      detail: `Only the \`MEMORY.md\` of the auto memory's folder loads.${own ?? ""}`,
      remedy: "Put its lines there, or in a `CLAUDE.md`.",
    };
  }
  if (!/^\.(?:md[xc]?|markdown|txt|rst)$/i.test(extname(path))) {
    const detail = `It is no memory file: Claude sees it when it opens it. \`rulelens context ${view.label(path)}\` shows what loads for it.`;
    return { detail };
  }
  return {
    detail: "Claude Code does not look for it from this launch folder, and no memory file imports it.",
    remedy: "Import it from a `CLAUDE.md`, or move it to `.claude/rules`.",
  };
}
