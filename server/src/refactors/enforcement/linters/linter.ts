/** What Rulelens knows of a linter: what its lints ban, and where a project's configuration turns them on. */
import { globMatcher } from "../../../base/glob-matcher";
import { join } from "../../../base/paths";
import { below, type ProjectPath } from "../../../base/project-paths";
import { parseData, type DataFormat } from "../../../ecosystems/data";
import type { Project } from "../../../project/project";
import { textOf } from "../../../workspace/workspace";

export interface Linter {
  readonly name: string;
  /** Matches the paths of the files that it checks. */
  readonly files: RegExp;
  readonly lints: readonly Lint[];
  /** The names of the files that can configure it. */
  readonly configFiles: readonly string[];
  /** The configuration that a folder holds for the files below it. Undefined if it holds none. */
  readonly layersIn: (project: Project, folder: ProjectPath) => readonly Layer[] | undefined;
  /** Matches a command line on which its warnings fail too. */
  readonly strictCall?: RegExp;
}

export interface Lint {
  readonly id: string;
  /** For a lint that checks only some of the linter's files. */
  readonly files?: RegExp;
  readonly bans: (options: readonly unknown[]) => Bans;
}

export interface Bans {
  /** Each covers the patterns that start with its tokens. */
  readonly code?: readonly string[];
  /** Globs of module names. */
  readonly imports?: readonly string[];
}

/** A part of a configuration. A later one overrides an earlier one. */
export interface Layer {
  readonly reaches?: FileTest;
  readonly settingOf: (lint: string) => Setting | undefined;
}

export interface Setting {
  readonly level: "error" | "warn" | "off";
  /** Without them, those of an earlier layer hold. */
  readonly options?: readonly unknown[];
}

export type FileTest = (file: ProjectPath) => boolean;

export const banning = (id: string, ...code: string[]): Lint => ({ id, bans: () => ({ code }) });

/** For files that the linter ignores, and for a part of a configuration that only running it could tell. */
export const allOff = (reaches?: FileTest): Layer => ({ reaches, settingOf: () => ({ level: "off" }) });

/** Takes globs from a folder. One that matches a folder matches all below it, and a later `!` takes a match back. */
export function globTest(folder: ProjectPath, globs: readonly string[]): FileTest {
  const tests = globs.map((written) => {
    const glob = written.replace(/^!*(?:\.?\/)?/, "").replace(/\/$/, "");
    return { includes: !written.startsWith("!"), matchers: [globMatcher(glob), globMatcher(`${glob}/**`)] };
  });
  return (file) => {
    if (folder !== "" && !file.startsWith(`${folder}/`)) return false;
    const path = folder === "" ? file : file.slice(folder.length + 1);
    return tests.findLast(({ matchers }) => matchers.some((matches) => matches?.(path)))?.includes ?? false;
  };
}

/** As in .gitignore, a glob with no folder in it matches at any depth. */
export const atAnyDepth = (glob: string): string => glob.replace(/^(!?)(?=[^/!][^/]*\/?$)/, "$1**/");

/** The first of some names that is a file of the project. */
export const firstFileIn = ({ index }: Project, folder: ProjectPath, names: readonly string[]) =>
  names.map((name) => below(folder, name)).find((file) => file !== undefined && index.has(file));

export const textAt = ({ workspace, root }: Project, file: ProjectPath | undefined): string =>
  (file === undefined ? undefined : textOf(workspace, join(root, file))) ?? "";

/** Undefined if there is no such file, or it is not valid. */
export const dataIn = (project: Project, file: ProjectPath | undefined, format: DataFormat): unknown =>
  file === undefined ? undefined : parseData(textAt(project, file), format);

export const listOf = (value: unknown): unknown[] => [value ?? []].flat();

/** How many files deep one configuration may extend another. This also ends a cycle. */
export const MAX_EXTENDS = 4;
