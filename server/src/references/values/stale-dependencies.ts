/** Dependencies that the manifests have in another version. */
import { code } from "../../base/wording";
import { Facts } from "../../evidence/facts";
import { dependenciesOf, packageFactsIn, placeIn } from "../../project/manifests";
import { intersects, parseRanges, versionsLike } from "../../project/version-ranges";
import { textWhenWritten } from "../line-history";
import type { CheckedFile, Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";
import { isInUse, mayStateVersionOf, statedVersionsIn, type StatedVersion } from "./stated-versions";

export function staleDependencyVersionsIn(subject: CheckedFile): Suspect<StaleFact>[] {
  const {
    document,
    snapshot: { project },
  } = subject;
  const all =
    subject.isTemplate || !mayStateVersionOf(document, (key) => dependenciesOf(project).has(key))
      ? []
      : statedVersionsIn(document);
  return all.flatMap((stated) => {
    const key = stated.keys.find((candidate) => dependenciesOf(project).has(candidate)) ?? "";
    const known = dependenciesOf(project).get(key) ?? [];
    const isRuledOut = (version: StatedVersion) => known.every(({ versions }) => rulesOut(versions, version));
    // Where the text has the right version too, the other number is about something else: "Laravel 10 file structure".
    const isAlsoRight = () =>
      all.some((other) => other.keys.includes(key) && !isRuledOut(other) && other.minor === stated.minor);
    const [first] = known;
    if (!first || !isRuledOut(stated) || isAlsoRight() || !isInUse(document, stated)) return [];
    const version = [stated.major, stated.minor ?? []].flat().join(".");
    const effect = `write for version ${version} of ${code(first.name)}, but ${code(placeIn(project, first.source, first.name))} has ${code(first.versions)}. Update the version, or leave it to that file.`;
    const past = textWhenWritten(subject, stated, first.source);
    const judge = (facts: Facts) => {
      const then = packageFactsIn(first.source, facts.valueOf(past) ?? "")?.dependencies.find(
        ([name]) => name === first.name,
      );
      return [{ span: stated, effect, isProven: then !== undefined && !rulesOut(then[1], stated) }];
    };
    return { queries: [past], judge };
  });
}

export function rulesOut(versions: string, { major, minor }: StatedVersion): boolean {
  const ranges = parseRanges(versions);
  // Before version 1, prose leaves out the zero.
  return (
    ranges.length > 0 &&
    !/^\W*0\./.test(versions) &&
    !ranges.some((range) => intersects(range, versionsLike(major, minor)))
  );
}
