/** Gathers the guesses at a text's scope, from its own heading, the headings above it, and its body. */
import type { Span } from "../../base/span";
import type { Project } from "../../project/project";
import { says } from "../../prose/sentence";
import type { Section } from "../../syntax/sections";
import type { Clue } from "./clues";
import {
  doubtedIf,
  guessFromCode,
  guessFromFrontend,
  guessFromHeading,
  guessFromText,
  PLAUSIBLE,
  scaled,
  type Guess,
  type ScopedText,
} from "./guesses";
import { amongNamesakes } from "./namesakes";
import { statedScope } from "./stated-scope";

export interface Headings {
  /** The section that the text is, if it is a whole one. */
  readonly own: Section | undefined;
  /** Those around it that say what it is about, nearest first. */
  readonly around: readonly Section[];
  readonly cluesIn: (span: Span) => readonly Clue[];
}

export interface ScopeGuesses {
  readonly best: Guess | undefined;
  /** The guesses that together make the scope. */
  readonly joined: readonly Guess[];
  /** From its own heading and first line. */
  readonly stated: readonly Guess[];
  /** From the headings above it. */
  readonly inherited: readonly Guess[];
}

export const isBeyondFiles = (section?: Section): boolean =>
  !!section && section.level > 1 && says(section.title, "beyondFiles");

/** A check passes no project. It gets only the guesses that are quick and sure enough to report. */
export function scopeGuessesOf(
  { own, around, cluesIn }: Headings,
  excerpt: ScopedText,
  project?: Project,
): ScopeGuesses {
  const { tree } = excerpt;
  const meant = (section: Section, guesses: readonly Guess[]) =>
    found(guesses).flatMap((guess) => amongNamesakes(guess, section.title, excerpt, project));
  const byHeading = (section: Section) =>
    meant(section, guessFromHeading(section.title, cluesIn(section.heading), excerpt));
  const titled = (own ? byHeading(own) : []).map((guess) => scaled(guess, isBeyondFiles(around[0]) ? 0.8 : 1));
  const inText = guessFromText(excerpt).map((guess) => doubtedIf([own, around[0]].some(isBeyondFiles), guess));
  const stated = [...titled, ...(own && project ? meant(own, statedScope(own, excerpt)) : [])];
  const inherited = (project ? around : []).flatMap(byHeading).map((guess) => ({
    ...scaled(guess, 0.7),
    isSubject: false,
    evidence: guess.evidence.replace(/^the heading/, "a heading above it"),
  }));
  const inNames = () =>
    [own, around[0]].flatMap((section) => {
      if (!section || isBeyondFiles(section)) return [];
      const packages = tree.packagesTitled(section.title);
      return {
        parts: [...packages, ...tree.namedAfter(section.title)],
        confidence: PLAUSIBLE,
        isLastResort: packages.length === 0,
        evidence: "their names contain a word of the heading",
      };
    });
  const fallbacks = () => [
    ...inherited,
    ...guessFromFrontend(own?.title ?? "", excerpt),
    ...inNames(),
    ...guessFromCode(excerpt),
  ];
  const guesses = found([...stated, ...inText, ...(project && stated.length === 0 ? fallbacks() : [])]);
  const [best] = guesses.toSorted((a, b) => b.confidence - a.confidence);
  return { best, joined: guesses.filter((guess) => guess === best || !inText.includes(guess)), stated, inherited };
}

const found = (guesses: readonly Guess[]): Guess[] => guesses.filter(({ parts }) => parts.length > 0);
