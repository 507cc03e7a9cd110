/** Where Claude Code finds skills and commands. They share their names, and of several with one name it lists one. */
import { unique } from "../base/collections";
import { foldersBetween, join } from "../base/paths";
import type { Loader } from "./loader";

export const SKILLS_FOLDER = "skills";
export const SKILL_FILE = "SKILL.md";

/** As Claude Code 2.1.358 lists them. */
const BUNDLED_SKILLS: ReadonlySet<string> = new Set([
  "claude-api",
  "code-review",
  "dataviz",
  "fewer-permission-prompts",
  "init",
  "keybindings-help",
  "loop",
  "plugin-authoring",
  "run",
  "security-review",
  "simplify",
  "update-config",
  "workflow-authoring",
]);

export type Skill =
  { readonly kind: "managed" | "user" | "project" | "command"; readonly path: string } | { readonly kind: "bundled" };

/**
 * The skill or command that a name stands for, if Claude Code is started as now or else in the folder.
 * A plugin's skills have the plugin's name before theirs, and so take no plain name.
 */
export function skillNamed({ workspace, folders, launch }: Loader, name: string, folder: string): Skill | undefined {
  const upToGitRoot = (start: string) => foldersBetween(folders.repository?.root ?? start, start);
  const project = unique([...upToGitRoot(folders.launchDir), ...upToGitRoot(folder), ...(launch.addDirs ?? [])]).map(
    (found) => join(found, ".claude"),
  );
  const managed = folders.personal ? [join(folders.personal.managedDir, ".claude")] : [];
  const user = folders.personal ? [folders.personal.configDir] : [];
  const skill = `${SKILLS_FOLDER}/${name}/${SKILL_FILE}`;
  // Each hides those after it, and all hide a bundled skill.
  const places = [
    ["managed", managed, skill],
    ["user", user, skill],
    ["project", project, skill],
    ["command", [...user, ...project], `commands/${name}.md`],
  ] as const;
  const found = places
    .flatMap(([kind, folders, file]) => folders.map((each) => ({ kind, path: join(each, file) })))
    .find(({ path }) => workspace.kindOf(path) === "file");
  return found ?? (BUNDLED_SKILLS.has(name) ? { kind: "bundled" } : undefined);
}
