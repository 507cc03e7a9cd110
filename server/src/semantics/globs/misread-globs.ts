/** Globs that mean one thing in a shell or a bundler, and another to Claude Code, which matches like .gitignore. */
import { isInside, join, relative, resolve } from "../../base/paths";
import { RulePaths, type Glob } from "../../loading/rule-paths";
import { firstMatch } from "../../project/glob-search";
import type { Project } from "../../project/project";

export type Misreading =
  | "dot-slash"
  | "parent"
  | "absolute"
  | "backslash"
  | "regular-expression"
  | "extglob"
  | "brackets"
  | "negated-class"
  | "range"
  | "comment"
  | "overflow";

export interface MisreadGlob<Item extends Glob = Glob> {
  readonly glob: Item;
  readonly cause: Misreading;
  /** What says the same to Claude Code, if anything does. */
  readonly rewrite?: string;
  /** Whether the rewrite was chosen for matching some files, which need not be those that were meant. */
  readonly isGuess?: boolean;
}

const DOT_SLASH = /(?<=^|[{,])(?:\.\/)+|(?<=\/)(?:\.\/)+/g;
/** Any but those that escape a character with a meaning. Between two names, `\*` is a separator and a wildcard. */
const SEPARATING_BACKSLASH = /\\(?![[\]()!# {}?])/;
const REGULAR_EXPRESSION = /^\^|\$$|\.[*+]\\\./;
const EXTGLOB = /[@?+*!]\([^()]*\)|\([^()|]*\|[^()]*\)/;
const CHOICE = /(?<![?+*!])@?\(([^()|]*(?:\|[^()|]*)+)\)|@\(([^()]*)\)|\?\(([^()]*)\)/g;
const BRACKETED = /(?<!\\)\[{1,2}(?:\.{3})?[A-Za-z_][\w-]*\]{1,2}/g;
const RANGE = /\{(\d{1,3})\.\.(\d{1,3})\}/;
const MACHINE_PATH = /^(?:~\/|[A-Za-z]:[\\/]|\$\{?\w+\}?\/|\/(?:Users|home|root|mnt|workspaces?|var|opt|tmp|srv)\/)/;

/** `folder` is the one from which the globs start. */
export function findMisreadGlobs<Item extends Glob>(
  project: Project,
  folder: string,
  globs: readonly Item[],
): MisreadGlob<Item>[] {
  const base = isInside(project.root, folder) ? relative(project.root, folder) : undefined;
  const place = { project, folder, base };
  return globs.flatMap((glob) => {
    const sign = glob.text.startsWith("!") && !glob.text.startsWith("!(") ? "!" : "";
    const found = glob.overflows ? { cause: "overflow" as const } : misreading(glob.text.slice(sign.length), place);
    return found ? { glob, cause: found.cause, rewrite: found.text && sign + found.text, isGuess: found.isGuess } : [];
  });
}

interface GlobBase {
  readonly project: Project;
  readonly folder: string;
  /** The folder as the index has it. */
  readonly base: string | undefined;
}

const matchesSomething = ({ project, base }: GlobBase, text: string): boolean =>
  base !== undefined && firstMatch(project.index, base, RulePaths.of([text])) !== undefined;

function misreading(
  text: string,
  place: GlobBase,
): { cause: Misreading; text?: string; isGuess?: boolean } | undefined {
  const working = (...texts: string[]) => texts.find((candidate) => matchesSomething(place, candidate));
  const isAbsolute = MACHINE_PATH.test(text) || text.startsWith(`${place.project.root}/`);
  if (isAbsolute && !working(text)) {
    const names = text.replaceAll("\\", "/").split("/");
    const tails = names.map((_, from) => names.slice(from).join("/")).filter((tail) => /^[\w.]/.test(tail));
    return text.startsWith(`${place.folder}/`)
      ? { cause: "absolute", text: text.slice(place.folder.length + 1) }
      : { cause: "absolute", text: working(...tails), isGuess: true };
  }
  if (REGULAR_EXPRESSION.test(text) && !working(text)) return { cause: "regular-expression" };
  if (SEPARATING_BACKSLASH.test(text) && !working(text)) {
    return { cause: "backslash", text: withoutDotSlash(text.replace(/\\+/g, "/")) };
  }
  if (/(?:^|\/)\.\.(?:\/|$)/.test(text)) {
    // Its author may have counted from the rule's own folder.
    const fromRules = [".claude/rules", ".claude/rules/below"].map((rules) => resolve(join(place.folder, rules), text));
    const inside = fromRules.filter((path) => isInside(place.folder, path)).map((path) => relative(place.folder, path));
    return { cause: "parent", text: working(...inside, text.replace(/^(?:\.\.\/)+/, "")), isGuess: true };
  }
  if (text.search(DOT_SLASH) >= 0) return { cause: "dot-slash", text: withoutDotSlash(text) };
  if (EXTGLOB.test(text) && !working(text)) {
    const braced = text.replace(CHOICE, (_, choices?: string, one?: string, optional?: string) =>
      optional === undefined ? (one ?? `{${choices?.replaceAll("|", ",")}}`) : `{,${optional.replaceAll("|", ",")}}`,
    );
    // `*(group)` is also a wildcard before a route group's name.
    if (braced !== text || /[!+]\(|\|/.test(text))
      return { cause: "extglob", text: EXTGLOB.test(braced) ? undefined : braced };
  }
  if (/(?<!\\)\[(?:[!^]|\[:)/.test(text)) return { cause: "negated-class" };
  const escaped = text.replace(BRACKETED, (name) => name.replace(/[[\]]/g, "\\$&"));
  if (
    escaped !== text &&
    (working(escaped) ?? (/(?:^|\/)\[+(?:\.{3})?[a-z]\w+\]+(?:\/|$)/.test(text) && !working(text)))
  ) {
    return { cause: "brackets", text: escaped };
  }
  const [range, from, to] = RANGE.exec(text) ?? [];
  if (range) {
    const numbers = Array.from(
      { length: Math.max(0, Number(to) - Number(from) + 1) },
      (_, step) => Number(from) + step,
    );
    return { cause: "range", text: numbers.length > 1 ? text.replace(range, `{${numbers.join(",")}}`) : undefined };
  }
  return text.startsWith("#") ? { cause: "comment", text: `\\${text}` } : undefined;
}

/** `./*.ts` means the top folder alone, and `*.ts` would not: a leading slash keeps it there. */
function withoutDotSlash(text: string): string {
  const bare = text.replace(DOT_SLASH, "");
  return text.startsWith("./") && !bare.includes("/") && bare !== "**" ? `/${bare}` : bare;
}
