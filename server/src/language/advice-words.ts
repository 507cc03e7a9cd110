import { derived, memoize } from "../base/memo";
import { phrasesOf } from "./language";
import { LANGUAGES } from "./packs";
import { PhraseFinder } from "./phrase-finder";
import { foldAll, phrasesFoundBy, type Phrases } from "./phrases";

/** One language's words for the advice checks. Each list is its phrases, with commas between them. */
export interface AdviceWords {
  /** Words that add nothing to what a rule asks: articles, "please", "by hand", "in this repository". */
  readonly filler: string;
  readonly conjunction: string;
  /** The conjunctions over which a ban runs on to a second verb: "never edit X or run Y". */
  readonly alternative: string;
  /** Forbids what follows, with no room for doubt. */
  readonly ban: string;
  /** Forbids only where it opens a clause: "use X, not Y". */
  readonly denial: string;
  /** Forbids what came before: "is not allowed". */
  readonly banAfter: string;
  /** Advises against what follows. */
  readonly discouragement: string;
  /** A heading or a label that forbids all that is under it. */
  readonly banLabel: string;
  readonly demand: string;
  /** Demands in some sentences, and describes in others. */
  readonly restriction: string;
  /** Leaves a way round the rule. */
  readonly exception: string;
  /** Limits a rule to some occasions. */
  readonly condition: string;
  readonly reason: string;
  /** Marks something that a reader would get wrong. */
  readonly trap: string;
  /** A heading or a label over text that is shown and not meant. */
  readonly specimen: string;

  readonly run: string;
  readonly use: string;
  readonly edit: string;
  readonly read: string;
  /** Goes on to tell what a path is. */
  readonly describes: string;
  /** Says of a path that it must not be edited. */
  readonly readOnly: string;
  /** Nouns that stand beside a command or a path: "the `x` command", "generated files". */
  readonly targetNoun: string;
  /** Several files, as in "`.proto` files". */
  readonly files: string;
  readonly forcePush: string;
  readonly afterEdit: string;

  /** Can only be work on the repository or its releases. */
  readonly operation: string;
  /** May be such work, or something that code does: "commit", "push". */
  readonly possibleOperation: string;
  /** As the place of a run, it makes an operation of whatever is run: "against production". */
  readonly liveSystem: string;
  readonly beforeOperation: string;
  /** Can take an operation as its object: "open a pull request", "skip the hooks". */
  readonly gitVerb: string;
  /** Settles a possible operation as one. */
  readonly operationContext: string;
  /** Ties a rule to code, or to the files for which it loads. */
  readonly codeContext: string;

  /** Praise that nobody could check: "clean", "properly", "best practices". */
  readonly quality: string;
  /** Praise so empty that a subject beside it still leaves nothing to check: "handle payments properly". */
  readonly platitude: string;
  /** Holds a word of praise, and yet names a definite thing: "performance tests". */
  readonly term: string;
  /** Sets one thing against another. */
  readonly contrast: string;
  /** Verbs that ask for nothing in particular. */
  readonly genericVerb: string;
  /** Nouns and small words that fit any project. */
  readonly genericWord: string;

  /** Counts as emphasis when it is in capitals, or set apart in a script that has none. */
  readonly emphasis: string;

  /** How a step starts. */
  readonly stepVerb: string;
  /** Comes before a step's verb: "first", "then". */
  readonly sequence: string;
  /** A word that is followed by one of these is most likely a verb that gives an order. */
  readonly article: string;
  /** Starts a standing rule, and not a step. */
  readonly habitVerb: string;
  /** The word before a step's number. */
  readonly stepLabel: string;
  readonly procedureTitle: string;
  /** The title of a list whose numbers give no order of work. */
  readonly listTitle: string;

  /** Over a tree of files, it says that the tree is one to follow. */
  readonly patternTitle: string;
  /** The title of a section that is about the project as a whole, whichever paths it names. */
  readonly surveyTitle: string;
  /** Stands beside the name of a part in its title. */
  readonly partNoun: string;
  /** The whole title of a change log. */
  readonly historyTitle: string;
  /** Tells how things once were. */
  readonly history: string;
  /** What an entry of a change log says was done. */
  readonly changed: string;

  /** The rest of a sentence that only states a tool's settings. */
  readonly settingFiller: string;
  readonly settingOff: string;
  readonly strictMode: string;
  readonly singleQuotes: string;
  readonly doubleQuotes: string;
  readonly semicolons: string;
  readonly trailingCommas: string;
  readonly tabs: string;
  readonly spaces: string;
  readonly indentation: string;
  readonly lineWidth: string;
  readonly lines: string;
  readonly finalNewline: string;
  readonly trailingWhitespace: string;
  readonly two: string;
  readonly four: string;
}

export type WordKind = keyof AdviceWords;

const listOf = (kind: WordKind): string[] => phrasesOf(LANGUAGES.map(({ advice }) => advice[kind]).join());

/** The phrases of one kind, in every language. */
export const words = memoize((kind: WordKind): Phrases => anyWords([kind]));

/** One matcher for several kinds. */
export const anyWords = (kinds: readonly WordKind[]): Phrases => phrasesFoundBy(() => finderOf(kinds));

/** It is costly to make, so keep the list of kinds. */
export const finderOf = derived(
  (kinds: readonly WordKind[]) => new PhraseFinder(kinds.map((kind) => [kind, foldedListOf(kind)])),
);

const foldedListOf = memoize((kind: WordKind) => foldAll(listOf(kind)));
