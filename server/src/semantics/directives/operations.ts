/** Finds firm rules about commits, pushes and deploys, which Claude may come to without opening any file. */
import { derived } from "../../base/memo";
import { is, mask, splitAt, tokensOf, type Token } from "../../language/advice-tokens";
import { anyWords, words } from "../../language/advice-words";
import { byText } from "../../language/by-text";
import { isPath } from "../../project/path-spelling";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";
import { isSpecimen } from "./specimens";

const OPERATION_WORDS = [
  "ban",
  "banAfter",
  "demand",
  "restriction",
  "operation",
  "possibleOperation",
  "operationContext",
  "codeContext",
  "liveSystem",
  "beforeOperation",
  "gitVerb",
  "run",
  "use",
  "filler",
  "reason",
] as const;

type OperationToken = Token<(typeof OPERATION_WORDS)[number]>;

const MAX_LENGTH = 300;
const OPERATION_COMMAND =
  /^(?:git (?:commit|push|merge|rebase|tag|reset|add)|gh (?:pr|release) (?:create|merge)|\w+ (?:run )?(?:publish|deploy|release)|terraform (?:apply|destroy)|kubectl (?:apply|delete))\b|^--no-verify$/;
const MAIN_BRANCH = /^(?:origin\/)?(?:main|master|develop)$/;
/** How many words may stand between a subject such as "commit messages" and its "must". */
const SUBJECT_REACH = 4;

export const operationRulesIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter(isOperationRule),
);

const operationNames = anyWords(["operation", "possibleOperation", "liveSystem"]);

const hasOperationWord = byText((text) => operationNames.foundIn(text));

const namesOperation = byText((text): boolean => {
  const { prose, literals } = mask(text);
  const isNamed = operationNames.foundIn(prose);
  return isNamed || literals.some((literal) => OPERATION_COMMAND.test(literal));
});

const isBanLabel = byText((label) => words("banLabel").foundIn(label) || words("ban").ends(label));

function isOperationRule(statement: Statement): boolean {
  if (statement.text.length > MAX_LENGTH || statement.tableHeader) return false;
  // Most statements have neither the words nor any code.
  if (statement.codeSpans.length === 0 && !hasOperationWord(statement.text)) return false;
  if (!namesOperation(statement.text)) return false;

  const label = statement.leadIns[0]?.text ?? statement.section?.title ?? "";
  const isUnderBan = isBanLabel(label);
  if (!isUnderBan && isSpecimen(statement)) return false;
  const inherited: OperationToken[] = isUnderBan ? [{ kinds: ["ban"], text: "" }] : [];
  const tokens = [...inherited, ...tokensOf(mask(statement.text), OPERATION_WORDS)];
  const clauses = splitAt(tokens, (token) => is(token, "stop", "reason"));
  return clauses.some((clause) => rulesOnOperation(clause, clauses.length === 1));
}

/** "Never run migrations against production" is about no file, whatever is run. */
function bansLiveRun(clause: readonly OperationToken[]): boolean {
  const [ban, verb] = clause.filter((token) => !is(token, "filler", "liveSystem"));
  return is(ban, "ban") && is(verb, "run") && clause.some((token) => is(token, "liveSystem"));
}

function rulesOnOperation(clause: readonly OperationToken[], isWholeSentence: boolean): boolean {
  if (bansLiveRun(clause)) return true;
  const isAboutFiles = (token: OperationToken) =>
    is(token, "codeContext") || (is(token, "literal") && isPath(token.text) && !token.text.startsWith("origin/"));
  if (clause.some(isAboutFiles)) return false;

  const isPadding = (token: OperationToken) =>
    is(token, "filler", "run", "use", "gitVerb") && !is(token, "operation", "possibleOperation");
  const tokens = clause.filter((token) => !isPadding(token));
  // With no object at all, as in "never push", it can only be the operation.
  const isSettled =
    (isWholeSentence && !tokens.some((token) => is(token, "other", "literal"))) ||
    tokens.some((token) => is(token, "operationContext", "operation") || MAIN_BRANCH.test(token.text));
  const isOperation = (at: number) => {
    const token = tokens[at];
    if (is(token, "literal")) return OPERATION_COMMAND.test(token?.text ?? "");
    return is(token, "operation") || (is(token, "possibleOperation") && isSettled);
  };
  return tokens.some((token, at) => {
    const isHan = /\p{sc=Han}/u.test(token.text);
    // These words also describe, so they make a rule only at its very start: "Deploys need…", "Only push…".
    if (is(token, "restriction")) return at <= 1 && isOperation(1 - at) && !is(tokens[0], "literal");
    if (!is(token, "ban", "banAfter", "demand")) return false;
    const isSubject = at > 0 && at <= SUBJECT_REACH * (isHan ? 2 : 1) && (isOperation(0) || (isOperation(1) && at > 1));
    // Chinese puts the circumstances between a ban and its verb.
    const endsInOne = is(token, "ban") && isHan && tokens.some((_, later) => later > at && isOperation(later));
    return isOperation(at + 1) || isSubject || endsInOne || tokens.some((other) => is(other, "beforeOperation"));
  });
}
