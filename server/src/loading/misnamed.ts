import { basename, dirname, join } from "../base/paths";
import { LOCAL_FILE, roleOf, RULES_FOLDER } from "./locations";
import { SKILL_FILE, SKILLS_FOLDER } from "./skills";

/** By lower-case spelling, the name that Claude Code looks for. */
const INTENDED_NAMES: ReadonlyMap<string, string> = new Map([
  ["claude.md", "CLAUDE.md"],
  [".claude.md", "CLAUDE.md"],
  ["claude.md.txt", "CLAUDE.md"],
  ["claude.md.md", "CLAUDE.md"],
  ["claude.markdown", "CLAUDE.md"],
  ["claude.local.md", LOCAL_FILE],
  [".claude.local.md", LOCAL_FILE],
  ["claude-local.md", LOCAL_FILE],
  ["claude_local.md", LOCAL_FILE],
  ["claude.md.local", LOCAL_FILE],
  ["agents.md", "AGENTS.md"],
]);

const RULE_LOOKALIKE = /^(.*)\/\.claude\/rules?\/(.+)\.(?:md|mdc|mdx|markdown|txt)$/is;

/** `skills/x.md`, `skills/x/skill.md`, `skills/group/x/SKILL.md` and `skill/x/SKILL.md`. */
const SKILL_LOOKALIKE = /^(.*\/\.claude)\/skills?\/(?:(?:[^/]+\/)?([^/]+)\/skill|([^/]+))\.md$/is;

/** The name under which a file would load, if it has almost the name of a memory file. */
export function intendedPathOf(path: string): string | undefined {
  const withRightFolder = path.replace(/\/\.claude\/claude\.md$/i, "/.claude/CLAUDE.md");
  if (withRightFolder !== path) return withRightFolder;
  if (roleOf(path)) return undefined;
  if (/\/\.claude\/rules?\.md$/i.test(path)) return join(dirname(path), "rules/rules.md");
  const [, home, skill] = SKILL_LOOKALIKE.exec(path)?.filter(Boolean) ?? [];
  const intended = skill && `${home ?? ""}/${SKILLS_FOLDER}/${skill}/${SKILL_FILE}`;
  if (intended) return intended === path ? undefined : intended;
  const [, folder, rule] = RULE_LOOKALIKE.exec(path) ?? [];
  if (rule !== undefined) return `${folder ?? ""}/${RULES_FOLDER}/${rule}.md`;
  const name = INTENDED_NAMES.get(basename(path).toLowerCase());
  const parent = dirname(path);
  return name && join(name === LOCAL_FILE && basename(parent) === ".claude" ? dirname(parent) : parent, name);
}
