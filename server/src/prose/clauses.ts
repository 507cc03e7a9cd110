/** Cuts a sentence into clauses, and gives each what it shares with its neighbours: "never use `var` or `eval` in tests". */
import { isOption } from "./choices";
import { clauseOf, hasVerb, objectFromCondition, type Clause, type Condition } from "./clause";
import { negationsIn } from "./polarity";
import { isLightVerb, isModal, isTerm, isTitle, type Word } from "./words";

export interface Parse {
  /** What stands before a colon: "Python: …". */
  readonly label: readonly Word[];
  readonly clauses: readonly Clause[];
  /** The words in brackets. */
  readonly bracketed: readonly Word[];
}

type Joint = "stop" | "comma" | "and" | "or" | "insteadOf";

interface Part {
  readonly joint: Joint;
  readonly words: Word[];
  readonly followsColon?: boolean;
}

const JOINTS: Partial<Record<Word["role"], Joint>> = {
  stop: "stop",
  colon: "stop",
  but: "stop",
  comma: "comma",
  and: "and",
  or: "or",
  insteadOf: "insteadOf",
};

const MAX_LABEL = 8;

/** A reason or an example, neither of which asks anything. */
const opensAside = ({ role }: Word): boolean => role === "because" || role === "forExample";

const isNegation = (word?: Word): boolean => word?.role === "never" || word?.role === "banned";

export function parse(allWords: readonly Word[], chainsVerbs?: boolean): Parse {
  const { words, bracketed } = withoutBrackets(allWords);
  const colon = words.findIndex(({ role }) => role === "colon");
  const label = colon >= 0 && colon < words.length - 1 && isLabel(words.slice(0, colon)) ? words.slice(0, colon) : [];
  const isExample = label.some(({ role }) => role === "example" || role === "caveat");
  const parts = isExample ? [] : partsOf(words.slice(label.length));
  return { label, bracketed, clauses: linked(parts, chainsVerbs) };
}

/** "Tests" and "Never" are labels, and "Never use tabs" is not. */
function isLabel(words: readonly Word[]): boolean {
  const directs = words.some(({ role }) => isModal(role) || isLightVerb(role) || role === "number");
  return words.length <= MAX_LABEL && !(directs && words.some((word) => isTerm(word) && !isTitle(word.role)));
}

/** Brackets hold an aside, unless they go on with the rule: "(not npm)". */
function withoutBrackets(all: readonly Word[]): { words: Word[]; bracketed: Word[] } {
  const words: Word[] = [];
  const bracketed: Word[] = [];
  let depth = 0;
  all.forEach((word, index) => {
    if (word.role === "open" && depth === 0 && isNegation(all[index + 1])) words.push({ role: "comma", id: "," });
    else if (word.role === "open") depth++;
    else if (word.role === "close") depth = Math.max(0, depth - 1);
    else if (word.role !== "filler") (depth > 0 ? bracketed : words).push(word);
  });
  return { words, bracketed };
}

function partsOf(words: readonly Word[]): Part[] {
  const parts: Part[] = [{ joint: "stop", words: [] }];
  let isAside = false;
  words.forEach((word, index) => {
    const part = parts.at(-1) as Part;
    const joint = jointAt(word, part, words[index + 1]);
    isAside = opensAside(word) || (isAside && word.role !== "stop");
    if (isAside) return;
    if (!joint) part.words.push(word);
    else if (part.words.length > 0)
      parts.push({ joint, words: [], followsColon: word.role === "colon" && word.id === ":" });
    else if (part.joint === "comma" || joint === "insteadOf") parts[parts.length - 1] = { joint, words: [] };
  });
  return parts.filter((part) => part.words.length > 0);
}

function jointAt({ role }: Word, { words }: Part, next?: Word): Joint | undefined {
  if (next?.role === "number" || (role !== "moreThan" && role !== "never")) return JOINTS[role];
  // "Prefer tabs over spaces", "use tabs not spaces".
  const followsObject =
    words.some((word) => word.role === "use" || word.role === "prefer") && isTerm(words.at(-1) as Word);
  const contrasts = role === "moreThan" || (next !== undefined && isOption(next));
  return followsObject && contrasts ? "insteadOf" : JOINTS[role];
}

