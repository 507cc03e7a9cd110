/** What a statement asks, given its heading and what introduces it. */
import { derived, memoizeText } from "../base/memo";
import { enclosingSections, type Section } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { sortedSet, type Claim, type Polarity } from "./claim";
import { claimsOf, stanceOf } from "./claims";
import type { Clause } from "./clause";
import { frameOf, isSubject, type Frame } from "./frame";
import type { Language } from "./language";
import { wordingOf, type Word } from "./lexicon";
import { hasVerb, negationsIn, sentenceOf } from "./sentence";

export interface Reading {
  /** Undefined for a language that has no word list, in which nothing is read. */
  readonly language?: Language;
  /** Of its first clause that directs. Undefined for a description, a question, history or an example. */
  readonly polarity?: Polarity;
  /** Whether that clause says "always", "never" or the like. */
  readonly isAbsolute: boolean;
  /** Whether it leaves room for exceptions: "unless", "except". */
  readonly hasException: boolean;
  /** Whether it says that it overrides another rule. */
  readonly overrides: boolean;
  /** Its actions, choices and limits, each with its conditions. */
  readonly claims: readonly Claim[];
  /** The languages, areas and the like that it, its lead-ins or its headings name. */
  readonly subjects: readonly string[];
}

/** What surrounds a statement. Statements that are surrounded alike share one, and so share its readings. */
interface Setting {
  readonly forbids: boolean;
  readonly silences: boolean;
  /** Under "Never commit:" or "When not to cache", an item means something that it does not say. */
  readonly obscures: boolean;
  readonly conditions: readonly Word[];
  readonly heading: readonly Word[];
  readonly subjects: readonly string[];
}

/** Of a statement in its block. */
const Position = { Item: "i", First: "f", Later: "l", Row: "r" } as const;
type Position = (typeof Position)[keyof typeof Position];

const INTRODUCES = /[:：][*_]*$/;
const NO_LABEL = frameOf([]);
const SHORT = 20;
const MAX_WORDS = 150;
const CACHED_CHARACTERS = 2_000_000;

export function readingOf(statement: Statement): Reading {
  const { text, block, section, leadIns, tableHeader } = statement;
  // "Don't:" is about an item's first sentence. The next one tends to say what to do instead.
  const position = tableHeader
    ? Position.Row
    : statement.start > block.start
      ? Position.Later
      : block.parent?.kind === "item"
        ? Position.Item
        : Position.First;
  const setting =
    leadIns.length > 0 || tableHeader || !section ? settingKeyOf(statement) : sectionSettingKeyOf(section);
  return cachedReading(`${setting}\n${position}${text}`);
}

export const frameOfText = memoizeText(200_000, (text) => frameOf(wordingOf(text).words));

/** The texts that frame a statement, on one line: its lead-ins, then its headings, each from the nearest outwards. */
function settingKeyOf({ section, leadIns, tableHeader }: Statement): string {
  const lines = (tableHeader ? [tableHeader, ...leadIns] : leadIns).map(({ text }) => text.slice(0, 300));
  return `${tableHeader ? "|" : ""}${lines.join("\0")}${section ? sectionSettingKeyOf(section) : "\u0001"}`;
}

const sectionSettingKeyOf = derived((section: Section) => {
  const titles = enclosingSections(section).map(({ title }) => title.slice(0, 200).replaceAll("\n", " "));
  return `\u0001${titles.join("\0")}`;
});

const cachedReading = memoizeText(CACHED_CHARACTERS, (key) => {
  const end = key.indexOf("\n");
  return read(key.slice(end + 2), settingOf(key.slice(0, end)), key[end + 1] as Position);
});

const settingOf = memoizeText(200_000, (key): Setting => {
  const [leadIns = [], headings = []] = key
    .split("\u0001")
    .map((part) => part.split("\0").filter(Boolean).map(frameOfText));
  const frames = [...leadIns, ...headings];
  const table = key.startsWith("|") ? leadIns.shift() : undefined;
  const nearest = leadIns[0] ?? headings[0];
  const forbids = !table && nearest?.forbids === true && nearest.terms.length === 0;
  return {
    forbids,
    silences: frames.some(({ silences }) => silences) || table?.forbids === true,
    obscures: frames.some((frame) => frame.forbids),
    conditions: [
      ...leadIns.flatMap(narrowingTermsOf),
      ...headings.flatMap((frame) => (frame.isCondition ? frame.terms : [])),
    ],
    heading: nearest?.terms ?? [],
    subjects: sortedSet(frames.flatMap(({ subjects }) => subjects)),
  };
});

