/** The commands that a block of code lists, one a line, for the sentence above it. */
import { posix } from "node:path";
import { derived } from "../base/memo";
import { spanOf, textAt, type Span } from "../base/span";
import { SHELL_LANGUAGE } from "../commands/shell-commands";
import type { Document } from "../syntax/document";
import type { Fence, Statement } from "../syntax/statements";
import { isPlainlyCommand } from "./bare-literals";
import { occasionIn } from "./moments";
import { has, startsWith } from "./phrases";
import { NEGATIONS } from "./polarity";
import { tokensOf } from "./sentence";

export interface FenceLine extends Span {
  readonly command: string;
  /** That of its line, or else the one above it. */
  readonly comment: string;
}

/** A longer block is a reference, and no list of what to run. */
const MAX_COMMANDS = 10;

/** With those that a backslash joins to it. */
const LINE = /^(?:.*\\ ?\n)*.*/gm;

/** Whether a sentence ends in a colon, and so goes on below. */
export const endsOpen = (text: string): boolean => /[:：][*_]*$/.test(text);

export function listedIn(fence: Fence): FenceLine[] {
  const lines = linesOf(fence);
  return lines.length > MAX_COMMANDS ? [] : lines;
}

/** A heading right above a block, or a comment within it, says of its commands what a sentence would. */
export const statementsInFences = derived((document: Document): readonly Statement[] =>
  document.allBlocks().flatMap((block, at, blocks): Statement[] => {
    if (block.kind !== "code") return [];
    const [fence, section] = [{ block, text: textAt(document.text, block) }, document.sectionAt(block.start)];
    const context = { block, section, leadIns: [], codeSpans: [] };
    const isBelowHeading = section !== undefined && blocks[at - 1] === section.heading;
    return [
      ...(isBelowHeading ? [{ ...context, ...spanOf(block), text: `${section.title}:`, fence }] : []),
      ...(fence.text.includes("#") ? linesOf(fence) : [])
        // In a block, "when done" ends a recipe, and not a turn.
        .filter(({ comment }) => (occasionIn(tokensOf(comment))?.moment ?? "finish") !== "finish")
        .map((line) => ({ ...context, ...spanOf(line), text: `${line.comment}: \`${line.command}\`` })),
    ];
  }),
);

/** After a `cd` on a line of its own, each command has that before it. */
function linesOf({ block, text }: Fence): FenceLine[] {
  if (!SHELL_LANGUAGE.test(block.language ?? "")) return [];
  const lines: FenceLine[] = [];
  let [above, folder] = ["", "."];
  for (const { 0: line, index } of text.replace(/\r(?=\n)/g, " ").matchAll(LINE)) {
    const [written = "", comment] = line.replace(/^[\s>]*(?:\$ )?/, "").split(/(?:^|\s)#+(?: |$)/);
    const command = written.replace(/\s*\\ ?\n\s*|\s+/g, " ").trim();
    const span = { start: block.start + index, end: block.start + index + line.trimEnd().length };
    if (command === "") above = comment?.trim() ?? "";
    else if (/^cd \S+$/.test(command)) folder = posix.join(folder, command.slice("cd ".length));
    else if (isPlainlyCommand(command))
      lines.push({
        ...span,
        command: /^\.\/?$/.test(folder) ? command : `cd ${folder} && ${command}`,
        comment: comment?.trim() ?? above,
      });
  }
  return lines;
}

/** Whether its comment makes it an alternative, or leaves it to some cases. */
export function isOptional({ comment }: FenceLine): boolean {
  const tokens = tokensOf(comment);
  return (
    startsWith(tokens, "or") || has(tokens, "needless", "may", "whenever", "only", "except", "insteadOf", ...NEGATIONS)
  );
}
