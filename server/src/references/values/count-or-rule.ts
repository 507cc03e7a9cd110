/** Whether a number says how many things there are, or how many there may be. */
import { basename } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { textAt, type Span } from "../../base/span";
import { has } from "../../prose/phrases";
import { tokensOf } from "../../prose/sentence";
import { surroundingsOf } from "../../prose/surroundings";
import { fold, type Token, type Tokens } from "../../prose/tokens";
import { isBound, isModal } from "../../prose/words";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";

/** A `count` is plainly one, as in "`jobs/` has 3 files". An `unclear` number is one only if history bears it out. */
type NumberRole = "count" | "rule" | "unclear";

/** `name` is where the line names the folder. */
export function roleOfNumber(
  document: Document,
  number: Span,
  folder: ProjectPath,
  name: Span,
  block: Block,
): NumberRole {
  const around = surroundingsOf(document, number, block);
  const { before, after } = block.kind === "code" ? noteAround(document, number, name) : around;
  const titles = [around.label, around.titles[0] ?? []];
  const isLimit =
    titles.some((title) => has(title, "atMost", "atLeast")) || hasBound([...around.rowBefore, ...before, ...after]);
  const lead = before.slice(before.findLastIndex(endsPhrase) + 1);
  const end = after.findIndex((token) => endsPhrase(token) || roleOf(token) === "when");
  const tail = after.slice(0, end < 0 ? undefined : end);
  const isOrder = [...before, ...tail].some(directs) || has(lead.slice(0, 1), "keep");
  if (isLimit || isOrder) return "rule";
  return onlyIntroduces(lead) && !narrows(tail, folder) ? "count" : "unclear";
}

/** As "agent" and "subagents" do for `agents/`. */
export function namesThingsOf(folder: ProjectPath, tokens: Tokens): boolean {
  const singular = /^(.{3,})s$/.exec(fold(basename(folder)))?.[1];
  return singular !== undefined && tokens.some(({ kind, text }) => kind === "word" && text.includes(singular));
}

/** The text beside an entry of a drawn tree. */
function noteAround(document: Document, number: Span, entry: Span): { before: Tokens; after: Tokens } {
  const { end } = document.lines().wholeLines(number);
  const tokensIn = (span: Span) => tokensOf(textAt(document.text, span));
  return { before: tokensIn({ start: entry.end, end: number.start }), after: tokensIn({ start: number.end, end }) };
}

const roleOf = ({ word }: Token): string => word?.role ?? "";

const endsPhrase = ({ kind, text }: Token): boolean => kind === "sign" && !/^[*_]+$/.test(text);

const directs = (token: Token): boolean => isModal(roleOf(token)) || ["when", "only"].includes(roleOf(token));

/** In "under `jobs/`" the word names a place, and sets no bound. */
const hasBound = (tokens: Tokens): boolean =>
  tokens.some((token, at) => token.kind === "word" && isBound(roleOf(token)) && tokens[at + 1]?.kind !== "code");

/** "3 files per job" and "3 files of tests" count a part of `jobs/`, while "3 files of jobs" only says what it holds. */
function narrows(tail: Tokens, folder: ProjectPath): boolean {
  const link = tail.findIndex(
    (token, at) => ["filler", "every"].includes(roleOf(token)) && tail[at + 1]?.kind === "word",
  );
  return link >= 0 && (has(tail, "rates") || !namesThingsOf(folder, tail.slice(link + 1, link + 2)));
}

/** As "there are" and "the `jobs/` folder holds" do. Any other word may make the number a step, a share or a goal. */
function onlyIntroduces(lead: Tokens): boolean {
  const subject = lead.findIndex(({ kind }) => kind === "code");
  return lead.every((token, at) => {
    const isVerbOfFolder = subject >= 0 && at > subject && ["use", "keep", "is"].includes(roleOf(token));
    const continuesPhrase = !token.word && lead.slice(0, at).some(({ word }) => word?.role === "filler");
    const isEmpty = continuesPhrase || ["filler", "within", "every"].includes(roleOf(token));
    return token.kind !== "word" || isVerbOfFolder || isEmpty;
  });
}