/** "Hotfixes:" narrows what follows, and "Imports:" only says what it is about. */
const narrowingTermsOf = ({ terms, isCondition }: Frame): readonly Word[] =>
  terms.filter(({ role }) => isCondition || role === "unknown" || role === "literal");

function read(text: string, setting: Setting, position: Position): Reading {
  const { language, words } = wordingOf(text.replace(/^\|/, ""));
  const has = (role: Word["role"]) => words.some((word) => word.role === role);
  const [hasException, overrides] = [has("except"), has("overrides")];
  const nothing = { language, isAbsolute: false, hasException, overrides, claims: [], subjects: setting.subjects };
  if (setting.silences || words.length > MAX_WORDS || has("question")) return nothing;

  const { label: labelWords, clauses, bracketed } = sentenceOf(words, language?.chainsVerbs);
  const label = labelWords.length > 0 ? frameOf(labelWords) : NO_LABEL;
  const [first] = clauses;
  const leadsItem = position === Position.Item;
  if (!first || isHearsay(words) || labelWords.some(({ role }) => role === "badExample")) return nothing;
  if (label.forbids && label.terms.length > 0) return nothing;
  const isBareList = label.forbids && !hasVerb(first);
  if (label.forbids || (setting.forbids && leadsItem)) negate(clauses);

  const conditions = [
    ...setting.conditions,
    ...narrowingTermsOf(label),
    ...(bracketed.every(({ role }) => role === "unknown") ? bracketed : []),
  ];
  for (const clause of clauses) for (const word of conditions) clause.conditions.push({ word, relation: "within" });
  const topic = label.terms.filter((word) => !conditions.includes(word));

  const standsAlone =
    !isBareList &&
    (words.length <= (position === Position.Later ? SHORT / 2 : SHORT) || (leadsItem && first.core.length > 1));
  const isListed = text.startsWith("|") || INTRODUCES.test(text);
  const claims = clauses
    .flatMap((clause) => claimsOf(clause, { label: topic, heading: setting.heading, standsAlone }))
    .filter(
      ({ choice, limit, force }) =>
        !isListed || limit !== undefined || (choice && (force !== "implied" || position === Position.Row)),
    )
    .filter(({ polarity, limit }) => !(setting.obscures && leadsItem) || (polarity === "forbid" && !limit));
  const directing = clauses.find((clause) => stanceOf(clause).force !== "implied");
  const stance = directing && stanceOf(directing);
  return {
    language,
    hasException,
    overrides,
    polarity: setting.obscures && leadsItem && !stance ? "forbid" : stance?.polarity,
    isAbsolute: stance?.force === "absolute",
    claims: withoutAlternatives(claims),
    subjects: sortedSet([...setting.subjects, ...label.subjects, ...bracketed.map(({ id }) => id).filter(isSubject)]),
  };
}

/** The past in a reason does not count: "use tabs, since spaces were a pain". */
function isHearsay(words: readonly Word[]): boolean {
  const mark = words.find(({ role }) => role === "hearsay" || role === "aside" || role === "stop");
  return mark?.role === "hearsay";
}

/** For an item under "Don't:", unless it brings a modal of its own. */
function negate([first, ...rest]: readonly Clause[]): void {
  if (!first || first.modals.some((modal) => modal !== "skip")) return;
  for (const clause of rest) {
    // Those that share its modals are negated with it. What the others mean is anyone's guess.
    if (clause.modals !== first.modals && (negationsIn(clause) > 0 || !hasVerb(clause))) clause.core = [];
  }
  first.modals.push("never");
}

/** A statement that names two options or values for one case offers both. */
function withoutAlternatives(claims: readonly Claim[]): readonly Claim[] {
  const isRival = (a: Claim, b: Claim) =>
    a !== b &&
    a.topic === b.topic &&
    (a.limit !== undefined || (a.polarity === "demand" && b.polarity === "demand")) &&
    a.domain.join() === b.domain.join() &&
    (a.choice?.option !== b.choice?.option || a.limit?.value !== b.limit?.value);
  return claims.length < 2 ? claims : claims.filter((claim) => !claims.some((other) => isRival(claim, other)));
}
