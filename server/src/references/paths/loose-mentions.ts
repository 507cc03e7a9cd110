/** Paths that no backticks or link mark as such: in code blocks and in plain text. And globs. */
import { groupBy } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { extname } from "../../base/paths";
import { textAt, type Span } from "../../base/span";
import { shellCommandsIn, type ShellCommand } from "../../commands/shell-commands";
import { KNOWN_EXTENSIONS } from "../../project/file-names";
import { isRelated, type MemoryFile } from "../../snapshot/memory-files";
import { codeSpanAround, type Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { isPlainPath, PLACE_IN_FILE, type Mention } from "../../syntax/mentions";
import { drawingsIn } from "../drawings";
import { variablePathsIn } from "./variable-paths";

const PATH_IN_TEXT = /(?<![\w./@:~$<{*\\-])(?:\.{1,2}\/)?\.?\w[\w-]*(?:[./]+[\w-]+)*\/?(?![\w/*<{\\(-])/g;
const GLOB = /^(?:\.{1,2}\/)*[\w.@-]*[\w./@-]*\*[\w./*@-]*$/;
/** The folders before a part that stands for any name, as in `src/jobs/<name>.ts`. A folder of notes is gone whenever it is empty. */
const BEFORE_PLACEHOLDER = /^(?:[\w.@-]+\/)+(?=[\w.-]*[<{])(?=\S*$)(?!\S*\.md$)/;
/** Their first operand is a file that must exist. */
const INTERPRETER = /^(?:(?:ba|z)?sh|source|node|tsx|ts-node|python3?|pytest|ruby|rspec|php|pwsh|vitest|jest|bats)$/;
/** What these name need not be there, before or afterwards. */
const MAKER = /^(?:rm|touch|mkdir|mv|git|curl|wget|tee|echo|find|grep|rg|ln)$/;

export const looseMentionsIn = derived((document: Document): readonly Mention[] => {
  const drawn = new Set(drawingsIn(document).map(({ block }) => block));
  const commands = groupBy(shellCommandsIn(document), ({ block }) => block);
  return document.allBlocks().flatMap((block) => {
    if (block.kind !== "code") return inProse(document, block);
    if (drawn.has(block)) return [];
    if (commands.has(block)) return commands.get(block)?.flatMap(inCommand) ?? [];
    return inText(document, block, block, "fenced").map((mention) => ({
      ...mention,
      holder: document.lines().wholeLines(mention),
    }));
  });
});

export const looseMentionsOf = (file: MemoryFile): readonly Mention[] => [
  ...looseMentionsIn(file.document),
  ...(isRelated(file) ? attachmentsIn(file.document) : []),
  ...variablePathsIn(file).flatMap((written) => {
    const block = file.document.blockAt(written.start);
    return block ? { ...written, block, holder: codeSpanAround(block, written) ?? written } : [];
  }),
];

/** Outside memory, `@path` attaches a file, and a reader tries it like any other path. In memory it is an import. */
const attachmentsIn = (document: Document): Mention[] =>
  document
    .imports()
    .flatMap(({ start, end, block, inSourceOnly }) =>
      (inSourceOnly ? [] : inText(document, { start: start + 1, end }, block, "text")).filter(
        (mention) => mention.start === start + 1,
      ),
    );

function inProse(document: Document, block: Block): Mention[] {
  let linkEnd = 0;
  return block.inlines.flatMap((inline): Mention[] => {
    const { kind, value = "", start, end } = inline;
    if (kind === "link" || kind === "image") linkEnd = end;
    if (kind === "text") return end <= linkEnd ? [] : inText(document, inline, block, "text");
    if (kind !== "code" || !value.includes("/")) return [];
    const [path, form] = GLOB.test(value)
      ? [value, "glob" as const]
      : [BEFORE_PLACEHOLDER.exec(value)?.[0], "prefix" as const];
    const at = start + textAt(document.text, inline).indexOf(value);
    return path ? [{ start: at, end: at + path.length, path, form, holder: inline, block }] : [];
  });
}

function inText(document: Document, span: Span, block: Block, form: Mention["form"]): Mention[] {
  const text = textAt(document.text, span);
  return (/[./]\w/.test(text) ? allMatches(PATH_IN_TEXT, text) : []).flatMap(({ 0: path, index }) => {
    const own = { start: span.start + index, end: span.start + index + path.length };
    const isNamed = KNOWN_EXTENSIONS.has(extname(path)) || /\/.*\/$/.test(path);
    return isNamed ? { ...own, path, form, holder: own, block } : [];
  });
}

function inCommand({ words, holder, block }: ShellCommand): Mention[] {
  if (MAKER.test(words[0].text)) return [];
  const operands = words.filter(({ text }) => !text.startsWith("-"));
  const interpreter = operands.findLastIndex(({ text }) => INTERPRETER.test(text));
  return operands.flatMap((word, at): Mention[] => {
    const path = word.text.replace(PLACE_IN_FILE, "");
    if (word.end - word.start !== word.text.length || !isPlainPath(path)) return [];
    const isRun = (at === 0 && path.includes("/")) || (interpreter >= 0 && at === interpreter + 1);
    return [
      { start: word.start, end: word.start + path.length, path, form: isRun ? "script" : "fenced", holder, block },
    ];
  });
}
