/** Cuts a sentence into clauses, and says of each what it asks, of what, and when. */
import { forceOf, polarityOf, type Force, type Polarity } from "./polarity";
import type { Bound, LightVerb, Modal, Relation, Word } from "./words";
import { CLOSERS, isBound, isLightVerb, isModal, isRelation, isTerm, isTitle } from "./words";

export interface Clause {
  /** What joins it to the clause before. A clause that stands by itself has `stop`. */
  readonly joint: Word["role"];
  readonly polarity: Polarity;
  readonly force: Force;
  readonly verb: LightVerb | undefined;
  /** The action and its object. */
  readonly targets: readonly Word[];
  readonly conditions: readonly Condition[];
  readonly amounts: readonly { readonly digits: string; readonly unit: Word | undefined }[];
  readonly bound: Bound | undefined;
  /** Whether it needs the text around it to be understood, as "never log it" does. */
  readonly isIncomplete: boolean;
}

export interface Condition {
  readonly word: Word;
  readonly relation: Relation;
  /** Whether it stands before the verb, as "tests" does in "tests must mock the database". */
  readonly isSubject?: boolean;
}

const MAX_LABEL = 8;
const JOINTS: readonly Word["role"][] = ["stop", "colon", "but", "comma", "and", "or", "insteadOf"];

/** Parts what stands before a colon, as in "Python: …", from the rest. "Never use tabs:" is no label. */
export function withLabel(words: readonly Word[]): [label: readonly Word[], rest: readonly Word[]] {
  const colon = words.findIndex(({ role }) => role === "colon");
  const label = words.slice(0, colon < words.length - 1 ? Math.max(colon, 0) : 0);
  const directs = label.some(({ role }) => isModal(role) || isLightVerb(role) || role === "number");
  const isLabel = label.length <= MAX_LABEL && !(directs && label.some((word) => isTerm(word) && !isTitle(word.role)));
  return isLabel ? [label, words.slice(label.length)] : [[], words];
}

/** `inherited` is what a label such as "Don't:" says of the first clause. */
export function clausesOf(words: readonly Word[], inherited?: Modal): Clause[] {
  const clauses: Clause[] = [];
  let fronted: readonly Condition[] = [];
  for (const { joint = "stop", words: own } of partsOf(words)) {
    const previous = clauses.at(-1);
    const hasModal = own.some(({ role }) => isModal(role) && role !== "skip");
    const clause = { ...clauseOf(own, previous || hasModal ? undefined : inherited), joint };
    // This is the form of "in tests, …".
    if (!previous && clause.force === "implied" && clause.targets.length === 0 && clause.amounts.length === 0) {
      fronted = [...fronted, ...clause.conditions];
      continue;
    }
    // "Use fakes for payments; never mock" is still about payments.
    const shared =
      previous && ((clause.conditions.length === 0 && clause.amounts.length === 0) || joint === "insteadOf")
        ? previous.conditions
        : fronted;
    const conditions = [...shared, ...clause.conditions];
    if (previous && joint === "insteadOf")
      clauses.push({
        ...clause,
        conditions,
        polarity: previous.polarity === "forbid" ? "require" : "forbid",
        force: "soft",
      });
    else clauses.push({ ...clause, conditions });
  }
  return clauses;
}

/** Leaves out what asks nothing: reasons, examples, and brackets other than "(not npm)". */
function partsOf(words: readonly Word[]): { joint?: Word["role"]; words: Word[] }[] {
  const parts: { joint?: Word["role"]; words: Word[] }[] = [{ words: [] }];
  let [depth, isAside] = [0, false];
  words.forEach((word, at) => {
    const [{ role }, next, own] = [word, words[at + 1], parts.at(-1)?.words ?? []];
    const isContrast = role === "open" && depth === 0 && next?.role === "never" && own.length > 0;
    depth = Math.max(0, depth + Number(role === "open" && !isContrast) - Number(role === "close"));
    isAside = role === "because" || role === "forExample" || (isAside && role !== "stop");
    if (depth > 0 || isAside || role === "close" || role === "filler") return;
    // These are the forms of "prefer tabs over spaces" and "use tabs not spaces".
    const compares =
      (role === "moreThan" || word.list === "no") &&
      next?.role !== "number" &&
      own.some(isChoosing) &&
      own.some(isTerm);
    if (compares || isContrast || JOINTS.includes(role))
      parts.push({ joint: compares || isContrast ? "insteadOf" : role, words: [] });
    else own.push(word);
  });
  return parts.filter((part) => part.words.length > 0);
}

