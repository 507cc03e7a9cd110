/** The project's files that fire a trigger, as a set: many rules have the same globs, and each is compared with many. */
import { derived, lazy } from "../base/memo";
import { isInside, join, relative } from "../base/paths";
import { fires, type Trigger } from "../loading/entry";
import { roleOf } from "../loading/locations";
import type { FileIndex } from "../project/file-index";
import { filesMatching, firstMatch } from "../project/glob-search";

interface Tree {
  readonly root: string;
  readonly index: FileIndex;
}

/** One object for all triggers that are spelt alike, so that its answers outlast a keystroke. */
export function triggeringFilesOf({ root, index }: Tree, trigger: Trigger): TriggeringFiles {
  const [known, spelling] = [bySpelling(index), spellingOf(trigger)];
  const files = known.get(spelling) ?? new TriggeringFiles({ root, index }, trigger, known.size);
  known.set(spelling, files);
  return files;
}

const bySpelling = derived<FileIndex, Map<string, TriggeringFiles>>(() => new Map());

const spellingOf = derived(({ folder, paths }: Trigger) =>
  JSON.stringify([folder, paths?.globs.map(({ text }) => text)]),
);

/** Its paths are relative to the root. */
class TriggeringFiles {
  private readonly witnesses = new Map<string, string | undefined>();
  private readonly inclusions = new Map<string, boolean>();

  constructor(
    private readonly tree: Tree,
    private readonly trigger: Trigger,
    private readonly id: number,
  ) {}

  /** A file of both, and if possible no memory file. With `endings`, its name ends in one of them. */
  sharedWith(other: TriggeringFiles, endings: readonly string[]): string | undefined {
    const [a, b] = [this.trigger, other.trigger];
    if (!isInside(a.folder, b.folder) && !isInside(b.folder, a.folder)) return undefined;
    const isNarrower = a.folder.length > b.folder.length || (a.folder === b.folder && a.paths);
    const [narrow, wide] = isNarrower ? [this, other] : [other, this];
    const key = `${wide.id} ${endings.join()}`;
    if (!narrow.witnesses.has(key)) narrow.witnesses.set(key, narrow.findIn(wide, endings));
    return narrow.witnesses.get(key);
  }

  areAmong(others: readonly TriggeringFiles[]): boolean {
    if (others.includes(this)) return true;
    const key = others.map(({ id }) => id).join();
    const answer = this.inclusions.get(key) ?? this.all().every((file) => others.some((other) => other.has(file)));
    this.inclusions.set(key, answer);
    return answer;
  }

  private findIn(wide: TriggeringFiles, endings: readonly string[]): string | undefined {
    const hasEnding = (file: string) => endings.length === 0 || endings.some((ending) => file.endsWith(ending));
    const isOrdinary = (file: string) => !roleOf(join(this.tree.root, file));
    // The first file often does, and then neither side need be listed.
    const first = this.first();
    if (first !== undefined && hasEnding(first) && isOrdinary(first) && wide.fires(first)) return first;
    const suits = (file: string) => wide.has(file) && hasEnding(file);
    return this.all().find((file) => suits(file) && isOrdinary(file)) ?? this.all().find(suits);
  }

  private has(file: string): boolean {
    return this.trigger.paths ? this.set().has(file) : this.fires(file);
  }

  private fires(file: string): boolean {
    return fires(this.trigger, join(this.tree.root, file));
  }

  /** The trigger's folder, unless that is outside the project. */
  private base(): string | undefined {
    const [{ root }, { folder }] = [this.tree, this.trigger];
    return isInside(root, folder) ? relative(root, folder) : undefined;
  }

  private readonly first = lazy(() => {
    const [base, { paths }] = [this.base(), this.trigger];
    return paths && base !== undefined ? firstMatch(this.tree.index, base, paths) : undefined;
  });

  readonly all = lazy((): readonly string[] => {
    const [base, { index }, { paths }] = [this.base(), this.tree, this.trigger];
    if (base === undefined) return index.files.filter((file) => this.fires(file));
    return paths ? filesMatching(index, base, paths) : index.filesUnder(base);
  });

  private readonly set = lazy(() => new Set(this.all()));
}
