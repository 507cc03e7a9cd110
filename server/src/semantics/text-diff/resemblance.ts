/** Finds the new fragment that an old one was probably reworded into. */
import { addTo } from "../../base/collections";
import { derived, lazy } from "../../base/memo";
import type { Document } from "../../syntax/document";
import { fragmentsOf, isWord, type Fragment } from "./fragments";
import { negates } from "./orders";
import type { FragmentInFile, Trace } from "./trace";

/** Of the words of both fragments together, they have this share in common. */
const MIN_SHARE = 0.6;
/** Less will do for a new fragment that stands in the old one's place. */
const MIN_SHARE_IN_PLACE = 0.4;
/** A sentence that was only added to keeps this share of its words, and has at least so many. */
const EXTENDED = { share: 0.9, words: 5 };
/** Candidates come from a fragment's rarest words, and from only so many fragments a word, which keeps the work linear. */
const [RARE_WORDS, MAX_HOLDERS] = [6, 20];

const vocabularyOf = ({ words }: Fragment): Set<string> => new Set(words.filter(isWord));

/** A sentence that has gained or lost its "never" keeps most of its words, and says something else. */
const mayBeTwins = (a: Fragment, b: Fragment): boolean =>
  (a.kind === "label") === (b.kind === "label") && negates(a) === negates(b);

export function resemblanceAmong(
  candidates: readonly FragmentInFile[],
): (fragment: Fragment) => FragmentInFile | undefined {
  const holders = new Map<string, { candidate: FragmentInFile; vocabulary: Set<string> }[]>();
  for (const candidate of candidates) {
    const holder = { candidate, vocabulary: vocabularyOf(candidate.fragment) };
    for (const word of holder.vocabulary) addTo(holders, word, holder);
  }
  return (fragment) => {
    const words = [...vocabularyOf(fragment)];
    const lists = words.flatMap((word) => (holders.has(word) ? [holders.get(word) ?? []] : []));
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, RARE_WORDS);
    let [best, bestShare]: [FragmentInFile | undefined, number] = [undefined, 0];
    for (const { candidate, vocabulary } of new Set(rarest.flatMap((list) => list.slice(0, MAX_HOLDERS)))) {
      const common = words.filter((word) => vocabulary.has(word)).length;
      const share = (2 * common) / (words.length + vocabulary.size);
      const isExtended = common >= EXTENDED.words && common >= words.length * EXTENDED.share;
      if ((share >= MIN_SHARE || isExtended) && share > bestShare && mayBeTwins(fragment, candidate.fragment))
        [best, bestShare] = [candidate, share];
    }
    return best;
  };
}

/** A corrected path keeps most of its parts. */
const partsOf = ({ key }: Fragment): Set<string> => new Set(key.split(/[ ./_-]/).filter(isWord));

function isAlikeInPlace(old: Fragment, fresh: Fragment): boolean {
  const [a, b] = [partsOf(old), partsOf(fresh)];
  const common = [...a].filter((part) => b.has(part)).length;
  return old.kind === fresh.kind && (2 * common) / (a.size + b.size) >= MIN_SHARE_IN_PLACE && mayBeTwins(old, fresh);
}

const indexesIn = derived((document: Document) => new Map(fragmentsOf(document).map((fragment, at) => [fragment, at])));

/** The new fragments that stand where old ones stood, as seen from a neighbour that was found. */
export function twinsInPlace(
  { fragments, matches }: Trace,
  isNew: (fragment: Fragment) => boolean,
  resemblanceOf: (fragment: Fragment) => FragmentInFile | undefined,
): Map<Fragment, FragmentInFile> {
  const [twins, used] = [new Map<Fragment, FragmentInFile>(), new Set<Fragment>()];
  const claimed = lazy(() => new Set(fragments.map((old) => !matches.has(old) && resemblanceOf(old)?.fragment)));
  for (const step of [1, -1]) {
    let neighbour: FragmentInFile | undefined;
    for (const old of step > 0 ? fragments : fragments.toReversed()) {
      const match = matches.get(old);
      const found = match?.wasThere === false ? match : twins.get(old);
      neighbour = found ?? neighbour;
      if (found || !neighbour) continue;
      const { path, document } = neighbour;
      const fragment = fragmentsOf(document)[(indexesIn(document).get(neighbour.fragment) ?? 0) + step];
      if (!fragment || used.has(fragment) || !isAlikeInPlace(old, fragment) || !isNew(fragment)) continue;
      // Of several old lines that are alike, the one that was corrected has the better claim.
      if (claimed().has(fragment) && resemblanceOf(old)?.fragment !== fragment) continue;
      twins.set(old, (neighbour = { path, document, fragment }));
      used.add(fragment);
    }
  }
  return twins;
}
