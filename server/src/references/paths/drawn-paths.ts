/** The entries of a drawn directory tree that are not there. */
import { basename } from "../../base/paths";
import { parentOf, type ProjectPath } from "../../base/project-paths";
import { Facts } from "../../evidence/facts";
import { query } from "../../evidence/query";
import { isOutOfSight } from "../../project/out-of-sight";
import { existsWithSuffix, isGenerated, isIgnored } from "../../project/path-excuses";
import { kindBySpelling } from "../../project/path-kind";
import type { Project } from "../../project/project";
import { doubtAbout } from "../../prose/assertions";
import { has } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { says } from "../../prose/sentence";
import { surroundingsOf } from "../../prose/surroundings";
import { spellsOutFolder, type Mention } from "../../syntax/mentions";
import { couldBePath } from "../../syntax/path-spelling";
import { drawingsIn, placesOf } from "../drawings";
import { authorshipQuery, wasWrittenBefore } from "../line-history";
import type { CheckedFile, Suspect } from "../resolver";
import { otherExtensionOf } from "./other-extension";
import { removedPath, type StalePath } from "./removed-path";

/** With fewer of its entries in place, a tree is a plan, a template or another project's. */
const MIN_SHARE_PRESENT = 0.65;
const NOTES_OF_ABSENCE = [
  "otherTimes",
  "otherTimeTitles",
  "products",
  "dismissals",
  "otherPlaces",
  "intentions",
  "illustrations",
  "except",
  "forExample",
] as const;

export function drawnPathsIn(subject: CheckedFile): Suspect<StalePath>[] {
  const {
    file,
    snapshot,
    paths: [holder],
  } = subject;
  const { index, project } = snapshot;
  return drawingsIn(file.document).flatMap((drawing) => {
    const { block } = drawing;
    const places = placesOf(drawing, index, holder);
    const named = [...places].filter(([{ name }, path]) => isPlainName(name) && path !== "");
    const present = named.filter(([, path]) => index.holds(path)).length;
    // Only the outermost of what is missing.
    const missing = named.filter(([{ parent }, path]) => {
      const folder = parent ? places.get(parent) : "";
      return (
        !index.holds(path) && folder !== undefined && index.hasFolder(folder) && !mayBeAbsent(project, holder, path)
      );
    });
    if (present === 0 || missing.length === 0 || index.listing.truncated) return [];
    const isMostlyPresent = present >= Math.max(2, named.length * MIN_SHARE_PRESENT);
    if (!isMostlyPresent && !subject.isAboutProject) return [];
    const around = surroundingsOf(file.document, block, block);
    const isPattern = [around.label, around.titles[0] ?? []].some((title) => has(title, "patternTitles"));
    const doubt = around.isRead ? doubtAbout(around) : undefined;
    const isSurvey = isMostlyPresent && !isPattern && !doubt && subject.isAboutProject && !subject.isTemplate;

    return missing.map(([entry, path]) => {
      const mention: Mention = {
        start: entry.start,
        end: entry.end,
        path: entry.name,
        form: "drawing",
        holder: entry.line,
        block,
      };
      const base = (entry.parent && places.get(entry.parent)) ?? parentOf(path);
      const isShortened =
        base !== "" &&
        [...index.filesNamed(basename(path)), ...index.foldersNamed(basename(path))].some((other) =>
          other.startsWith(`${base}/`),
        );
      const isLikely =
        isSurvey &&
        kindBySpelling(index, entry.name) !== "unknown" &&
        !isShortened &&
        !isPlaceholder(entry.name) &&
        !says(entry.note, ...NOTES_OF_ABSENCE);
      const past = query(["drawn", base, path], (history) => removedPath(history, project, base, [path]));
      const judge = (facts: Facts): StalePath[] => {
        const removed = facts.valueOf(past);
        const isProven =
          !!removed &&
          (subject.isAboutProject || spellsOutFolder(path)) &&
          wasWrittenBefore(subject, entry, removed.removal.commit, facts);
        const stale = removed ?? { base, successor: otherExtensionOf(index, path) };
        return isProven || isLikely ? [{ ...stale, mention, isProven }] : [];
      };
      return { queries: [past, authorshipQuery(snapshot)], judge };
    });
  });
}

const isPlainName = (name: string): boolean => couldBePath(name) && !/[*{}]|\.\.\.|^\[.*\]\/?$/.test(name);

function mayBeAbsent(project: Project, holder: ProjectPath, path: ProjectPath): boolean {
  const kind = kindBySpelling(project.index, path);
  return (
    isIgnored(project, path) ||
    isOutOfSight(project, path) ||
    isGenerated([basename(path)], kind) ||
    existsWithSuffix(project.index, holder, `/${path}`, kind)
  );
}
