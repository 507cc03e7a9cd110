/** Scripts and pages that a text names from one of the two folders that Claude Code puts in a variable. */
import { allMatches } from "../../base/matches";
import { basename } from "../../base/paths";
import { SKILL_FILE } from "../../loading/skills";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { WrittenPath } from "../../syntax/mentions";

/** A file of another kind may be one that the skill writes. */
const AFTER_VARIABLE = /\$\{?CLAUDE_(SKILL|PROJECT)_DIR\}?"?(\/[\w./-]+\.(?:sh|py|rb|[cm]?[jt]s|md))\b/g;

/** They may stand in the frontmatter too. One from the skill's folder is like a link, since it works only from there. */
export const variablePathsIn = ({ path: holder, document }: MemoryFile): WrittenPath[] =>
  allMatches(AFTER_VARIABLE, document.text).flatMap(({ 0: written, 1: folder, 2: path = "", index }): WrittenPath[] => {
    const end = index + written.length;
    if (folder === "PROJECT") return [{ start: end - path.length, end, path, form: "script" }];
    return basename(holder) === SKILL_FILE
      ? [{ start: end - path.length + 1, end, path: path.slice(1), form: "link" }]
      : [];
  });
