/** The parts of one clause: its modals, its verb, what it is about and when it holds. */
import {
  CLOSERS,
  isBound,
  isLightVerb,
  isModal,
  isRelation,
  isTerm,
  type Bound,
  type LightVerb,
  type Modal,
  type Relation,
  type Word,
} from "./words";

export interface Condition {
  readonly word: Word;
  /** `kind` is for a qualifier, and `subject` for what stands before the verb. */
  readonly relation: Relation | "kind" | "subject";
  /** Whether the action is done with it: "run it with `sudo`". */
  readonly isMeans?: boolean;
}

export interface Clause {
  modals: Modal[];
  verb?: LightVerb;
  /** The action and its object. */
  core: Word[];
  conditions: Condition[];
  amounts: { readonly digits: string; readonly unit?: Word; readonly follows?: Word }[];
  bound?: Bound;
  /** "every", "all". */
  isUniversal: boolean;
  /** "only". */
  isExclusive: boolean;
  /** Whether it starts with a verb that is in the word list. */
  isImperative: boolean;
  /** Whether it has a subject and "is". */
  isSentence: boolean;
  hasSubject: boolean;
  /** Whether it leaves something to the text around it: "never log it", "do not write tests for:". */
  isIncomplete: boolean;
  /** Whether it follows another clause, and may hold only for that one's case. */
  isDependent: boolean;
  /** Whether it names what is not chosen: "instead of npm". */
  isContrast: boolean;
  /** The relation of the condition that it ends in. */
  endsIn?: Relation;
}

const opensCondition = ({ role }: Word): boolean => isRelation(role) || role === "using";

export const hasVerb = (clause: Clause): boolean =>
  clause.modals.length > 0 || clause.verb !== undefined || clause.isImperative;

export const termsOf = ({ core, conditions }: Clause): Word[] => [...core, ...conditions.map(({ word }) => word)];

export function clauseOf(words: readonly Word[], chainsVerbs = false): Clause {
  const reader = new ClauseReader(chainsVerbs);
  words.forEach((word, index) => reader.take(word, words[index - 1], words[index + 1]));
  return reader.finish();
}

/** "End statements with semicolons" and "write code without semicolons" are about semicolons. */
export function objectFromCondition(clause: Clause): void {
  const relation = clause.conditions.at(-1)?.relation;
  if (relation !== "toward" && relation !== "without") return;
  for (const condition of clause.conditions) if (condition.relation === relation) clause.core.push(condition.word);
  clause.conditions = clause.conditions.filter((condition) => condition.relation !== relation);
  clause.endsIn = undefined;
  if (relation === "without") clause.modals.push("never");
}

class ClauseReader {
  private readonly clause: Clause = {
    modals: [],
    core: [],
    conditions: [],
    amounts: [],
    isUniversal: false,
    isExclusive: false,
    isImperative: false,
    isSentence: false,
    hasSubject: false,
    isIncomplete: false,
    isDependent: false,
    isContrast: false,
    verb: undefined,
    bound: undefined,
    endsIn: undefined,
  };
  /** How many words of the core stand before the verb. */
  private subjectLength?: number;
  /** Where in the conditions the open one starts. */
  private openedAt = 0;
  private opener?: Word;

  constructor(private readonly chainsVerbs: boolean) {}

  take(word: Word, previous?: Word, next?: Word): void {
    const { clause } = this;
    const { role } = word;
    if (isTerm(word)) this.term(word);
    else if (role === "number") this.amount(word, previous, next);
    else if (opensCondition(word)) this.open(isRelation(role) ? role : "toward", previous, word);
    else if (CLOSERS[role]) this.close(CLOSERS[role]);
    else if (isBound(role)) clause.bound = role;
    else if (role === "every") clause.isUniversal = true;
    else if (role === "pronoun") clause.isIncomplete ||= !clause.endsIn;
    else if (role === "only") clause.isExclusive = true;
    else if (isLightVerb(role) && clause.endsIn && !next && previous && opensCondition(previous)) this.term(word);
    else if (this.isInSubclause()) this.inSubclause(word);
    else if (isModal(role)) this.modal(role);
    else if (isLightVerb(role)) this.lightVerb(role);
    else if (role === "is") this.copula();
  }

