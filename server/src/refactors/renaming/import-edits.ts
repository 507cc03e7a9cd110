import { dirname, isAbsolute, isInside, relative } from "../../base/paths";
import type { TextEdit } from "../../edits/plan";
import { importTarget } from "../../loading/import-target";
import type { Document } from "../../syntax/document";
import { spellImport } from "../../syntax/imports";
import type { Renaming } from "./renaming";

/** Keeps each import of a file on its target, whichever of the two moves. */
export function importEdits(path: string, document: Document, renaming: Renaming): TextEdit[] {
  const { workspace, gitIgnore } = renaming.snapshot.project;
  const { platform } = workspace;
  const importer = renaming.after(path);
  return document.imports().flatMap(({ path: written, start, end }) => {
    const named = importTarget(platform, path, written);
    const real = workspace.realPath(named);
    // `@scope/package` names no file. A personal import may name one that only others have.
    if (real === undefined && !(written.endsWith(".md") && gitIgnore.ignores(named))) return [];
    const isRespelled = real?.normalize().toLowerCase() === named.normalize().toLowerCase();
    const target = renaming.after(isRespelled ? real : named);
    if ((importer === path && target === real) || importTarget(platform, importer, written) === target) return [];

    let spelled = relative(dirname(importer), target);
    if (written.startsWith("~/") && isInside(platform.home, target)) spelled = `~/${relative(platform.home, target)}`;
    else if (written.startsWith("~/") || isAbsolute(written)) spelled = target;
    else if (written.startsWith("./") && !spelled.startsWith("../")) spelled = `./${spelled}`;
    return [{ start, end, text: spellImport(spelled + (written.endsWith("/") ? "/" : "")) }];
  });
}
