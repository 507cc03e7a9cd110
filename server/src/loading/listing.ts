/** The lists of skills and subagents that Claude is sent. Plugins' entries are not known. */
import { compareText, sum } from "../base/collections";
import { dirname, foldersBetween, join, relative, type AbsolutePath } from "../base/paths";
import { shortened } from "../base/wording";
import { documentOf, type Document } from "../syntax/document";
import { GitIgnore } from "../workspace/git-ignore";
import type { Workspace } from "../workspace/workspace";
import type { ContextWindow } from "./launch";
import type { Loader } from "./loader";
import { rulePathsOf } from "./rule-paths";
import { agentFilesOf, skillsIn, skillsOf, type Definition } from "./skills";

export interface ListEntry extends Definition {
  readonly document: Document;
  /** As it is listed. Undefined if it is not. */
  readonly text?: string;
  /** What keeps it, or its description, from the list at launch. */
  readonly obstacle?: "namesake" | "switched-off" | "paths" | "budget" | "missing-field";
}

const DEFAULT_DESCRIPTION_LIMIT = 1536;
const FIRST_LINE_LIMIT = 100;
/** In characters, for each hundredth of the window that the settings allow. */
const BUDGETS: Record<ContextWindow, number> = { "200k": 8000, "1m": 30_000 };
/** The bundled skills' characters. A few of them give way once the list is too long. */
const BUNDLED_LENGTH = { whole: 6450, cut: 6377 };

export function fieldOf({ frontmatter }: Document, name: string): string | undefined {
  const data = frontmatter?.fields.get(name)?.data;
  const isScalar = typeof data === "string" || typeof data === "number" || typeof data === "boolean";
  return (isScalar && String(data).replace(/\s+/g, " ").trim()) || undefined;
}

/** A field that is a list, or names with commas between them. */
export const namesIn = ({ frontmatter }: Document, key: string): string[] | undefined =>
  frontmatter?.fields.get(key)?.strings.flatMap(({ value }) => value.split(/, */));

function withDocuments(workspace: Workspace, definitions: readonly Definition[]): ListEntry[] {
  return definitions.flatMap((definition) => {
    const file = workspace.read(definition.path);
    return "text" in file ? { ...definition, document: documentOf(file) } : [];
  });
}

/** Every skill and command that is found at launch, listed or not. */
export function listSkills(loader: Loader, workspace: Workspace): ListEntry[] {
  const names = new Set<string>();
  const entries = withDocuments(workspace, skillsOf(loader)).map((skill): ListEntry => {
    const { name, kind, document } = skill;
    if (names.size === names.add(name).size) return { ...skill, obstacle: "namesake" };
    const text = textOfSkill(loader, skill);
    if (text === undefined) return { ...skill, obstacle: "switched-off" };
    return kind === "skill" && rulePathsOf(document) ? { ...skill, obstacle: "paths" } : { ...skill, text };
  });
  return withinBudget(loader, entries);
}

