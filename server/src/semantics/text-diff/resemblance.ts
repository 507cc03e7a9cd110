/** Finds the new fragment that an old one was probably reworded into. */
import { addTo } from "../../base/collections";
import { NEGATIONS } from "../../prose/polarity";
import { says } from "../../prose/sentence";
import { isWord, type Fragment } from "./fragments";
import type { FragmentInFile } from "./trace";

/** Of the words of both fragments together, they have this share in common. */
const MIN_SHARE = 0.6;
/** A sentence that was only added to keeps this share of its words, and has at least so many. */
const EXTENDED = { share: 0.9, words: 5 };
/** Candidates come from a fragment's rarest words, and from only so many fragments a word, which keeps the work linear. */
const [RARE_WORDS, MAX_HOLDERS] = [6, 20];

const vocabularyOf = ({ words }: Fragment): Set<string> => new Set(words.filter(isWord));

const negates = ({ statement }: Fragment): boolean => statement !== undefined && says(statement.text, ...NEGATIONS);

/** A sentence that has gained or lost its "never" keeps most of its words, and says something else. */
const mayBeTwins = (a: Fragment, b: Fragment): boolean =>
  (a.kind === "label") === (b.kind === "label") && negates(a) === negates(b);

export function resemblanceAmong(spots: readonly FragmentInFile[]): (fragment: Fragment) => FragmentInFile | undefined {
  const holders = new Map<string, { spot: FragmentInFile; vocabulary: Set<string> }[]>();
  for (const spot of spots) {
    const holder = { spot, vocabulary: vocabularyOf(spot.fragment) };
    for (const word of holder.vocabulary) addTo(holders, word, holder);
  }
  return (fragment) => {
    const words = [...vocabularyOf(fragment)];
    const lists = words.flatMap((word) => (holders.has(word) ? [holders.get(word) ?? []] : []));
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, RARE_WORDS);
    let [best, bestShare]: [FragmentInFile | undefined, number] = [undefined, 0];
    for (const { spot, vocabulary } of new Set(rarest.flatMap((list) => list.slice(0, MAX_HOLDERS)))) {
      const common = words.filter((word) => vocabulary.has(word)).length;
      const share = (2 * common) / (words.length + vocabulary.size);
      const isExtended = common >= EXTENDED.words && common >= words.length * EXTENDED.share;
      if ((share >= MIN_SHARE || isExtended) && share > bestShare && mayBeTwins(fragment, spot.fragment))
        [best, bestShare] = [spot, share];
    }
    return best;
  };
}
