/** Permission rules, such as `Read(.env)` and `Bash(git push *)`, and what they cover. */
import { groupBy } from "../base/collections";
import { dirname, isInside, relative, rootOf } from "../base/paths";
import type { Platform } from "../workspace/platform";
import type { PathFilter } from "./filters";
import { PatternList } from "./pattern-list";
import type { Setting, Settings } from "./settings";

export interface Permission {
  readonly setting: Setting<string>;
  readonly tool: string;
  /** Undefined for a rule about every use of the tool. */
  readonly specifier: string | undefined;
  /** For a tool that takes paths: the folder that the specifier starts from, and the .gitignore pattern that remains. */
  readonly base: string;
  readonly pattern: string;
}

export function permissionsOf(
  settings: Settings,
  list: "deny" | "ask",
  launchDir: string,
  { home }: Platform,
): Permission[] {
  return settings.merged("permissions", list).flatMap((setting) => {
    const [, tool, specifier] = /^(\w+)(?:\(\*\)|\((.+)\))?$/s.exec(setting.value) ?? [];
    const { scope, path } = setting.file;
    const project = scope === "project" || scope === "local" ? launchDir : dirname(path);
    const { base, pattern } = anchor(specifier ?? "", { launchDir, project, home });
    return tool ? { setting, tool, specifier, base, pattern: pattern.replace(/(?<=.)\/\*\*$/, "") } : [];
  });
}

/** Gives the rule that covers a path. */
export function pathFilter(rules: readonly Permission[]): PathFilter {
  const wholeTool = rules.find(({ specifier }) => specifier === undefined);
  if (wholeTool) return () => wholeTool.setting;
  // A rule with `!` takes back only what the rules of its own file cover.
  const groups = groupBy(rules, ({ setting, tool, base }) => [setting.file.path, tool, base].join("\0"));
  const lists = [...groups.values()].map((group) => ({
    group,
    patterns: new PatternList(group.map(({ pattern }) => pattern)),
  }));
  return (path) => {
    for (const { group, patterns } of lists) {
      const base = group[0]?.base ?? path;
      const rule = isInside(base, path) ? group[patterns.indexFor(relative(base, path))] : undefined;
      if (rule) return rule.setting;
    }
    return undefined;
  };
}

/** `a *` and `a:*` also cover `a` alone. */
export function coversCommand({ specifier }: Permission, command: string): boolean {
  if (specifier === undefined) return true;
  const [first = "", ...others] = specifier.replace(/:\*$/, " *").split("*");
  let rest = `${command} `.startsWith(first) ? `${command} `.slice(first.length) : undefined;
  for (const part of others) rest = rest?.includes(part) ? rest.slice(rest.indexOf(part) + part.length) : undefined;
  return rest !== undefined && (specifier.endsWith("*") || rest.trim() === "");
}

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
