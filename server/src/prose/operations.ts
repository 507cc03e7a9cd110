/** Finds firm rules about commits, pushes and deploys, which Claude may come to without opening any file. */
import { splitAt } from "../base/collections";
import { derived } from "../base/memo";
import type { Document } from "../syntax/document";
import { isPath } from "../syntax/path-spelling";
import type { Statement } from "../syntax/statements";
import { headingContextOf, isExample } from "./heading-context";
import { has, is, segmentsOf, type Segment } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import { isAsserted } from "./reading";
import { sentenceOf, type Sentence } from "./sentence";
import { isChinese } from "./tokens";

const OPERATIONS = ["operations", "possibleOperations"] as const;
const PADDING = ["padding", "invoking", "employing", "gitVerbs"] as const;
const CONTEXTS = ["operationContext", "codeContext", "liveSystems", "beforeOperation"] as const;
const LISTS = [...BANS, ...DEMANDS, ...OPERATIONS, ...PADDING, ...CONTEXTS, "restriction", "reasons"] as const;

type OperationSegment = Segment<(typeof LISTS)[number]>;

const MAX_LENGTH = 300;
const OPERATION_COMMAND =
  /^(?:git (?:commit|push|merge|rebase|tag|reset|add)|gh (?:pr|release) (?:create|merge)|\w+ (?:run )?(?:publish|deploy|release)|terraform (?:apply|destroy)|kubectl (?:apply|delete))\b|^--no-verify$/;
const MAIN_BRANCH = /^(?:origin\/)?(?:main|master|develop)$/;
/** How many words may stand between a subject such as "commit messages" and its "must". */
const SUBJECT_REACH = 4;

export const operationRulesIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter(isOperationRule),
);

const namesOperation = derived(
  ({ tokens }: Sentence) =>
    has(tokens, ...OPERATIONS, "liveSystems") || tokens.some(({ literal = "" }) => OPERATION_COMMAND.test(literal)),
);

function isOperationRule(statement: Statement): boolean {
  const sentence = sentenceOf(statement.text);
  if (statement.text.length > MAX_LENGTH || statement.tableHeader || !namesOperation(sentence)) return false;
  const { negation } = headingContextOf(statement);
  const isUnderBan = BANS.some((ban) => ban === negation?.role);
  if (!isUnderBan && (isExample(statement) || !isAsserted(statement))) return false;
  const inherited: OperationSegment[] = isUnderBan ? [{ kinds: ["never"], text: "" }] : [];
  const tokens = [...inherited, ...segmentsOf(sentence.tokens, LISTS)];
  const clauses = splitAt(tokens, (token) => is(token, "stop", "reasons")).filter(({ length }) => length > 0);
  return clauses.some((clause) => rulesOnOperation(clause, clauses.length === 1));
}

/** "Never run migrations against production" is about no file, whatever is run. */
function bansLiveRun(clause: readonly OperationSegment[]): boolean {
  const [ban, verb] = clause.filter((token) => !is(token, "padding", "liveSystems"));
  return is(ban, ...BANS) && is(verb, "invoking") && clause.some((token) => is(token, "liveSystems"));
}

function rulesOnOperation(clause: readonly OperationSegment[], isWholeSentence: boolean): boolean {
  if (bansLiveRun(clause)) return true;
  const isAboutFiles = (token: OperationSegment) =>
    is(token, "codeContext") || (is(token, "literal") && isPath(token.text) && !token.text.startsWith("origin/"));
  if (clause.some(isAboutFiles)) return false;

  const isPadding = (token: OperationSegment) => is(token, ...PADDING) && !is(token, ...OPERATIONS);
  const tokens = clause.filter((token) => !isPadding(token));
  // With no object at all, as in "never push", it can only be the operation.
  const isSettled =
    (isWholeSentence && !tokens.some((token) => is(token, "other", "literal"))) ||
    tokens.some((token) => is(token, "operationContext", "operations") || MAIN_BRANCH.test(token.text));
  const isOperation = (at: number) => {
    const token = tokens[at];
    if (is(token, "literal")) return OPERATION_COMMAND.test(token?.text ?? "");
    return is(token, "operations") || (is(token, "possibleOperations") && isSettled);
  };
  return tokens.some((token, at) => {
    const isHan = isChinese(token);
    // These words also describe, so they make a rule only at its very start: "Deploys need…", "Only push…".
    if (is(token, "restriction")) return at <= 1 && isOperation(1 - at) && !is(tokens[0], "literal");
    if (!is(token, ...BANS, ...DEMANDS)) return false;
    const isSubject = at > 0 && at <= SUBJECT_REACH * (isHan ? 2 : 1) && (isOperation(0) || (isOperation(1) && at > 1));
    // Chinese puts the circumstances between a ban and its verb.
    const endsInOne = is(token, ...BANS) && isHan && tokens.some((_, later) => later > at && isOperation(later));
    return isOperation(at + 1) || isSubject || endsInOne || tokens.some((other) => is(other, "beforeOperation"));
  });
}
