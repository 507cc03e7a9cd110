/** The settings that keep a file from loading: `claudeMdExcludes`, and deny rules for Read. */
import ignore from "ignore";
import picomatch from "picomatch";
import { memoizeText } from "../base/memo";
import { dirname, isInside, relative, rootOf } from "../base/paths";
import type { Platform } from "../workspace/platform";
import type { Setting, Settings } from "./settings";

export type PathFilter = (path: string) => Setting<string> | undefined;

/** Whether a `claudeMdExcludes` pattern covers an absolute path. */
export const excludeMatcher = memoizeText(10_000, (pattern): ((path: string) => boolean) =>
  pattern === "" ? () => false : picomatch(pattern.replaceAll("\\", "/"), { dot: true }),
);

export function excludeFilter(settings: Settings): PathFilter {
  const patterns = settings.merged("claudeMdExcludes");
  return (path) => patterns.find(({ value }) => excludeMatcher(value)(path));
}

export function denyFilter(settings: Settings, launchDir: string, platform: Platform): PathFilter {
  const rules = settings.merged("permissions", "deny").flatMap((setting) => {
    const written = /^Read\((.+)\)$/s.exec(setting.value)?.[1];
    if (written === undefined) return [];
    const settingsFolder = dirname(setting.file.path);
    const project = setting.file.scope === "project" || setting.file.scope === "local" ? launchDir : settingsFolder;
    return [{ setting, ...anchor(written, { launchDir, project, home: platform.home }) }];
  });
  return (path) =>
    rules.find(
      ({ base, pattern }) =>
        path !== base && isInside(base, path) && denyMatcher(pattern).ignores(relative(base, path)),
    )?.setting;
}

const denyMatcher = memoizeText(10_000, (pattern) =>
  ignore({ allowRelativePaths: true }).add(pattern.replace(/\/\*\*$/, "")),
);

/** The folder that a permission rule's path starts from, and the .gitignore pattern that remains. */
export function anchor(
  written: string,
  folders: { launchDir: string; project: string; home: string },
): { base: string; pattern: string } {
  if (written.startsWith("//")) return { base: rootOf(folders.launchDir), pattern: written.slice(1) };
  if (written.startsWith("~/")) return { base: folders.home, pattern: written.slice(1) };
  if (written.startsWith("/")) return { base: folders.project, pattern: written };
  return { base: folders.launchDir, pattern: written.replace(/^\.\//, "") };
}