const isChoosing = ({ role }: Word): boolean => role === "use" || role === "prefer";

function clauseOf(words: readonly Word[], inherited?: Modal): Omit<Clause, "joint"> {
  const { modals, verb, targets, conditions, isOpen } = partsOfClause(words, inherited);
  const has = (role: Word["role"]) => words.some((word) => word.role === role);
  const first = words.find(
    (word) => directs(word) || targets.includes(word) || conditions.some((one) => one.word === word && one.isSubject),
  );
  const isImperative = first?.role === "action" && !first.isInflected && !has("is") && !verb;
  // "The job never retries" tells what is, and only implies what should be.
  const describes =
    !first ||
    (isTerm(first) && !isImperative && !inherited && modals.every((modal) => modal === "never" || modal === "skip"));
  const [polarity, force] = [polarityOf(modals), describes ? "implied" : forceOf(modals)] as const;
  const isExclusive = has("only") && (conditions.length > 0 || polarity !== "require");
  return {
    polarity,
    force: force === "plain" && (has("every") || has("only")) ? "absolute" : force,
    verb,
    targets,
    conditions,
    amounts: words.flatMap(({ role, id }, at) => (role === "number" ? { digits: id, unit: words[at + 1] } : [])),
    bound: words.map(({ role }) => role).find(isBound),
    isIncomplete: (has("pronoun") && !isOpen) || modals.includes("askFirst") || isExclusive,
  };
}

const directs = ({ role }: Word): boolean => isModal(role) || isLightVerb(role);

/** Sorts the words of a clause by what they do there. `isOpen` tells that it ends in a condition. */
function partsOfClause(words: readonly Word[], inherited?: Modal) {
  const modals: Modal[] = inherited ? [inherited] : [];
  const [targets, conditions]: [Word[], Condition[]] = [[], []];
  let relation: Relation | undefined;
  let verb: LightVerb | undefined;
  let subjectLength: number | undefined;
  for (const [at, word] of words.entries()) {
    const { role } = word;
    const closed = CLOSERS[role];
    // The words of "if it is not cached" all belong to the condition, and so does the last of "for writes".
    const isInCondition =
      relation !== undefined && ((relation !== "within" && relation !== "toward") || at === words.length - 1);
    if (role === "qualifier") conditions.push({ word, relation: relation ?? "when" });
    else if (relation && (isTerm(word) || (isInCondition && (role === "never" || isLightVerb(role)))))
      conditions.push({ word, relation });
    else if (isTerm(word)) targets.push(word);
    else if (isRelation(role) || role === "using") {
      // In "not allowed to push", the word only leads to the verb.
      if (role !== "toward" || targets.length > 0 || verb) relation = role === "using" ? "toward" : role;
    } else if (closed) {
      // In Chinese, a closing word such as 时 turns the words before it into a condition.
      if (!relation) conditions.push(...targets.splice(0).map((term) => ({ word: term, relation: closed })));
      [verb, relation] = [relation && verb, undefined];
    } else if (directs(word) && relation !== "when") {
      if (isModal(role)) modals.push(role);
      else if (isLightVerb(role)) verb = role;
      [subjectLength, relation] = [subjectLength ?? targets.length, undefined];
    }
  }
  // Removing a thing is the opposite of keeping it.
  if (verb === "remove") modals.push("skip");
  // "Tests must mock the database" has an object of its own, and "the database must be mocked" has none.
  const predicate = targets.slice(subjectLength ?? targets.length);
  if (
    predicate.length > 1 ||
    predicate.some(({ role }) => role !== "action" || verb !== undefined || modals.includes("skip"))
  )
    conditions.push(
      ...targets.splice(0, subjectLength).map((word) => ({ word, relation: "within" as const, isSubject: true })),
    );
  // "End statements with semicolons" and "write code without semicolons" are about semicolons.
  if (verb && targets.length === 0 && (relation === "toward" || relation === "without")) {
    if (relation === "without") modals.push("never");
    targets.push(...conditions.splice(0).map(({ word }) => word));
  }
  return { modals, verb: verb === "remove" ? "keep" : verb, targets, conditions, isOpen: relation !== undefined };
}
