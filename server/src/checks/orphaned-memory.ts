import { basename, dirname, join, rootOf, type AbsolutePath } from "../base/paths";
import { FILE_START } from "../base/span";
import { code } from "../base/wording";
import { MEMORY_INDEX } from "../loading/locations";
import { COMMON_FILE } from "../project/file-names";
import type { Snapshot } from "../snapshot/snapshot";
import { parseDocument } from "../syntax/document";
import { mentionsIn } from "../syntax/mentions";
import { textOf, type Layout } from "../workspace/workspace";
import type { Check, Fix } from "./check";

const memory = { "~/.claude/projects/-old-repo/memory/MEMORY.md": "- `src/tax/sandbox.ts` rejects a zero total.\n" };
const MAX_NOTES = 50;

export const orphanedMemory: Check = {
  id: "orphaned-memory",
  severity: "warning",
  summary: "This project's old auto memory is stored under another folder's name.",
  explanation: `Claude Code keeps auto memory under the project's path, so after a move, or a start in a folder with a similar
name, Claude starts with none. The check runs only with your own files. It reports a memory whose folder is gone, was beside this one
or had its name, and whose notes name mostly files of this project.

Nothing is merged for you: the fixes open the two, so that you can carry over what is still true.`,
  example: {
    bad: { ...memory, "CLAUDE.md": "- Keep prices in cents.\n", "src/tax/sandbox.ts": "" },
    good: { "CLAUDE.md": "- Keep prices in cents.\n", "src/tax/sandbox.ts": "" },
  },

  *inLoadGraph(snapshot) {
    const { workspace, loader } = snapshot;
    const { autoMemory, folders } = loader;
    if (!autoMemory?.enabled || !folders.personal) return;
    const projects = join(folders.personal.configDir, "projects");
    const own = join(autoMemory.folder, MEMORY_INDEX);
    const goTo = (title: string, path: string): Fix[] =>
      workspace.kindOf(path) ? [{ title, goTo: { path, span: FILE_START } }] : [];
    for (const name of workspace.list(projects)) {
      const path = join(projects, `${name}/memory/${MEMORY_INDEX}`);
      if (path === own || !isNamedAlike(name, snapshot) || !workspace.kindOf(path) || isInUse(workspace, name))
        continue;
      const named = filesNamedIn(dirname(path), snapshot);
      if (!named) continue;
      yield {
        path,
        span: FILE_START,
        message: `This auto memory does not load in this project, though it is about ${code(named)}. Move what is still true to the project's own, in ${code(snapshot.label(autoMemory.folder))}.`,
        fixes: [...goTo("Open this memory", path), ...goTo("Open the project's memory", own)],
      };
    }
  },
};

function isNamedAlike(name: string, { root }: Snapshot): boolean {
  const dashed = (path: string) => path.replace(/[^a-zA-Z0-9]/g, "-").toLowerCase();
  const other = name.toLowerCase();
  return other.includes(`-${dashed(basename(root))}`) || other.startsWith(`${dashed(dirname(root))}-`);
}

/** Whether some folder has a path that Claude Code would give this name, and so may still use the memory. */
function isInUse(layout: Layout, name: string, folder = rootOf(layout.platform.home)): boolean {
  const dashed = folder.replace(/[^a-zA-Z0-9]/g, "-");
  if (dashed === name) return layout.list(folder).length > 0;
  const leadsOn = name.startsWith(dashed) && (folder.endsWith("/") || name[dashed.length] === "-");
  return leadsOn && layout.list(folder).some((child) => isInUse(layout, name, join(folder, child)));
}

/** One of them, if most of the paths in the notes are this project's. */
function filesNamedIn(folder: AbsolutePath, { workspace, index }: Snapshot): string | undefined {
  const notes = workspace
    .list(folder)
    .slice(0, MAX_NOTES)
    .map((name) => textOf(workspace, join(folder, name)) ?? "");
  const paths = notes
    .flatMap((text) => mentionsIn(parseDocument(text)))
    .filter(({ form, path }) => form === "code" && /\w\/.*\.\w+$/.test(path));
  const found = paths.filter(({ path }) => index.has(path) && !COMMON_FILE.test(basename(path)));
  return found.length * 2 >= paths.length ? found[0]?.path : undefined;
}
