/** Negations that take back no file. As in .gitignore, the last glob decides, and a matched folder is matched whole. */
import { basename, isInside, relative } from "../../base/paths";
import { sampleOf } from "../../loading/glob-parts";
import { RulePaths, type Glob } from "../../loading/rule-paths";
import { filesMatching } from "../../project/glob-search";
import type { Project } from "../../project/project";

export interface IdleNegation<Item extends Glob> {
  readonly glob: Item;
  /** `alone`: there is nothing to take back from. `early`: a later glob matches again. `covered`: see above. */
  readonly cause: "alone" | "early" | "covered";
  /** New texts for some of the globs, with which the negation works. An empty one removes its glob. */
  readonly rewrites?: ReadonlyMap<Item, string>;
}

const MAX_SAMPLES = 50;
/** Each negation is tried against all other globs, which would be slow in a generated list. */
const MAX_GLOBS = 200;

export const isNegation = ({ text }: Glob): boolean => /^!(?!\()/.test(text);

export function findIdleNegations<Item extends Glob>(
  project: Project,
  folder: string,
  globs: readonly Item[],
): IdleNegation<Item>[] {
  if (globs.every(isNegation)) return globs.slice(0, 1).map((glob) => ({ glob, cause: "alone" }));
  if (globs.length > MAX_GLOBS) return [];
  const all = new RulePaths(globs);
  return globs.flatMap((glob, position): IdleNegation<Item>[] => {
    // `!src/**/` is the idiom that takes back folders and leaves their files.
    if (!isNegation(glob) || glob.text.endsWith("**/")) return [];
    const named = samplesOf(project, folder, glob.text.slice(1), basename(sampleOf(globs[0]?.text ?? "")));
    const stillLoads = named.find((file) => all.matches(file));
    if (stillLoads === undefined) return [];
    const others = new RulePaths(globs.filter((other) => other !== glob));
    if (named.some((file) => others.matches(file) && !all.matches(file))) return [];

    const covering = all.globFor(stillLoads);
    const isEarly = !new RulePaths(globs.slice(0, position)).matches(stillLoads);
    const wanted = covering ? samplesOf(project, folder, covering.text) : [];
    const excluded = RulePaths.of([glob.text.slice(1)]);
    const works = (rewrites: ReadonlyMap<Item, string>) => {
      const paths = RulePaths.of(globs.map((one) => rewrites.get(one) ?? one.text));
      const loadsStill = (file: string) => excluded.matches(file) || !all.matches(file) || paths.matches(file);
      return !named.some((file) => paths.matches(file)) && wanted.every(loadsStill);
    };
    const candidates = !covering ? [] : isEarly ? [movedAfter(glob, covering)] : narrowed(glob, covering);
    return [{ glob, cause: isEarly ? "early" : "covered", rewrites: candidates.find(works) }];
  });
}

const movedAfter = <Item extends Glob>(negation: Item, covering: Item) =>
  new Map([
    [negation, ""],
    [covering, `${covering.text}, ${negation.text}`],
  ]);

/** From the smallest change to the largest. */
function narrowed<Item extends Glob>(negation: Item, covering: Item): Map<Item, string>[] {
  const folder = covering.text.replace(/\/(?:\*\*(?:\/\*)?)?$/, "");
  const eachFile = negation.text.replace(/\/(?:\*\*)?$/, "/**/*");
  return [
    new Map([[negation, eachFile]]),
    new Map([[covering, `${folder}/*`]]),
    new Map([
      [covering, `${folder}/**/*, !${folder}/**/`],
      [negation, eachFile],
    ]),
  ];
}

/** Some of the files that a glob matches, from its folder. Where there is none yet, one that it would match. */
function samplesOf({ root, index }: Project, folder: string, glob: string, name = "any"): string[] {
  const paths = RulePaths.of([glob]);
  const base = relative(root, folder);
  const files = isInside(root, folder) ? filesMatching(index, base, paths) : [];
  if (files.length === 0) {
    // Claude can open what git ignores, so `!node_modules/**` is tried on a file that another glob would match there.
    const imagined = sampleOf(glob.replace(/\/\*\*$/, `/any/${name}`));
    return paths.matches(imagined) ? [imagined] : [];
  }
  const count = Math.min(files.length, MAX_SAMPLES);
  return Array.from({ length: count }, (_, step) => files[Math.floor((step * files.length) / count)] ?? "").map(
    (file) => file.slice(base === "" ? 0 : base.length + 1),
  );
}
