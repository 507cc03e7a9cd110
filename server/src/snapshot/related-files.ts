/** The project's other texts that an agent reads. They never load as memory, but they go stale in the same ways. */
import { compareText } from "../base/collections";
import { memoize } from "../base/memo";
import { dirname, isInside, join, relative, type AbsolutePath } from "../base/paths";
import { parentOf, type ProjectPath } from "../base/project-paths";
import { definitionsIn, SKILL_FILE } from "../loading/skills";
import { isHistorical } from "../project/historical-pages";
import { declaresProvenance, isInstalledSkill } from "../project/installed-skills";
import { instructionFilesOf } from "../project/other-tools";
import { ownerOf, type Owner } from "../project/ownership";
import type { Project } from "../project/project";
import { resolvePath } from "../project/resolve-path";
import { documentOf } from "../syntax/document";
import { mentionsIn } from "../syntax/mentions";
import { textOf } from "../workspace/workspace";
import { memoryFoldersAt, type Inventory, type MemoryFile, type RelatedKind } from "./memory-files";

const PAGE = /\.(?:mdx?|markdown)$/i;
/** The way into a skill's folder, wherever the project keeps its skills. */
const INTO_SKILL = /^(?:.*?\/)?skills\/[^/]+(?=\/)/;

/** By real path, in its order. A file that is a memory file too is left out. */
export function findRelatedFiles(project: Project, { files }: Inventory): ReadonlyMap<string, MemoryFile> {
  const { workspace, root, index } = project;
  const related = new Map<string, MemoryFile>();
  const add = (named: AbsolutePath, kind: RelatedKind, folder: AbsolutePath): MemoryFile | undefined => {
    const path = workspace.realPath(named);
    if (path === undefined || files.has(path) || related.has(path) || !isInside(root, path)) return undefined;
    const owner = index.has(relative(root, path)) ? ownerOfText(project, relative(root, path)) : "third-party";
    const read = owner === "third-party" ? undefined : workspace.read(path);
    if (!read || "problem" in read) return undefined;
    const document = documentOf(read);
    // A page without frontmatter among the subagents is their documentation.
    if (kind === "agent" && !document.frontmatter) return undefined;
    if ((kind === "command" || kind === "agent") && declaresProvenance(document)) return undefined;
    const file: MemoryFile = { path, kind, scope: "project", owner, folder, document, entries: [] };
    related.set(path, file);
    return file;
  };
  const isRecord = memoize((page: AbsolutePath) => isHistorical(relative(root, page), textOf(workspace, page) ?? ""));

  for (const folder of memoryFoldersAt(index, root)) {
    for (const { path, kind } of definitionsIn(workspace, join(folder, ".claude"), "project")) {
      const file = add(path, kind, folder);
      if (file?.kind !== "skill") continue;
      for (const page of pagesNamedIn(file, project))
        if (isInside(dirname(file.path), page)) add(page, isRecord(page) ? "record" : kind, folder);
    }
  }
  for (const { file, folder } of instructionFilesOf(index)) add(join(root, file), "instructions", join(root, folder));
  for (const file of files.values())
    if (file.owner === "project" && file.scope !== "auto-memory" && isInside(root, file.path))
      for (const page of pagesNamedIn(file, project)) add(page, isRecord(page) ? "record" : "page", dirname(page));
  return new Map([...related].sort(([a], [b]) => compareText(a, b)));
}

/** The Markdown files that a text links to, or names in backticks. A name that fits several files is no link. */
function pagesNamedIn({ path, document }: MemoryFile, { root, index }: Project): AbsolutePath[] {
  return mentionsIn(document).flatMap((mention) => {
    const found = PAGE.test(mention.path) ? resolvePath(index, relative(root, path), mention) : undefined;
    return found?.kind === "file" && found.targets.length === 1 ? found.targets.map((page) => join(root, page)) : [];
  });
}

/** To `ownerOf` all that lies among skills is a third party's, and here each skill is judged by itself. */
function ownerOfText(project: Project, file: ProjectPath): Owner {
  const [skill] = INTO_SKILL.exec(file) ?? [];
  if (skill === undefined) return ownerOf(file);
  const read = project.workspace.read(join(project.root, `${skill}/${SKILL_FILE}`));
  if (isInstalledSkill(project, skill) || ("text" in read && declaresProvenance(documentOf(read))))
    return "third-party";
  return ownerOf(parentOf(parentOf(skill)) + file.slice(skill.length));
}
