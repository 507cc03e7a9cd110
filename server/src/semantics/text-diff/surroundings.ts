/** Words that have stayed the same, under a heading or a lead-in that makes something else of them. */
import { derived } from "../../base/memo";
import type { Span } from "../../base/span";
import { labelOf, type Label } from "../../prose/label";
import { subjectsDiffer } from "../../prose/subjects";
import type { Document } from "../../syntax/document";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import { fragmentsOf, LABEL_END, type Fragment } from "./fragments";
import { negates } from "./orders";
import type { Match, Trace } from "./trace";

/** The heading or the lead-in that decides at each end, if there is one. */
export interface Displacement {
  readonly was: Span | undefined;
  readonly now: Span | undefined;
}

interface Introducer {
  readonly fragment: Fragment;
  readonly label: Label;
  /** "Never commit these:" forbids what follows it, while "Never push to main" is a rule by itself. */
  readonly forbids: boolean;
}

const introducersIn = derived((document: Document) => {
  const fragments = fragmentsOf(document);
  const byStart = new Map(fragments.map((fragment) => [fragment.start, fragment]));
  const byFence = new Map(fragments.map(({ statement }) => [statement?.fence?.block, statement]));
  const introducer = (start: number, text: string, isOverItem: boolean): Introducer[] => {
    const [fragment, label] = [byStart.get(start), labelOf(text)];
    const forbids = !!label.negation && (label.terms.length <= 1 || LABEL_END.test(text) || isOverItem);
    return fragment ? [{ fragment, label, forbids }] : [];
  };
  const leadInsOf = ({ statement, block }: Fragment): readonly Statement[] => {
    const above = block && byFence.get(block);
    return statement?.leadIns ?? (above && LABEL_END.test(above.text) ? [above] : []);
  };
  /** The nearest comes first. */
  return (fragment: Fragment): Introducer[] => [
    ...leadInsOf(fragment).flatMap(({ start, text }) => introducer(start, text, false)),
    ...enclosingSections(document.sectionAt(fragment.start)).flatMap(({ heading, title }, depth) =>
      introducer(heading.start, title, depth === 0 && fragment.block?.parent?.kind === "item"),
    ),
  ];
});

/** Undefined if the fragment means at its match what it meant before. */
export function displacementOf({ source, matches }: Trace, old: Fragment, match: Match): Displacement | undefined {
  if (old.kind === "label") return undefined;
  const [was, now] = [introducersIn(source.document)(old), introducersIn(match.document)(match.fragment)];
  const [oldBan, newBan] = [was, now].map((introducers) => introducers.find(({ forbids }) => forbids));
  // A ban that has its own "never" is one anywhere, and a heading that is gone is reported by itself.
  const isGone = (introducer?: Introducer) => !!introducer && !matches.has(introducer.fragment);
  if (!oldBan !== !newBan && !negates(old) && !negates(match.fragment) && !isGone(oldBan))
    return { was: (oldBan ?? was[0])?.fragment, now: (newBan ?? now[0])?.fragment };

  const isInOwnFile = match.path === source.successor?.path;
  const subjectsOf = (introducers: Introducer[]) => introducers.flatMap(({ label }) => label.subjects);
  const differ = subjectsDiffer(subjectsOf(was), subjectsOf(now));
  const [oldLimit, newLimit] = [limitAmong(was, now), limitAmong(now, was)];
  const limits = { was: oldLimit?.fragment, now: newLimit?.fragment };
  // Moved text gets other headings as a matter of course, so only a step such as from "Production" to "Staging" counts.
  if (!match.wasThere) return isInOwnFile && differ && !isGone(oldLimit) ? limits : undefined;
  const isNarrower = newLimit && (oldLimit || newLimit.label.isCondition || newLimit.label.subjects.length > 0);
  return differ || (isInOwnFile && isNarrower) ? limits : undefined;
}

/** The nearest introducer that narrows its text in a way in which none of the others does. */
function limitAmong(introducers: readonly Introducer[], others: readonly Introducer[]): Introducer | undefined {
  const limitsOf = ({ label }: Introducer) => [...label.subjects, ...label.conditions.map(({ id }) => id)];
  const shared = new Set(others.flatMap(limitsOf));
  return introducers.find((introducer) => limitsOf(introducer).some((id) => !shared.has(id)));
}
