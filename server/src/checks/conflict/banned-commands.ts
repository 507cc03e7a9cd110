/** Commands that one place forbids, and that a block of code in another tells Claude to run. */
import { runs } from "../../../../hooks/commands";
import { groupBy, uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { spanOf, textAt, type Span } from "../../base/span";
import { isProgram } from "../../commands/programs";
import { shellCommandsIn, type ShellCommand } from "../../commands/shell-commands";
import { clausesOf } from "../../prose/clauses";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { enforceablesOf } from "../../prose/enforceable";
import { headingContextOf, isExample } from "../../prose/heading-context";
import { endsWith, has, startsWith } from "../../prose/phrases";
import { BANS } from "../../prose/polarity";
import { tokensOf } from "../../prose/sentence";
import { MAX_TITLE_WORDS, splitIntoClauses, type Surroundings } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import { PeerIndex } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import { overlapOf } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";
import type { Conflict } from "./conflict";

interface CommandMention extends Span {
  readonly line: string;
  /** A ban has none. */
  readonly command?: ShellCommand;
  /** The other programs that a ban's sentence names, which tend to be what to use instead. */
  readonly alternatives?: readonly string[];
}

const MAX_MENTIONS_A_PROGRAM = 16;

export function bannedCommandsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const peersOn = PEERS.around(snapshot, file);
  return [...mentionsByProgram(file.document)].flatMap(([program, own]) => {
    // A folder may have its own tools.
    const peers = [{ file, items: own }, ...peersOn(program)].filter((peer) => peer.file.folder === file.folder);
    return own.flatMap((mention) => {
      for (const { file: other, items } of peers) {
        const opposite = items.find(
          (item) => isBroken(mention, item, other.document) || isBroken(item, mention, file.document),
        );
        // In one section, the author has set the two side by side.
        const isBeside =
          opposite &&
          other === file &&
          file.document.sectionAt(mention.start) === file.document.sectionAt(opposite.start);
        const overlap = opposite && !isBeside && overlapOf(snapshot, file, other);
        if (overlap)
          return { span: mention, matter: " on whether to run it", other: { file: other, span: opposite }, overlap };
      }
      return [];
    });
  });
}

/** `document` holds the command. */
function isBroken(ban: CommandMention, { command, line }: CommandMention, document: Document): boolean {
  if (ban.command || !command || !runs(line, ban.line)) return false;
  // `pip install uv` is how one comes to follow "use `uv`, not `pip`".
  if (command.words.slice(1).some(({ text }) => ban.alternatives?.includes(text))) return false;
  const around = surroundingsOfCommand(document, command);
  return (
    around.isRead &&
    !isRunByOthers(around) &&
    !doubtAboutCommand(command, around) &&
    !/[❌✗🚫]/u.test(textAt(document.text, command.block))
  );
}

/** A sentence before a block that gives no order tells what a person or a program runs: "CI does this on a tag:". */
const isRunByOthers = ({ leadIns: [leadIn = []] }: Surroundings): boolean =>
  countWords(leadIn) > MAX_TITLE_WORDS &&
  clausesOf(leadIn.flatMap(({ word }) => word ?? [])).every(({ force }) => force === "implied");

/** "Do not call `x` directly" may be about a function, and then no block of commands has it. */
function commandsBannedBy(statement: Statement): readonly string[] {
  const [clause = []] = statement.codeSpans.length > 0 ? splitIntoClauses(tokensOf(statement.text)) : [];
  const direct =
    startsWith(clause, ...BANS) && has(clause, "employing", "invoking") && endsWith(clause, "manners")
      ? clause.at(-2)?.literal
      : undefined;
  if (direct !== undefined) return [direct];
  return enforceablesOf(statement).flatMap((rule) =>
    rule.kind === "forbidden-command" && rule.isAbsolute && !rule.branches ? rule.commands : [],
  );
}

const mentionsByProgram = derived((document: Document) => {
  const bans = document.statements().flatMap((statement) => {
    const lines = commandsBannedBy(statement);
    const isRule = lines.length > 0 && !isExample(statement) && headingContextOf(statement).conditions.length === 0;
    if (!isRule) return [];
    const alternatives = statement.codeSpans.flatMap(({ value = "" }) =>
      isProgram(value) && !lines.includes(value) ? value : [],
    );
    return lines.map((line): CommandMention => ({ ...spanOf(statement), line, alternatives }));
  });
  const commands = shellCommandsIn(document)
    .filter(
      ({ block, words }) =>
        block.kind === "code" && !words.some(({ text }) => /^(?:-g|--global|-v|--version|--dry-run)$/.test(text)),
    )
    .map((command): CommandMention => {
      const { words } = command;
      return {
        start: words[0].start,
        end: (words.at(-1) ?? words[0]).end,
        line: words.map(({ text }) => text).join(" "),
        command,
      };
    });
  const byProgram = [...groupBy([...bans, ...commands], ({ line }) => line.split(" ", 1)[0] ?? "")];
  return new Map(
    byProgram.map(([program, all]) => [
      program,
      uniqueBy(all, ({ line, command }) => `${line} ${!command}`).slice(0, MAX_MENTIONS_A_PROGRAM),
    ]),
  );
});

const PEERS = new PeerIndex(mentionsByProgram);
