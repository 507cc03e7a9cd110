import { basename, dirname, join, relative } from "../../base/paths";
import { FILE_START } from "../../base/span";
import { code, shortened } from "../../base/wording";
import { linesToRemove } from "../../edits/removal";
import { importTarget } from "../../loading/import-target";
import { MEMORY_INDEX } from "../../loading/locations";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { maskFor } from "../../syntax/hazards/mask";
import type { Check, Finding, Fix } from "../check";
import { namesTopic, topicLinksOf } from "./memory-links";

const MEMORY = "~/.claude/projects/-repo/memory";
const index = { [`${MEMORY}/MEMORY.md`]: "- [Tax sandbox](tax.md): rejects zero totals\n" };

export const brokenMemoryIndex: Check = {
  id: "broken-memory-index",
  severity: "warning",
  summary: "MEMORY.md links to a missing topic file, or leaves one out.",
  explanation: `MEMORY.md is the only file of auto memory that loads, and Claude finds the topic files through its links. A link to a file that is gone is a
warning, since Claude looks for it in vain. A topic file that the index does not name is reported as info, since Claude can easily miss it. The
fixes remove the line, or add one. On the command line this check needs \`--user\`.`,
  example: { bad: index, good: { ...index, [`${MEMORY}/tax.md`]: "The sandbox answers 422 for an empty basket.\n" } },

  *inFile(file, snapshot) {
    const memory = snapshot.loader.autoMemory;
    if (!memory?.enabled) return;
    if (file.kind === "memory-index") yield* deadLinks(file, snapshot);
    else if (file.kind === "memory-topic") yield* unlinked(file, join(memory.folder, MEMORY_INDEX), snapshot);
  },
};

function* deadLinks({ path, document }: MemoryFile, { workspace, root }: Snapshot): Iterable<Finding> {
  const links = topicLinksOf(document);
  const lineOf = (offset = -1) => (offset < 0 ? -1 : document.lines().lineAt(offset));
  for (const [position, link] of links.entries()) {
    // Claude also links to the project's files, from its root.
    const targets = [path, join(root, MEMORY_INDEX)].map((from) => importTarget(workspace.platform, from, link.path));
    if (targets.some((target) => workspace.kindOf(target) !== undefined || !workspace.canSee(target))) continue;
    const sharesLine = [links[position - 1], links[position + 1]].some(
      (other) => lineOf(other?.start) === lineOf(link.start),
    );
    const [title, span] = sharesLine ? ["Remove the link", link] : ["Remove the line", linesToRemove(document, link)];
    yield {
      span: link,
      message: `Claude will look for ${code(link.path)}, which does not exist. Remove the line, or restore the file.`,
      fixes: [{ title, edit: (plan) => plan.remove(path, span) }],
    };
  }
}

function* unlinked({ path, document }: MemoryFile, indexPath: string, snapshot: Snapshot): Iterable<Finding> {
  const indexFile = snapshot.memoryFileAt(indexPath);
  if (indexFile && namesTopic(indexFile.document, basename(path))) return;
  const field = (key: string) => document.frontmatter?.fields.get(key)?.strings[0]?.value;
  const title = field("name") ?? document.sections()[0]?.title ?? basename(path).replace(/\.md$/, "");
  const description = field("description");
  const url = relative(dirname(indexFile?.path ?? indexPath), path).replace(
    /[ ()%#]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  const shown = (text: string, limit: number) => shortened(maskFor(document).over(text), limit);
  const line = `- [${shown(title, 80).replace(/[[\]]/g, "\\$&")}](${url})${description ? `: ${shown(description, 150)}` : ""}\n`;
  const fix: Fix = {
    title: "Add a line to MEMORY.md",
    edit: (plan) => plan.append(indexPath, line),
  };
  const message =
    "MEMORY.md does not name this file, so Claude is not told of it. Add a line there, or delete the file.";
  yield { span: FILE_START, severity: "info", message, fixes: [fix] };
}
