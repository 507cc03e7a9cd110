/** The words of a sentence, with meanings that no longer depend on its language. */
import type { GrammarList, ListName } from "./language";

export interface Word {
  /** `literal` is code or a quotation, and `unknown` a word that is in no list. */
  readonly role: GrammarList | (typeof TERMS)[number] | Punctuation | "number";
  /** The concept, the digits of a number, or else the word's stem. */
  readonly id: string;
  readonly list?: ListName;
  /** Whether it was found only by its stem, and so is no imperative. */
  readonly isInflected?: boolean;
  /** Of a word that is in no list, and may be the name of a folder. */
  readonly spelling?: string;
  readonly isAbbreviation?: boolean;
}

export type Punctuation = "comma" | "colon" | "stop" | "open" | "close" | "question";

/** Words that say how much is asked. */
const MODALS = ["always", "must", "prefer", "may", "needless", "never", "banned", "avoid", "skip", "askFirst"] as const;
const LIGHT_VERBS = ["use", "write", "run", "keep", "remove"] as const;
/** Words that open a condition. */
const RELATIONS = ["within", "toward", "when", "before", "after", "without"] as const;
const BOUNDS = ["atMost", "atLeast", "moreThan", "lessThan"] as const;
/** They mean something only in a heading or a label. Elsewhere they are terms like any other. */
const TITLES = ["title", "example", "caveat"] as const;
const TERMS = ["action", "thing", "qualifier", "literal", "unknown", ...TITLES] as const;

export type Modal = (typeof MODALS)[number];
export type LightVerb = (typeof LIGHT_VERBS)[number];
export type Relation = (typeof RELATIONS)[number];
export type Bound = (typeof BOUNDS)[number];

/** Words that close their condition: 提交前. */
export const CLOSERS: Partial<Record<Word["role"], Relation>> = {
  closesWithin: "within",
  closesWhen: "when",
  closesBefore: "before",
  closesAfter: "after",
};

const among =
  <Role extends string>(roles: readonly Role[]) =>
  (role: string): role is Role =>
    roles.includes(role as Role);

export const isModal = among(MODALS);
export const isLightVerb = among(LIGHT_VERBS);
export const isRelation = among(RELATIONS);
export const isBound = among(BOUNDS);
export const isTitle = among(TITLES);
/** Whether it says what a statement is about. */
export const isTerm = ({ role }: Word): boolean => (TERMS as readonly string[]).includes(role);
