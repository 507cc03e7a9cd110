/** What a document says in code rather than in words, and that another place can contradict. */
import { groupBy, only, uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { spanOf, textAt, type Span } from "../../base/span";
import { shellCommandsIn, type ShellCommand } from "../../commands/shell-commands";
import { taskCallsIn } from "../../commands/task-calls";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { readingOf } from "../../prose/directives/reading";
import { enforceablesOf } from "../../prose/enforceable";
import { headingContextOf, isExample } from "../../prose/heading-context";
import { endsWith, startsWith } from "../../prose/phrases";
import { BANS } from "../../prose/polarity";
import { tokensOf } from "../../prose/sentence";
import { clausesOf } from "../../prose/surroundings";
import { fold } from "../../prose/tokens";
import { isInUse, statedVersionsIn } from "../../references/values/stated-versions";
import { topLevelOf, type Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

export interface Fact extends Span {
  /** Only facts with one key can disagree. */
  readonly key: string;
  readonly kind: "ban" | "command" | "manager" | "name" | "path" | "version";
  readonly value: string;
  readonly block: Block;
  /** Whether the text means it, which is costly to find out. */
  readonly isMeant: () => boolean;
}

export const MATTERS: Record<Fact["kind"], string> = {
  ban: " on whether to run it",
  command: " on whether to run it",
  manager: " on the package manager",
  name: " on the name",
  path: " on the path",
  version: " on the version",
};

const MAX_FACTS_A_KEY = 16;
const LABELLED = /^[|\s*]*([^|`*:：]{2,40}?)[\s*]*[|:：][\s*]*`([^`\s]+)`/;

export const factsByKey = derived((document: Document): ReadonlyMap<string, readonly Fact[]> => {
  const facts = [...bansIn(document), ...commandsIn(document), ...labelledIn(document), ...versionsIn(document)];
  return new Map(
    [...groupBy(facts, ({ key }) => key)].map(([key, all]) => [
      key,
      uniqueBy(all, ({ kind, value }) => kind + value).slice(0, MAX_FACTS_A_KEY),
    ]),
  );
});

export function disagree(a: Fact, b: Fact): boolean {
  if (a.kind === "command" && b.kind === "ban") return disagree(b, a);
  if (a.kind === "ban") return b.kind === "command" && `${b.value} `.startsWith(`${a.value} `);
  if (a.kind !== "path") return a.kind !== "command" && a.value !== b.value;
  // One of two paths may only be shortened. They disagree if they start and end alike, and a folder between is missing from one.
  const [short = [], long = []] = [a, b]
    .map(({ value }) => value.split(/[\\/]/).filter(Boolean))
    .sort((x, y) => x.length - y.length);
  return (
    short.length > 1 &&
    long.length === short.length + 1 &&
    long[0] === short[0] &&
    long.at(-1) === short.at(-1) &&
    short.every((name) => long.includes(name))
  );
}

const bansIn = (document: Document): Fact[] =>
  document.statements().flatMap((statement) =>
    commandsBannedBy(statement).map((value) => ({
      ...spanOf(statement),
      key: `run ${value.split(" ")[0] ?? ""}`,
      kind: "ban",
      value,
      block: statement.block,
      isMeant: () => !isExample(statement) && headingContextOf(statement).conditions.length === 0,
    })),
  );

/** "Do not call `x` directly" may be about a function, and then no block of commands has it. */
function commandsBannedBy(statement: Statement): readonly string[] {
  const [clause = []] = statement.codeSpans.length > 0 ? clausesOf(tokensOf(statement.text)) : [];
  const direct = startsWith(clause, ...BANS) && endsWith(clause, "manners") ? clause.at(-2)?.literal : undefined;
  if (direct !== undefined) return [direct];
  return enforceablesOf(statement).flatMap((rule) =>
    rule.kind === "forbidden-command" && rule.isAbsolute ? rule.commands : [],
  );
}

function commandsIn(document: Document): Fact[] {
  const contextOf = (command: ShellCommand) => ({
    start: command.words[0].start,
    end: (command.words.at(-1) ?? command.words[0]).end,
    block: command.block,
    isMeant: () => {
      const around = surroundingsOfCommand(document, command);
      return (
        around.isRead && !doubtAboutCommand(command, around) && !/[❌✗🚫]/u.test(textAt(document.text, command.block))
      );
    },
  });
  const commands = shellCommandsIn(document)
    .filter(
      ({ block, words }) =>
        block.kind === "code" &&
        !words[0].text.endsWith("/") &&
        !words.some(({ text }) => /^(?:-g|--global|-v|--version)$/.test(text)),
    )
    .map((command): Fact => ({
      ...contextOf(command),
      key: `run ${command.words[0].text}`,
      kind: "command",
      value: command.words.map(({ text }) => text).join(" "),
    }));
  const scripts = taskCallsIn(document)
    .filter(
      ({ kind, command, folder, filter }) => kind === "script" && !command.entered && (folder ?? filter) === undefined,
    )
    .map(({ command, name }): Fact => ({
      ...contextOf(command),
      key: `script ${name.text}`,
      kind: "manager",
      value: command.words[0].text,
    }));
  return [...commands, ...scripts];
}

/** A label that stands twice in a list or a table, such as "GET", names no one thing. */
function labelledIn(document: Document): Fact[] {
  const facts = document.statements().flatMap((statement) => {
    const [, label, value] = statement.codeSpans.length === 1 ? (LABELLED.exec(statement.text) ?? []) : [];
    if (label === undefined || value === undefined || /[*{<]/.test(value)) return [];
    const kind: Fact["kind"] = /[\\/]/.test(value) ? "path" : "name";
    if (kind === "name" && !statement.tableHeader) return [];
    const block = topLevelOf(statement.block);
    return {
      ...spanOf(statement),
      key: `${kind} ${fold(label)}`,
      kind,
      value,
      block,
      isMeant: () => kind === "name" || !readingOf(statement).silence,
    };
  });
  return [...groupBy(facts, ({ key, block }) => `${block.start} ${key}`).values()].flatMap(
    (alike) => only(alike) ?? [],
  );
}

const FRAMEWORK =
  /^(?:next|nuxt|react|vue|angular|svelte|django|rails|laravel|tailwind|springboot|nest|express|astro)$/;

const versionsIn = (document: Document): Fact[] =>
  statedVersionsIn(document).flatMap((stated) =>
    stated.keys
      .filter((key) => FRAMEWORK.test(key))
      .map((key) => ({
        ...spanOf(stated),
        key,
        kind: "version",
        value: stated.major,
        block: stated.statement.block,
        isMeant: () => isInUse(document, stated),
      })),
  );
