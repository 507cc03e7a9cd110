/** The settings that keep a file from loading: `claudeMdExcludes`, and deny rules for Read. */
import { groupBy } from "../base/collections";
import { globMatcher } from "../base/glob-matcher";
import { dirname, isAbsolute, isInside, relative, rootOf } from "../base/paths";
import type { Platform } from "../workspace/platform";
import type { Workspace } from "../workspace/workspace";
import { PatternList } from "./pattern-list";
import type { Setting, Settings } from "./settings";

export type PathFilter = (path: string) => Setting<string> | undefined;

/** For a `claudeMdExcludes` pattern, with forward slashes. One that is too intricate covers nothing. */
export const excludeMatcher = (pattern: string) => ({ hasGivenUp: () => !globMatcher(pattern) });

export function excludeFilter(settings: Settings, workspace: Workspace): PathFilter {
  const matchers = settings.merged("claudeMdExcludes").flatMap((setting) =>
    spellingsOf(setting.value, workspace).map((text) => ({
      setting,
      covers: globMatcher(text.replaceAll("\\", "/")),
    })),
  );
  return (path) => matchers.find(({ covers }) => covers?.(path))?.setting;
}

/** An absolute pattern also counts with symlinks resolved, up to the parent of its last plain name. */
function spellingsOf(pattern: string, workspace: Workspace): string[] {
  if (!isAbsolute(pattern)) return [pattern];
  const folder = dirname(pattern.replace(/\/?[*?{[].*/s, ""));
  const real = folder === "" ? undefined : workspace.realPath(folder);
  return real === undefined || real === folder ? [pattern] : [pattern, real + pattern.slice(folder.length)];
}

export function denyFilter(settings: Settings, launchDir: string, { home }: Platform): PathFilter {
  const all = settings.merged("permissions", "deny");
  const wholeTool = all.find(({ value }) => value === "Read" || value === "Read(*)");
  if (wholeTool) return () => wholeTool;
  const rules = all.flatMap((setting) => {
    const written = /^Read\((.+)\)$/s.exec(setting.value)?.[1];
    if (written === undefined) return [];
    const { scope, path } = setting.file;
    const project = scope === "project" || scope === "local" ? launchDir : dirname(path);
    return [{ setting, ...anchor(written, { launchDir, project, home }) }];
  });
  // A rule with `!` takes back only what the rules of its own file cover.
  const lists = [...groupBy(rules, ({ setting, base }) => `${setting.file.path}\0${base}`).values()].map((group) => ({
    group,
    base: group[0]?.base ?? launchDir,
    patterns: new PatternList(group.map(({ pattern }) => pattern.replace(/(?<=.)\/\*\*$/, ""))),
  }));
  return (path) => {
    for (const { group, base, patterns } of lists) {
      const rule = isInside(base, path) ? group[patterns.indexFor(relative(base, path))] : undefined;
      if (rule) return rule.setting;
    }
    return undefined;
  };
}

/** The folder that a permission rule's path starts from, and the .gitignore pattern that remains. */
export function anchor(
  written: string,
  folders: { launchDir: string; project: string; home: string },
): { base: string; pattern: string } {
  // On Windows, `//c/Users` stands for `C:\Users`.
  const drive = rootOf(folders.launchDir) === "/" ? undefined : /^\/\/([a-z])(\/.*)/is.exec(written);
  if (drive) return { base: `${drive[1] ?? ""}:/`.toUpperCase(), pattern: drive[2] ?? "" };
  if (written.startsWith("//")) return { base: rootOf(folders.launchDir), pattern: written.slice(1) };
  if (written.startsWith("~/")) return { base: folders.home, pattern: written.slice(1) };
  if (written.startsWith("/")) return { base: folders.project, pattern: written };
  return { base: folders.launchDir, pattern: written.replace(/^\.\//, "") };
}
