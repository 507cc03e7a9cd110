/** The commands that a block of code lists, one a line, for the sentence above it. */
import { posix } from "node:path";
import { countLeading } from "../base/collections";
import { derived } from "../base/memo";
import { spanOf, textAt, type Span } from "../base/span";
import { SHELL_LANGUAGE } from "../commands/shell-commands";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Fence, Statement } from "../syntax/statements";
import { isPlainlyCommand } from "./bare-literals";
import { occasionIn } from "./moments";
import { has, startsWith, without } from "./phrases";
import { DEMANDS, NEGATIONS } from "./polarity";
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

/** A heading right above a block, a comment within it, or a sentence that points back at it, says of its commands what a sentence would. */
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
      ...pointingBack(fence, blocks.slice(at + 1, at + 3), document),
    ];
  }),
);

/** "All must pass before committing", with the commands above it filled in. */
function pointingBack(fence: Fence, [below, further]: readonly Block[], document: Document): Statement[] {
  if (below?.kind !== "paragraph" || below.parent !== fence.block.parent) return [];
  const statements = document.statements();
  const statement = statements[countLeading(statements, ({ start }) => start < below.start)];
  const goesOnBelow = further !== undefined && further.kind !== "heading" && further.kind !== "paragraph";
  if (statement?.block !== below || goesOnBelow || endsOpen(statement.text)) return [];
  const tokens = tokensOf(statement.text);
  const occasion = has(tokens, "passing", "run") ? occasionIn(tokens) : undefined;
  if (!occasion) return [];
  const rest = [...tokens.slice(0, occasion.from), ...tokens.slice(occasion.to)];
  // Any further word could name something else than the block, as in "all tests must pass".
  const others = without(rest, ...POINTERS, "passing", "run", ...DEMANDS, "padding", "targetNouns", "checkNouns");
  const commands = listedIn(fence).flatMap((line) => (isOptional(line) ? [] : `\`${line.command}\``));
  const isPlain = others.every(({ kind, word }) => kind === "sign" || word?.role === "number");
  if (!has(rest, ...POINTERS) || !isPlain || commands.length === 0) return [];
  return [{ ...statement, text: `${statement.text.replace(/[.!。]([*_]*)$/, "$1")}: ${commands.join(", ")}` }];
}

const POINTERS = ["every", "demonstratives", "pronoun", "pointsBack"] as const;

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
