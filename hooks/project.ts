/** The project's folder and its files. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { git } from "./git";

/** The project's folder is the script's second argument. */
export const givenProject = (): string => realPathOf(process.argv[3] ?? ".");

/** Without symlinks. The end of the path need not exist. */
export function realPathOf(written: string): string {
  const file = path.resolve(written);
  if (existsSync(file)) return realpathSync.native(file);
  return path.dirname(file) === file ? file : path.join(realPathOf(path.dirname(file)), path.basename(file));
}

/** The top of the checkout that holds a file or a folder. */
export function checkoutOf(place: string): string | undefined {
  if (existsSync(path.join(place, ".git"))) return place;
  return path.dirname(place) === place ? undefined : checkoutOf(path.dirname(place));
}

/** The project's folder, or the same folder in the worktree that holds the place. Undefined in any other repository. */
export function projectAt(place: string): string | undefined {
  const project = givenProject();
  const [own, other] = [checkoutOf(project), checkoutOf(realPathOf(place))];
  if (own === other || (!own && pathIn(project, realPathOf(place)) !== undefined)) return project;
  const repositoryOf = (top: string) => realPathOf(path.resolve(top, git(top, "rev-parse", "--git-common-dir") ?? "."));
  return own && other && repositoryOf(own) === repositoryOf(other)
    ? path.join(other, path.relative(own, project))
    : undefined;
}

export const projectAround = (place: string): string => projectAt(place) ?? givenProject();

/** With forward slashes. Undefined for a file outside the folder. */
export function pathIn(folder: string, file: string): string | undefined {
  const parts = path.relative(folder, file).split(path.sep);
  return parts[0] === ".." || path.isAbsolute(parts.join("/")) ? undefined : parts.join("/");
}

/** A file's paths from the project's folder: as it is given, and as it is without symlinks. */
export function namesOf(project: string, file: string): string[] {
  const above = path.dirname(file);
  if (realPathOf(file) === project) return [""];
  const given = above === file ? [] : namesOf(project, above).map((name) => path.posix.join(name, path.basename(file)));
  return [...new Set([...given, pathIn(project, realPathOf(file))])].filter((name) => name !== undefined);
}

export function textOf(file: string): string | undefined {
  try {
    // Reading a FIFO would never end.
    return statSync(file).isFile() ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