  finish(): Clause {
    const { clause, subjectLength = 0 } = this;
    if (clause.verb && clause.core.length === subjectLength && !clause.isSentence) objectFromCondition(clause);
    const predicate = clause.core.slice(subjectLength);
    clause.hasSubject = subjectLength > 0;
    // "Each class must have one, clear duty" goes on after its comma.
    if (clause.hasSubject && clause.verb && predicate.length === 0 && !clause.isSentence && !this.chainsVerbs)
      clause.isIncomplete = true;

    // "Tests must mock the database" has an object of its own, and "the database must be mocked" has none.
    const takesNoun = (clause.verb !== undefined || clause.modals.includes("skip")) && !clause.isSentence;
    if (subjectLength > 0 && (predicate.length > 1 || predicate.some(({ role }) => role !== "action" || takesNoun))) {
      for (const word of clause.core.slice(0, subjectLength)) clause.conditions.push({ word, relation: "subject" });
      clause.core = predicate;
    }
    return clause;
  }

  private term(word: Word): void {
    const { clause } = this;
    if (this.chainsVerbs) this.chain(word);
    if (clause.endsIn)
      clause.conditions.push({ word, relation: clause.endsIn, isMeans: this.opener?.role === "using" });
    else if (word.role === "qualifier") clause.conditions.push({ word, relation: "kind" });
    else {
      if (clause.core.length === 0 && word.role === "action" && !word.isInflected) clause.isImperative = true;
      clause.core.push(word);
    }
  }

  /** A verb ends a condition that stands before it, and starts a purpose after another verb's object. */
  private chain({ role }: Word): void {
    const { clause } = this;
    const endsObject = role === "unknown" && ["thing", "literal"].includes(clause.core.at(-1)?.role ?? "");
    if (role !== "action" && !endsObject) return;
    const hasObject = clause.core.length > (this.subjectLength ?? 0);
    if (!clause.endsIn && clause.verb === "use" && hasObject) this.open("toward");
    else if (role === "action" && !hasObject && clause.endsIn === "toward" && this.openedAt < clause.conditions.length)
      clause.endsIn = undefined;
  }

  private amount({ id }: Word, previous?: Word, next?: Word): void {
    this.clause.amounts.push({ digits: id, unit: next && isTerm(next) ? next : undefined, follows: previous });
  }

  private open(relation: Relation, previous?: Word, opener?: Word): void {
    // In "not allowed to push", the word only leads to the verb.
    if (relation === "toward" && previous && isModal(previous.role) && this.clause.core.length === 0) return;
    this.clause.endsIn = relation;
    this.opener = opener;
    this.openedAt = this.clause.conditions.length;
  }

  private close(relation: Relation): void {
    const { clause } = this;
    const opened = clause.endsIn ? clause.conditions.splice(this.openedAt).map(({ word }) => word) : undefined;
    // With nothing to open it, it closes all that came before: 编写测试时. After a target it adds nothing: 推送到主干上.
    const kept = clause.endsIn === "toward" && relation === "within" ? "toward" : relation;
    for (const word of opened ?? clause.core.splice(0)) clause.conditions.push({ word, relation: kept });
    if (!opened) [clause.verb, clause.isImperative, this.subjectLength] = [undefined, false, undefined];
    clause.endsIn = undefined;
  }

  private isInSubclause(): boolean {
    const { endsIn } = this.clause;
    return endsIn !== undefined && endsIn !== "within" && endsIn !== "toward";
  }

  /** The negation in "if it is not cached" belongs to the condition. */
  private inSubclause(word: Word): void {
    if (word.role === "never") this.clause.conditions.push({ word, relation: "when" });
    else if (isModal(word.role) && this.clause.endsIn !== "when") this.modal(word.role);
  }

  private modal(modal: Modal): void {
    this.clause.modals.push(modal);
    this.startPredicate();
  }

  private lightVerb(verb: LightVerb): void {
    const { clause } = this;
    const hasObject = clause.core.length > (this.subjectLength ?? 0) && this.subjectLength !== undefined;
    const followsRelation = clause.endsIn !== undefined && this.openedAt === clause.conditions.length;
    if (hasObject && !clause.endsIn && this.chainsVerbs) this.open("toward");
    if (hasObject || (followsRelation && clause.core.length > 0)) return;
    clause.verb = verb;
    this.startPredicate();
  }

  private copula(): void {
    this.clause.isSentence = true;
    this.startPredicate();
  }

  private startPredicate(): void {
    this.subjectLength ??= this.clause.core.length;
    this.clause.endsIn = undefined;
    if (this.subjectLength > 0) this.clause.isImperative = false;
  }
}