function linked(parts: readonly Part[], chainsVerbs?: boolean): Clause[] {
  const clauses: Clause[] = [];
  const lastOr = parts.findLastIndex(({ joint }) => joint === "or");
  let fronted: Condition[] = [];
  parts.forEach(({ joint, words, followsColon }, index) => {
    const clause = clauseOf(words, chainsVerbs);
    if (parts.length === 1 && words[0]?.role === "without") objectFromCondition(clause);
    const previous = joint === "stop" ? undefined : clauses.at(-1);
    const isFragment = !hasVerb(clause) && !clause.isSentence && clause.amounts.length === 0;
    if (joint === "insteadOf" && !previous) return;
    // "Never log: …" and "use it when: …" go on after their colon.
    const lead = followsColon ? clauses.at(-1) : undefined;
    if (lead && (lead.endsIn === "when" || (isFragment && lead.core.length <= 1 && !lead.verb)))
      lead.isIncomplete = true;
    clause.isDependent = clauses.length > 0;
    if (isFragment && !previous && isFronted(clause, fronted, joint)) {
      fronted = [...fronted, ...asConditions(clause, fronted.at(-1)?.relation ?? "within")];
    } else if (isFragment && previous && joint !== "insteadOf" && extendsCondition(clause, previous)) {
      previous.conditions.push(...asConditions(clause, previous.endsIn ?? "within"));
    } else {
      if (previous) share(previous, clause, joint === "comma" && index < lastOr ? "or" : joint);
      // "Use fakes for payments; never mock" is still about payments.
      const before = clauses.at(-1)?.conditions.filter(({ relation }) => relation === "within" || relation === "when");
      if (before && clause.conditions.length === 0) clause.conditions.push(...before);
      clause.conditions.push(...fronted);
      clauses.push(clause);
    }
  });
  // In "never store keys, tokens or passwords in code", the place is that of them all.
  for (let at = clauses.length - 2; at >= 0; at--) {
    const [clause, next] = [clauses[at], clauses[at + 1]];
    if (clause && clause.modals === next?.modals && clause.conditions.length === 0)
      clause.conditions.push(
        ...next.conditions.filter(({ word, relation }) => relation !== "kind" || word.id === "inCode"),
      );
  }
  return clauses;
}

/** "In tests, …", "For tests and fixtures, …". */
const isFronted = ({ core }: Clause, fronted: readonly Condition[], joint: Joint): boolean =>
  core.length === 0 || (fronted.length > 0 && (joint === "and" || joint === "or"));

function extendsCondition({ core }: Clause, { endsIn, conditions }: Clause): boolean {
  const last = conditions.at(-1)?.word;
  const isOpen = endsIn !== undefined || last?.id === "inCode";
  return core.length === 0 || (isOpen && !core.some(isOption) && !(last && isOption(last)));
}

const asConditions = ({ core, conditions }: Clause, relation: Condition["relation"]): Condition[] => [
  ...core.map((word) => ({ word, relation })),
  ...conditions,
];

function share(previous: Clause, clause: Clause, joint: Joint): void {
  const isNegated = negationsIn(previous) > 0;
  const isElliptic = !clause.verb && !clause.isImperative && !clause.isSentence;
  const contrasts = joint === "insteadOf" || (isElliptic && !isNegated && negationsIn(clause) > 0);
  if (!hasVerb(previous) && !previous.isSentence && joint !== "insteadOf") {
    // "npm and yarn are banned"; anything else before a comma says where the rule holds: "前端项目，使用 pnpm".
    if (joint !== "comma" && clause.isSentence) previous.modals = clause.modals;
    else if (previous.amounts.length === 0 && !previous.core.some(isOption) && hasVerb(clause))
      clause.conditions.push(...asConditions(previous, "within"));
    return;
  }
  if (joint === "insteadOf") clause.modals = [isNegated ? "prefer" : "avoid"];
  else if (contrasts) clause.modals = ["avoid"];
  else if (clause.modals.length === 0 && !clause.isSentence && sharesModals(previous, clause, joint)) {
    if (joint === "or" && !isNegated) previous.modals = ["may"];
    clause.modals = previous.modals;
  } else return shareSubject(previous, clause);

  // "In the view model, not the component" sets one condition against another.
  if (contrasts && previous.endsIn && !clause.core.some(isOption) && !clause.verb && previous.verb !== "use")
    clause.isIncomplete = true;
  clause.isContrast = contrasts;
  if (!contrasts) clause.isDependent = previous.isDependent;
  clause.hasSubject ||= previous.hasSubject;
  if (!contrasts) previous.isIncomplete ||= clause.isIncomplete;
  // In "never read or write the log", the first verb has its object in the second clause.
  if (!isElliptic && !previous.verb && previous.core.length === 1) previous.isIncomplete = true;
  if (isElliptic) {
    clause.verb = previous.verb;
    const [action] = previous.core;
    if (!previous.verb && action && previous.core.length > 1) clause.core.unshift(action);
  }
  const [own, others] = [[...clause.conditions], [...previous.conditions]];
  if (own.length === 0) clause.conditions.push(...others);
  else shareSubject(previous, clause);
  if (!previous.endsIn && clause.endsIn) previous.conditions.push(...own.filter(({ relation }) => relation !== "kind"));
}

/** A negation runs on over "or", and over "and" between nouns: "no semicolons, single quotes" asks for single quotes. */
function sharesModals(previous: Clause, clause: Clause, joint: Joint): boolean {
  if (joint === "or") return true;
  return negationsIn(previous) === 0 ? joint === "and" || !hasVerb(clause) : joint === "and" && !hasVerb(clause);
}

function shareSubject(previous: Clause, clause: Clause): void {
  const isSubject = ({ relation }: Condition) => relation === "subject";
  if (!clause.conditions.some(isSubject)) clause.conditions.push(...previous.conditions.filter(isSubject));
}
