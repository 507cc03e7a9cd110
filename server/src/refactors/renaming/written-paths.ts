/** The paths in a text that follow a rename. */
import { spansMatching } from "../../base/matches";
import { FILE_START, textAt, type Span } from "../../base/span";
import { doubtAbout, isMade } from "../../prose/assertions";
import { surroundingsOf } from "../../prose/surroundings";
import { looseMentionsOf } from "../../references/paths/loose-mentions";
import { variablePathsIn } from "../../references/paths/variable-paths";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Document } from "../../syntax/document";
import { mentionsIn, spellsOutFolder, type Mention, type WrittenPath } from "../../syntax/mentions";

/** The folders before the first wildcard of a word such as `src/api/*.ts`. */
const START_OF_GLOB = /(?<=^|[\s`'"])(?:[\p{L}\p{M}\p{N}_.@+-]+\/)+(?=[^\s/`*{<]{0,100}[*{<])/gu;
const IN_PERMISSION = /(?<=[\s("'])(?:[\w.-]+\/)+[\w.-]*/g;
const CHANGES_FOLDER = /(?:^[ \t$>]*|[;&(] *|RUN )(?:cd|pushd|WORKDIR) |working[-_]directory/m;

/** Whether neither backticks nor a link mark it as a path. */
export const isUnmarked = ({ form }: WrittenPath): boolean => form === "script" || form === "fenced" || form === "text";

export function writtenPathsIn(file: MemoryFile): WrittenPath[] {
  const { document } = file;
  // A record tells where a file was at the time, and only its links must work today.
  if (file.kind === "record") return mentionsIn(document).filter(({ form }) => form === "link");
  const codeSpans = document.allBlocks().flatMap(({ inlines }) => inlines.filter(({ kind }) => kind === "code"));
  // A skill's permission to run a script must name what its text names.
  const permissions = document.frontmatter?.fields.get("allowed-tools")?.value ?? FILE_START;
  const matching = (pattern: RegExp, span: Span, form: Mention["form"]): WrittenPath[] =>
    spansMatching(pattern, document.text, span).map((at) => ({ ...at, path: textAt(document.text, at), form }));
  return [
    ...mentionsIn(document),
    ...codeSpans.flatMap((span) => matching(START_OF_GLOB, span, "code")),
    ...looseMentionsOf(file).filter((mention) => isUnmarked(mention) && isOfToday(mention, document)),
    ...variablePathsIn(file),
    ...matching(IN_PERMISSION, permissions, "fenced"),
  ];
}

/** With no marks around it, a path must be spelled out from the usual folders, and not said to be past or yet to be made. */
function isOfToday({ path, start, holder, block }: Mention, document: Document): boolean {
  if (document.text[start - 1] === "@") return true;
  if (!spellsOutFolder(path)) return false;
  if (block.kind === "code") return !CHANGES_FOLDER.test(document.text.slice(block.start, start));
  const around = surroundingsOf(document, holder, block);
  return !doubtAbout(around) && !isMade(around, path.endsWith("/"));
}
