import type { ChoiceKind } from "../choices";
import type { Force, Polarity } from "../polarity";
import type { LightVerb } from "../words";

/** One thing that a statement asks. Its words are concepts, or stems where no word list has them. */
export interface Directive {
  /** Only directives with the same topic can disagree. */
  readonly topic: string;
  readonly polarity: Polarity;
  readonly force: Force;
  /** Undefined in "no tests", which is about using, writing and running them alike. */
  readonly verb?: LightVerb;
  /** The action and its object, sorted. */
  readonly core: readonly string[];
  /** Where it holds: "for prototypes". */
  readonly domain: readonly string[];
  /** What else narrows it: "before committing", "that need a network", "by hand". */
  readonly restrictions: readonly string[];
  /** Whether it is short and stands by itself, so that it can be taken to hold for every case that it does not name. */
  readonly isGeneral: boolean;
  readonly choice?: { readonly kind: ChoiceKind; readonly option: string };
  readonly limit?: Limit;
}

export interface Limit {
  readonly bound: "max" | "min" | "exact";
  readonly value: number;
  readonly unit?: string;
}

/** What all the directives of one clause have in common. */
export type Modality = Pick<Directive, "polarity" | "force" | "verb" | "isGeneral">;

/** Spelled out, because spreading is many times slower, and there is a directive for nearly each statement. */
export function directiveOf(
  { polarity, force, verb, isGeneral }: Modality,
  matter: Omit<Directive, keyof Modality>,
): Directive {
  const { topic, core, domain, restrictions, choice, limit } = matter;
  return { topic, polarity, force, verb, isGeneral, core, domain, restrictions, choice, limit };
}
