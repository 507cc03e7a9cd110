/** The `claudeMdExcludes` setting, which keeps files from loading. */
import { globMatcher } from "../base/glob-matcher";
import { dirname, isAbsolute } from "../base/paths";
import type { Workspace } from "../workspace/workspace";
import type { Setting, Settings } from "./settings";

export type PathFilter = (path: string) => Setting<string> | undefined;

/** A pattern that is too intricate to match covers nothing. */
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
