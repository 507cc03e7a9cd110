/** The words that keep a duty from being absolute. `asked` are its commands or its tasks, if the sentence has them. */
import { clauseBefore, isImperative, isStop, opensAside, PADDING, TASKS, type Part } from "./duty-parts";
import type { ListName } from "./language";
import { holds, is } from "./phrases";
import { DEMANDS } from "./polarity";
import { qualifierOf, type Qualifier } from "./qualifiers";

interface Wording {
  readonly parts: readonly Part[];
  /** The positions of the first and the last that is asked for. */
  readonly first: number;
  readonly last: number;
  /** From a position to where its phrase ends. */
  readonly phraseAt: (from: number) => readonly Part[];
}

export function qualifierAmong(parts: readonly Part[], asked: readonly Part[]): Qualifier | undefined {
  const endsPhrase = (part: Part, at: number) =>
    is(part, "stop", "comma", "because") || asked.includes(part) || (is(part, "run") && isImperative(parts, at));
  const phraseAt = (from: number) => {
    const end = parts.findIndex((part, at) => at > from && endsPhrase(part, at));
    return parts.slice(from, end < 0 ? undefined : end);
  };
  const positionOf = (part: Part | undefined) => (part ? parts.indexOf(part) : parts.length);
  const wording = { parts, first: positionOf(asked[0]), last: positionOf(asked.at(-1)), phraseAt };

  const actor = parts.slice(0, wording.first).find((part) => is(part, "otherActors"));
  const option = parts.find((part) => is(part, "needless") || (is(part, "except") && says([part], "whenNeeded")));
  if (actor) return qualifierOf("actor", [actor]);
  if (option) return qualifierOf("advice", [option]);
  if (asked.some((part) => is(part, ...TASKS))) return conditionIn(wording) ?? choiceAmongTasks(parts);
  // "To refresh the snapshots, run …" is a recipe.
  if (is(parts[0], "toward") && !is(parts[0], "whenever")) return qualifierOf("use", phraseAt(0));
  return conditionIn(wording) ?? placeIn(wording);
}

const says = (phrase: readonly Part[], ...lists: ListName[]): boolean => phrase.some((part) => holds(part, ...lists));

function conditionIn({ parts, first, last, phraseAt }: Wording): Qualifier | undefined {
  const closer = parts.findIndex((part, at) => at < first && is(part, "closesWhen"));
  if (closer >= 0) return qualifierOf("condition", clauseBefore(parts, closer + 1));
  const opener = parts.findIndex((part, at) => {
    const isInBrackets = isStop(parts[at - 1], "(");
    const opens =
      is(part, "whenever", "except", "only") ||
      (is(part, "within") && (at === 0 || isInBrackets)) ||
      (is(part, "when") && at < first && says(phraseAt(at), "editing"));
    // A condition in a reason, or in a later order, is not one on this duty.
    const isOfLater = !isInBrackets && parts.slice(last, at).some((other) => is(other, "stepVerbs", "must"));
    return opens && !isOfLater && !clauseBefore(parts, at).some(opensAside);
  });
  if (opener < 0) return undefined;
  const phrase = phraseAt(opener);
  // "If it fails, run …" is a remedy, and "if you changed the API" a scope.
  return qualifierOf(!is(phrase[0], "whenever") || says(phrase, "editing", "adding") ? "condition" : "use", phrase);
}

/** "The relevant tests" are not the project's task of that name. */
function choiceAmongTasks(parts: readonly Part[]): Qualifier | undefined {
  const word = parts.find(
    (part) => is(part, "other", "or", "within", "filler") && !is(part, "padding", "routine", "targetNouns", "sequence"),
  );
  return word && qualifierOf("use", [word]);
}

/** "In `web/`" says where it is run, while "for formatting" and "to check" only say why. */
function placeIn({ last, phraseAt }: Wording): Qualifier | undefined {
  const rest = phraseAt(last).slice(1);
  const from = rest.findIndex((part) => !is(part, "passing", "routine", "targetNouns", ...DEMANDS));
  const place = from < 0 ? [] : rest.slice(from);
  const isPlace =
    says(place.slice(0, 1), "containers") || (is(place[0], "toward") && says(place.slice(0, 1), "instruments"));
  return isPlace && place.some((part) => !is(part, ...PADDING)) ? qualifierOf("condition", place) : undefined;
}
