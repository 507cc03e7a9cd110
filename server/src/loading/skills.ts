/** Where Claude Code finds skills, commands and subagents. The first two share their names, and of several with one name it lists one. */
import { compareText, unique } from "../base/collections";
import { foldersBetween, join, relative, type AbsolutePath } from "../base/paths";
import { filesUnder } from "../workspace/files-under";
import type { Layout } from "../workspace/workspace";
import type { Loader } from "./loader";

export const SKILLS_FOLDER = "skills";
export const SKILL_FILE = "SKILL.md";

/** As Claude Code 2.1.358 lists them. */
export const BUNDLED_SKILLS: ReadonlySet<string> = new Set([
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

/** A skill, a command or a subagent. */
export interface Definition {
  readonly kind: "skill" | "command" | "agent";
  readonly scope: "managed" | "user" | "project";
  readonly name: string;
  readonly path: AbsolutePath;
}

/** The folders that hold `skills`, `commands` and `agents`, if Claude Code is started as now, or else in `folder`. */
function homesOf({ folders, launch }: Loader, folder = folders.launchDir) {
  const upToGitRoot = (start: string) => foldersBetween(folders.repository?.root ?? start, start).reverse();
  const project = unique([...upToGitRoot(folders.launchDir), ...upToGitRoot(folder), ...(launch.addDirs ?? [])]);
  const { personal } = folders;
  return [
    ...(personal
      ? [["managed", join(personal.managedDir, ".claude")] as const, ["user", personal.configDir] as const]
      : []),
    ...project.map((found) => ["project", join(found, ".claude")] as const),
  ];
}

const byName = (a: Definition, b: Definition): number => compareText(a.name.toLowerCase(), b.name.toLowerCase());

export function skillsIn(layout: Layout, home: AbsolutePath, scope: Definition["scope"]): Definition[] {
  const folder = join(home, SKILLS_FOLDER);
  return layout
    .list(folder)
    .map((name): Definition => ({ kind: "skill", scope, name, path: join(folder, `${name}/${SKILL_FILE}`) }))
    .filter(({ path }) => layout.kindOf(path) === "file")
    .sort(byName);
}

function markdownIn(
  layout: Layout,
  folder: AbsolutePath,
  kind: Definition["kind"],
  scope: Definition["scope"],
): Definition[] {
  return filesUnder(layout, folder)
    .filter((path) => path.endsWith(".md"))
    .map((path) => ({ kind, scope, path, name: relative(folder, path).slice(0, -".md".length).replaceAll("/", ":") }));
}

/** All that one `.claude` folder defines, whether or not Claude is told of it. */
export const definitionsIn = (layout: Layout, home: AbsolutePath, scope: Definition["scope"]): Definition[] => [
  ...skillsIn(layout, home, scope),
  ...markdownIn(layout, join(home, "commands"), "command", scope),
  ...markdownIn(layout, join(home, "agents"), "agent", scope),
];

/** Skills, then commands, in the order of the list. Each hides those after it that have its name, and a bundled one. */
export function skillsOf(loader: Loader, folder?: AbsolutePath): Definition[] {
  const homes = homesOf(loader, folder);
  return [
    ...homes.flatMap(([scope, home]) => skillsIn(loader.workspace, home, scope)),
    ...homes
      .flatMap(([scope, home]) => markdownIn(loader.workspace, join(home, "commands"), "command", scope))
      .sort(byName),
  ];
}

/** Named after their files here, though Claude Code goes by their `name` field. The project's hide the user's. */
export function agentFilesOf(loader: Loader): Definition[] {
  const homes = homesOf(loader).toSorted(([a], [b]) => Number(a === "user") - Number(b === "user"));
  return homes.flatMap(([scope, home]) => markdownIn(loader.workspace, join(home, "agents"), "agent", scope));
}
