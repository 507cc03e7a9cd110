/** Text that now loads for some files only, though what it names is mostly used in others. */
import { groupBy } from "../../base/collections";
import { memoize } from "../../base/memo";
import { basename, join } from "../../base/paths";
import { fires } from "../../loading/entry";
import { SCRIPT_NAME } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import { Tree } from "../scope/parts";
import { searchedUsersOf, usesWithin } from "../scope/uses";
import { placeOf, type FileLine, type Stretch } from "./fates";
import type { SnapshotPair } from "./changed-files";

/** Its place is the old one of the text. */
export interface OutsideUses extends FileLine {
  readonly kind: "scope";
  readonly to: string;
  /** The name with the most files outside comes first. */
  readonly names: readonly {
    readonly name: string;
    /** How many files that use it still load the text, and how many no longer do. */
    readonly inside: number;
    readonly outside: number;
    readonly example: string;
  }[];
}

const MIN_OUTSIDE = 3;

export function outsideUsesIn(
  { before, after }: SnapshotPair,
  stretches: readonly Stretch[],
  masked: (text: string) => string,
): OutsideUses[] {
  const tree = new Tree(after.index, "");
  const scoped = stretches.filter(
    ({ fate }) => fate.kind === "moved" && fate.now.loads === "on-demand" && !fate.match.wasThere,
  );
  const keyOf = ({ source, fate }: Stretch) => `${source.path}\0${fate.kind === "moved" ? fate.match.path : ""}`;
  return [...groupBy(scoped, keyOf).values()].flatMap((group): OutsideUses[] => {
    const [first] = group;
    if (first?.fate.kind !== "moved") return [];
    const [{ source }, to] = [first, first.fate.match.path];
    const [loaded, loads] = [loadsFor(before, source.path), loadsFor(after, to)];
    const usersOf = searchedUsersOf(after, source.document);
    const uses = new Map(
      group.flatMap(({ fragments, start, end }) =>
        usesWithin(source.document, { start: fragments[0]?.block?.start ?? start, end }, usersOf, tree).map(
          ({ name, files }) => [name, files] as const,
        ),
      ),
    );
    const counts = [...uses].map(([name, files]) => {
      const outside = files.filter((file) => loaded(file) && !loads(file) && basename(file) !== SCRIPT_NAME);
      const example = join(after.root, outside[0] ?? "");
      return { name: masked(name), inside: files.filter(loads).length, outside: outside.length, example };
    });
    const names = counts.filter(({ inside, outside }) => outside >= MIN_OUTSIDE && outside > inside);
    // Any text mentions a few names that the whole project uses. The scope is in doubt only if most of its names are such.
    if (names.length === 0 || names.length * 2 < counts.length) return [];
    return [{ kind: "scope", ...placeOf(source, first), to, names: names.sort((a, b) => b.outside - a.outside) }];
  });
}

/** Whether a memory file loads for one of the project's files. */
function loadsFor({ inventory, root }: Snapshot, path: string): (file: string) => boolean {
  const entries = inventory().entriesAt.get(path) ?? [];
  return memoize((file: string) => entries.some(({ trigger }) => !trigger || fires(trigger, join(root, file))));
}
