/** A scope that is too wide costs some tokens, and one that is too narrow hides a rule. So all readings are joined. */
import { unique, uniqueBy } from "../../base/collections";
import { code, counted, grouped } from "../../base/wording";
import type { Clue } from "./clues";
import type { Guess, ScopedText } from "./guesses";
import type { Use } from "./uses";

/** With every path that the text names, and with the users of its names if most of those lie elsewhere. */
export function widened(guesses: readonly Guess[], uses: readonly Use[], { tree, clues }: ScopedText) {
  const parts = guesses.flatMap((guess) => guess.parts);
  const evidence = guesses.map((guess) => guess.evidence);

  const isCovered = tree.matcher(parts);
  const elsewhere = uses.filter(({ files }) => files.filter(isCovered).length * 2 < files.length);
  if (elsewhere.length * 2 > uses.length && !guesses.some(({ isOutright }) => isOutright))
    parts.push(...tree.covering(unique(elsewhere.flatMap(({ files }) => files))));

  const isWithin = tree.matcher(parts);
  const strays = uniqueBy(clues, ({ path }) => path).filter(
    ({ kind, path }) => kind !== "glob" && tree.holds(path) && !isWithin(sampleIn(kind, path)),
  );
  const named =
    strays.length > MAX_NAMED
      ? tree.covering(strays.flatMap(({ kind, path }) => tree.filesAt(kind, path)))
      : strays.flatMap((clue) => tree.named(clue));
  parts.push(...named, ...clues.flatMap((clue) => (clue.kind === "glob" ? tree.named(clue) : [])));
  if (named.length > 0) evidence.push(`the text names ${counted(strays.length, "path")} there`);

  const isInScope = tree.matcher(parts);
  const shares = uses.map(({ name, files }) => ({ name, inside: files.filter(isInScope).length, all: files.length }));
  for (const { name, inside, all } of shares.filter(({ inside, all }) => inside * 2 > all).slice(0, MAX_SHOWN_USES))
    evidence.push(`${grouped(inside)} of the ${counted(all, "file")} that use ${code(name)}`);
  return { parts: tree.withoutNeedless(parts), evidence: unique(evidence) };
}

/** Past this many, the folders around the paths say it better. */
const MAX_NAMED = 6;
const MAX_SHOWN_USES = 2;

const sampleIn = (kind: Clue["kind"], path: string): string => (kind === "folder" ? `${path}/_` : path);
