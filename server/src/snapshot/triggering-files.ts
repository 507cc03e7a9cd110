/** The project's files that fire a trigger, as a set: many rules have the same globs, and each is compared with many. */
import { derived, lazy, memoize, memoizeTexts } from "../base/memo";
import { isInside, join, relative } from "../base/paths";
import { fires, type Trigger } from "../loading/entry";
import { roleOf } from "../loading/locations";
import { RulePaths, type Glob } from "../loading/rule-paths";
import { filesMatching, firstMatch } from "../project/glob-search";
import type { Project } from "../project/project";
import { mayMatchUnlisted } from "../project/unlisted-matches";

/** One object for all triggers that are spelt alike. */
export const triggeringFilesOf = (project: Project, { folder, paths }: Trigger): TriggeringFiles =>
  bySpelling(project)(folder, ...(paths?.globs.map(({ text }) => text) ?? []));

/** Whether a rule's `paths` are proved to match nothing, not even a file that the index does not list. */
export function matchesNoFile(project: Project, { folder, paths }: Trigger): boolean {
  const { root, index } = project;
  if (!paths || index.listing.truncated || !isInside(root, folder)) return false;
  return (
    firstMatch(index, relative(root, folder), paths) === undefined &&
    !paths.globs.some(({ patterns }) => patterns.some((pattern) => mayMatchUnlisted(project, folder, pattern)))
  );
}

const bySpelling = derived((project: Project) =>
  memoizeTexts(
    (folder = "", ...globs) =>
      new TriggeringFiles(project, { folder, paths: globs.length > 0 ? RulePaths.of(globs) : undefined }),
  ),
);

/** Its paths are relative to the root. */
class TriggeringFiles {
  constructor(
    private readonly project: Project,
    private readonly trigger: Trigger<Glob>,
  ) {}

  readonly all = lazy((): readonly string[] => {
    const [{ root, index }, { folder, paths }] = [this.project, this.trigger];
    if (!isInside(root, folder)) return index.files.filter((file) => fires(this.trigger, join(root, file)));
    return paths ? filesMatching(index, relative(root, folder), paths) : index.filesUnder(relative(root, folder));
  });

  /** A file of both, and if possible no memory file. With `endings`, its name ends in one of them. */
  sharedWith(other: TriggeringFiles, endings: readonly string[]): string | undefined {
    const [a, b] = [this.trigger, other.trigger];
    if (!isInside(a.folder, b.folder) && !isInside(b.folder, a.folder)) return undefined;
    const isNarrower = a.folder.length > b.folder.length || (a.folder === b.folder && a.paths);
    return (isNarrower ? this.witnessIn(other) : other.witnessIn(this))(...(endings.length > 0 ? endings : [""]));
  }

  areAmong(others: readonly TriggeringFiles[]): boolean {
    return others.some(this.areWithin) || this.all().every((file) => others.some((other) => other.has(file)));
  }

  private readonly areWithin = derived(
    (other: TriggeringFiles) => other === this || this.all().every((file) => other.has(file)),
  );

  private readonly witnessIn = derived((wide: TriggeringFiles) =>
    memoizeTexts((...endings): string | undefined => {
      const suits = (file: string) => endings.some((ending) => file.endsWith(ending)) && wide.has(file);
      return this.all().find((file) => suits(file) && !roleOf(join(this.project.root, file))) ?? this.all().find(suits);
    }),
  );

  private readonly has = memoize((file: string) => fires(this.trigger, join(this.project.root, file)));
}
