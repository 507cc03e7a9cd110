/** Which ban on code the user means, and what they have made of its proposal. */
import { faultInPattern, type CodeRule } from "../../../../../hooks/code/code-rule";
import { escapeRegExp } from "../../../../../hooks/globs";
import { overlaps, touches, type Span } from "../../../base/span";
import { code } from "../../../base/wording";
import { Refused } from "../../../edits/plan";
import { isFirm } from "../../../prose/enforceable";
import { NEGATIONS } from "../../../prose/polarity";
import { says } from "../../../prose/sentence";
import type { Answers } from "../../../protocol";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import type { Statement } from "../../../syntax/statements";
import { listAnswer, textAnswer } from "../../refactor";
import { allStatementsIn, rulesAt, statementsAbove } from "../rules-at";
import {
  codeRuleOf,
  confirmedFor,
  orphanedCodeRules,
  patternsOf,
  sharePatterns,
  type ConfirmedCodeRule,
} from "./confirmed";
import { codeProposalsOf, type CodeProposal } from "./proposal";
import { scopeOf } from "./scope";

export interface CodeChoice {
  readonly file: MemoryFile;
  readonly statement: Statement;
  /** What was confirmed before, or else what is read from the sentence. It has no pattern if the sentence spells none. */
  readonly initial: CodeRule;
  /** The same, with the user's answers in place of its parts. */
  readonly rule: CodeRule;
  /** The item that this one replaces. */
  readonly earlier?: ConfirmedCodeRule;
  /** The sentence's further items, which stay. */
  readonly others: readonly ConfirmedCodeRule[];
  readonly obstacle?: string;
}

/** A cursor means its line, with its own sentence first. */
function statementsAt({ document }: MemoryFile, span: Span): Statement[] {
  const range = span.start < span.end ? span : document.lines().wholeLines(span);
  const found = allStatementsIn(document).filter((statement) => overlaps(statement, range));
  if (found.length === 0) return statementsAbove(document, range);
  return found.toSorted((a, b) => Number(touches(b, span.start)) - Number(touches(a, span.start)));
}

export const hasCodeBanAt = (file: MemoryFile, span: Span, snapshot: Snapshot): boolean =>
  statementsAt(file, span).some((statement) => codeProposalsOf(statement, file, snapshot).length > 0);

/** Whether the answers say so, or else the sentence has no other rule. */
export function meansCode(file: MemoryFile, span: Span, answers: Answers, snapshot: Snapshot): boolean {
  const as = textAnswer(answers, "as");
  if (as === "code" || answers.code !== undefined || answers.imports !== undefined) return true;
  // With a deny rule, paths can only be files to protect. With a hook, they are the scope of the ban.
  const protectsPaths = answers.paths !== undefined && textAnswer(answers, "mechanism") === "deny";
  const isOpen = (as === "" || (as === "ban" && !protectsPaths)) && answers.commands === undefined;
  return isOpen && !rulesAt(file, span).some(isFirm) && hasCodeBanAt(file, span, snapshot);
}

/** Throws `Refused`. */
export function codeChoiceAt(file: MemoryFile, span: Span, answers: Answers, snapshot: Snapshot): CodeChoice {
  const given = (key: keyof CodeRule) =>
    answers[key] === undefined ? undefined : listAnswer(answers, key).filter((value) => value.trim() !== "");
  const typed = { code: given("code"), imports: given("imports") };
  const [paths, except] = [given("paths")?.map(hookGlobFrom), given("except")?.map(hookGlobFrom)];
  const fault = typed.code?.map(faultInPattern).find(Boolean);
  if (fault) throw new Refused(fault);

  const statements = statementsAt(file, span);
  const proposals = statements.flatMap((statement) =>
    codeProposalsOf(statement, file, snapshot).map((proposal) => ({ ...proposal, statement })),
  );
  const subject = textAnswer(answers, "subject");
  const isMeant = ({ ban, rule }: CodeProposal) => ban.subjects.includes(subject) || sharePatterns(rule, typed);
  const negated = statements.filter(({ text }) => says(text, ...NEGATIONS));
  const word = /\w{3,}/.exec(patternsOf(typed).join(" "))?.[0].toLowerCase();
  const naming = word === undefined ? undefined : negated.find(({ text }) => text.toLowerCase().includes(word));
  const meant = proposals.find(isMeant) ?? proposals.find((one) => !naming || one.statement === naming);
  const statement = meant?.statement ?? naming ?? negated[0] ?? statements[0];
  if (!statement)
    throw new Refused(
      "There is no sentence here. Choose the line that states the rule, since the hook shows it to Claude.",
    );

  // Other patterns for the same sentence are a further rule, unless the user has picked this one to change.
  const wanted = [
    { code: [subject] },
    typed,
    ...(meant && (subject !== "" || patternsOf(typed).length === 0) ? [meant.rule] : []),
  ];
  const isReworked = (item: CodeRule) => wanted.some((rule) => sharePatterns(item, rule));
  const confirmed = confirmedFor({ statement, file }, snapshot);
  const own = confirmed.find(isReworked) ?? confirmed.find((item) => tightens(typed, item));
  // Beside a twin, an orphan may be the twin's, under a heading that has been renamed.
  const hasTwin = allStatementsIn(file.document).some((other) => other !== statement && other.text === statement.text);
  const orphans = hasTwin ? [] : orphanedCodeRules(snapshot);
  const earlier = own ?? orphans.find((item) => item.file === snapshot.label(file.path) && isReworked(item));
  const initial: CodeRule =
    own ?? meant?.rule ?? scopeOf({ within: [], outside: [] }, {}, { statement, file }, snapshot) ?? {};
  const rule = codeRuleOf({
    code: typed.code ?? initial.code,
    imports: typed.imports ?? initial.imports,
    paths: paths ?? initial.paths,
    except: except ?? initial.except?.filter((glob) => !paths?.includes(glob)),
  });
  const others = confirmed.filter((item) => item !== earlier);
  return { file, statement, initial, rule, earlier, others, obstacle: meant?.obstacle };
}

/** `log(` tightens `log`. */
function tightens({ code: patterns = [] }: CodeRule, { code: looser = [], imports }: CodeRule): boolean {
  const isWithin = (loose: string) =>
    patterns.some((one) => new RegExp(`(?<!\\w)${escapeRegExp(loose)}(?!\\w)`).test(one));
  return imports === undefined && looser.every(isWithin);
}

/** `*.test.ts` is meant at any depth, as in .gitignore. Throws `Refused`. */
function hookGlobFrom(typed: string): string {
  if (typed.startsWith("!"))
    throw new Refused(
      `A hook's globs cannot start with \`!\`. Give ${code(typed.slice(1))} as an exception.`,
      "Use `--except` for that.",
    );
  return typed !== "**" && typed.includes("*") && !typed.includes("/") ? `**/${typed}` : typed;
}