function textOfSkill({ settings }: Loader, { name, kind, document }: ListEntry): string | undefined {
  const override = settings.all("skillOverrides", name).at(-1)?.value;
  if (
    fieldOf(document, "disable-model-invocation") === "true" ||
    override === "off" ||
    override === "user-invocable-only"
  )
    return undefined;
  if (override === "name-only") return `- ${name}`;
  const firstLine =
    /\S.*/
      .exec(document.text.slice(document.bodyStart))?.[0]
      .replace(/^#+\s*/, "")
      .trim() ?? "Skill";
  const standIn = firstLine.length > FIRST_LINE_LIMIT ? `${firstLine.slice(0, FIRST_LINE_LIMIT - 3)}...` : firstLine;
  const description = [fieldOf(document, "description") ?? standIn, fieldOf(document, "when_to_use")]
    .filter(Boolean)
    .join(" - ");
  const limit = Number(settings.all("skillListingMaxDescChars").at(-1)?.value ?? DEFAULT_DESCRIPTION_LIMIT);
  const alias = kind === "skill" ? fieldOf(document, "name") : undefined;
  return `- ${name}${alias && alias !== name ? ` (${alias})` : ""}: ${shortened(description, limit)}`;
}

/** How many characters the project's and the user's entries may take together. */
export function skillBudgetOf({ settings, launch }: Loader): number {
  const fraction = Number(settings.all("skillListingBudgetFraction").at(-1)?.value ?? 0.01);
  const total =
    Number(settings.variable("SLASH_COMMAND_TOOL_CHAR_BUDGET")) || BUDGETS[launch.window ?? "200k"] * fraction * 100;
  return total - BUNDLED_LENGTH.whole;
}

/** Claude Code cuts the least used first. With no record of use, that is the last. */
function withinBudget(loader: Loader, entries: readonly ListEntry[]): ListEntry[] {
  const listed = entries.filter(({ text }) => text !== undefined);
  if (sum(listed, ({ text = "" }) => text.length + 1) <= skillBudgetOf(loader)) return [...entries];
  let room =
    skillBudgetOf(loader) + BUNDLED_LENGTH.whole - BUNDLED_LENGTH.cut - sum(listed, ({ name }) => `- ${name}\n`.length);
  return entries.map((entry) => {
    const bare = `- ${entry.name}`;
    const needed = (entry.text ?? bare).length - bare.length;
    if (needed > 0 && needed > room) return { ...entry, text: bare, obstacle: "budget" };
    room -= needed;
    return entry;
  });
}

/** For each file that Claude opens in turn, the skills that it adds: those whose `paths` match, and those of nested folders. */
export function skillsAddedBy(loader: Loader, workspace: Workspace, files: readonly AbsolutePath[]): ListEntry[][] {
  if (files.length === 0) return [];
  const { launchDir, repository } = loader.folders;
  const gitIgnore = new GitIgnore(workspace, repository?.root ?? launchDir);
  const atLaunch = listSkills(loader, workspace);
  const nestedIn = (folder: AbsolutePath) =>
    withDocuments(workspace, skillsIn(workspace, join(folder, ".claude"), "project")).map((skill) => {
      const place = relative(launchDir, folder);
      if (!atLaunch.some(({ name }) => name === skill.name))
        return { skill, note: ` (from ${place}/.claude/skills — applies when working on files under ${place}/)` };
      const note = ` (scoped to ${place}/ — use this instead of the unscoped "${skill.name}" skill when the files being changed are under ${place}/)`;
      return { skill: { ...skill, name: `${place}:${skill.name}` }, note };
    });
  const seen = new Set<string>();
  return files.map((file) => {
    const nested = foldersBetween(launchDir, dirname(file))
      .slice(1)
      .filter((folder) => !gitIgnore.ignores(folder, "folder"));
    const waiting = atLaunch.filter(({ obstacle }) => obstacle === "paths").map((skill) => ({ skill, note: "" }));
    return [...waiting, ...nested.flatMap(nestedIn)]
      .flatMap(({ skill, note }): ListEntry[] => {
        const text = textOfSkill(loader, skill);
        const matches = rulePathsOf(skill.document)?.matches(relative(launchDir, file)) ?? true;
        const isAdded =
          text !== undefined && matches && loader.isInLaunchFolder(file) && seen.size < seen.add(skill.path).size;
        return isAdded ? [{ ...skill, text: text + note, obstacle: undefined }] : [];
      })
      .sort((a, b) => compareText(a.name, b.name));
  });
}

/** Every subagent's file that is found, listed or not, by name. */
export function listAgents(loader: Loader, workspace: Workspace): ListEntry[] {
  const names = new Set<string>();
  const agents = withDocuments(workspace, agentFilesOf(loader)).map((agent): ListEntry => {
    const [name, description] = ["name", "description"].map((key) => fieldOf(agent.document, key));
    if (name === undefined || description === undefined) return { ...agent, obstacle: "missing-field" };
    if (names.size === names.add(name).size) return { ...agent, name, obstacle: "namesake" };
    const [tools, denied] = ["tools", "disallowedTools"].map((key) => namesIn(agent.document, key)?.join(", "));
    const access = tools ?? (denied ? `All tools except ${denied}` : "All tools");
    return { ...agent, name, text: `- ${name}: ${description} (Tools: ${access})` };
  });
  return agents.sort((a, b) => compareText(a.name, b.name));
}
