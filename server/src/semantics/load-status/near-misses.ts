/** Files that are no memory files, and that a user may well take for one. */
import { unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, dirname, extname, join } from "../../base/paths";
import { code } from "../../base/wording";
import { importTarget } from "../../loading/import-target";
import { MEMORY_INDEX } from "../../loading/locations";
import { otherToolOf, otherToolsRulesOf } from "../../project/other-tools";
import { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import type { Cause, Explanation } from "./reasons";

const BESIDE_MEMORY = /(?:^|\/)(?:\.claude|rules)\/.*\.(?:mdc?|txt)$|(?:^|\/)\.?(?:claude|agents?|memory)[^/]*\.md$/i;
const MAX_FILES = 2000;

/** The other files in which a rule's text may be. */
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
  if (/\/\.claude\/skills\/[^/]+\/./.test(path))
    return { detail: "It is a supporting file of a skill. Claude reads it only if the skill leads it there." };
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
      detail: `Claude Code loads \`MEMORY.md\` only from the folder of auto memory.${own ?? ""}`,
      remedy: "Put its lines there, or in a `CLAUDE.md`.",
    };
  }
  if (!/^\.(?:md[xc]?|markdown|txt|rst)$/i.test(extname(path))) {
    const detail = `It is not a memory file, so Claude sees it only when it opens it. \`rulelens context ${view.label(path)}\` shows what loads for it.`;
    return { detail };
  }
  return {
    detail: "Claude Code does not look for it from the folder where it starts, and no memory file imports it.",
    remedy: "Import it from a `CLAUDE.md`, or move it to `.claude/rules`.",
  };
}
