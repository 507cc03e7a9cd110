/** The commands that a document shows in backticks and in blocks of shell code. Nothing here is run. */
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import { FENCE_LINE, type Block } from "../syntax/block";
import type { Document } from "../syntax/document";

export interface ShellWord extends Span {
  /** Without its quotes. */
  readonly text: string;
}

export interface ShellCommand {
  /** The program first. Variables that are set for it, comments and redirections are left out. */
  readonly words: readonly [ShellWord, ...ShellWord[]];
  /** The code span, or the line of a code block. */
  readonly holder: Span;
  readonly block: Block;
  /** Where the last `cd` before it leads, and whether that is on its own line. */
  readonly entered?: { readonly folder: string; readonly sameLine: boolean };
  /** The comments on its line and above it. */
  readonly comment: string;
}

export const SHELL_LANGUAGE =
  /^(?:|(?:ba|z|fi)?sh|shell(?:script|-session)?|console|terminal|powershell|pwsh|ps1|cmd|bat|text|txt)$/i;
/** A block of plain text, or without a language, is as often no shell at all. */
export const isNamedShell = (language = ""): boolean =>
  SHELL_LANGUAGE.test(language) && !/^(?:te?xt)?$/i.test(language);

const TOKEN = /#.*|&&|\|\|?|[;&()]|(?:"[^"]*"|'[^']*'|<[^<>]*>|[^\s;&|()"'])+|["']/g;
const SEPARATOR = /^(?:&&|\|\|?|[;&()])$/;
/** A redirection, or the dash or arrow before a description. */
const END_OF_ARGUMENTS = /^(?:\d?>|<$|<<|-$|[–—→←]|=>|->|\/\/|\.\.\.$)/;
const PREFIX = /^(?:[$>%❯]|sudo|time|env|corepack|[A-Za-z_]\w*=.*)$/;

/** The branch of a drawn tree, whose `|` is no pipe and whose brackets hold a note. */
const DRAWN = /^[\s|│]*(?:[├└┣┗╰]|[|`+\\]--)/;

/** In source order. */
export const shellCommandsIn = derived((document: Document): readonly ShellCommand[] =>
  document.allBlocks().flatMap((block) => {
    if (block.kind === "code") return SHELL_LANGUAGE.test(block.language ?? "") ? inBlock(document.text, block) : [];
    return block.inlines.flatMap((holder) => {
      if (holder.kind !== "code" || !/\s/.test(holder.value ?? "")) return [];
      const source = textAt(document.text, holder).replace(/`|\r?\n[ \t>]*/g, (gap) =>
        gap === "`" ? " " : "\n".repeat(gap.length),
      );
      return commandsOf(tokensOf(source, holder.start), source, { holder, block, comment: "" });
    });
  }),
);

function inBlock(text: string, block: Block): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let [above, isContinued] = ["", false];
  let entered: ShellCommand["entered"];
  let hereDocumentEnd: string | undefined;
  for (const { 0: line, index } of textAt(text, block).matchAll(/^.*/gm)) {
    if (hereDocumentEnd !== undefined) {
      if (line.trim() === hereDocumentEnd) hereDocumentEnd = undefined;
      continue;
    }
    const holder = { start: block.start + index, end: block.start + index + line.length };
    const tokens = tokensOf(line, holder.start);
    const own = tokens.at(-1)?.text.startsWith("#") ? (tokens.at(-1)?.text ?? "") : "";
    if (tokens.length <= (own ? 1 : 0)) above = own;
    const found =
      isContinued || DRAWN.test(line) || FENCE_LINE.test(line)
        ? []
        : commandsOf(tokens, line, { holder, block, entered, comment: `${above} ${own}` });
    for (const command of found) commands.push(command);
    const folder = found.findLast(({ words }) => words[0].text === "cd")?.words[1]?.text;
    if (folder !== undefined) entered = { folder, sameLine: false };
    hereDocumentEnd = /<<-? ?["']?([A-Z]\w*)/.exec(line)?.[1];
    isContinued = line.trimEnd().endsWith("\\") && !/&&\s*\\\s*$/.test(line);
  }
  return commands;
}

const tokensOf = (source: string, offset: number): ShellWord[] =>
  [...source.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    start: offset + index,
    end: offset + index + token.length,
    text: token.replace(/["']/g, ""),
  }));

function commandsOf(
  tokens: readonly ShellWord[],
  source: string,
  setting: Omit<ShellCommand, "words">,
): ShellCommand[] {
  const groups: ShellWord[][] = [[]];
  let hasEnded = false;
  for (const token of tokens) {
    const words = groups.at(-1) ?? [];
    const at = token.start - setting.holder.start;
    if (SEPARATOR.test(token.text)) {
      groups.push([]);
      hasEnded = false;
    } else if (words.length > 0 || !PREFIX.test(token.text)) {
      // A wide gap sets a description apart from its command.
      const isApart = words.length > 1 && /^(?: {2}|.\t)$/.test(source.slice(at - 2, at));
      hasEnded ||= isApart || token.text.startsWith("#") || END_OF_ARGUMENTS.test(token.text);
      if (!hasEnded) words.push(token);
    }
  }
  let { entered } = setting;
  return groups.flatMap(([program, ...rest]) => {
    if (!program) return [];
    const command: ShellCommand = { ...setting, entered, words: [program, ...rest] };
    if (program.text === "cd" && rest[0]) entered = { folder: rest[0].text, sameLine: true };
    return [command];
  });
}
