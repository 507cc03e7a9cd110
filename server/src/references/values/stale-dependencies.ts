/** Frameworks and tools that the manifests have in another major version, or have replaced. */
import { unique } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived, memoize } from "../../base/memo";
import { contains } from "../../base/span";
import { code } from "../../base/wording";
import { shellCommandsIn } from "../../commands/shell-commands";
import { ALTERNATIVES } from "../../ecosystems";
import { Facts } from "../../evidence/facts";
import { dependenciesOf, packageFactsIn, packageKeyOf, placeIn, type Dependency } from "../../project/manifests";
import type { Project } from "../../project/project";
import { intersects, parseRanges, versionsLike } from "../../project/version-ranges";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { surroundingsOf } from "../../prose/surroundings";
import { textWhenWritten } from "../line-history";
import { settled, type Subject, type Suspect } from "../resolver";
import { prescribesVersion } from "./prescriptions";
import type { StaleFact } from "./stale-fact";
import { isInUse, statedVersionsIn, type StatedVersion } from "./stated-versions";

export function staleDependencyVersionsIn(subject: Subject): Suspect<StaleFact>[] {
  const {
    document,
    snapshot: { project },
  } = subject;
  const all = subject.isTemplate ? [] : statedVersionsIn(document);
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
    const message = `Claude will write for version ${version} of ${code(first.name)}, but ${code(placeIn(project, first.source, first.name))} has ${code(first.versions)}. Update the version, or leave it to that file.`;
    const past = textWhenWritten(subject, stated, first.source);
    const judge = (facts: Facts) => {
      const then = packageFactsIn(first.source, facts.valueOf(past) ?? "")?.dependencies.find(
        ([name]) => name === first.name,
      );
      return [{ span: stated, message, isProven: then !== undefined && !rulesOut(then[1], stated) }];
    };
    return { queries: [past], judge };
  });
}

function rulesOut(versions: string, { major, minor }: StatedVersion): boolean {
  const ranges = parseRanges(versions);
  // Before version 1, prose leaves out the zero.
  return (
    ranges.length > 0 &&
    !/^\W*0\./.test(versions) &&
    !ranges.some((range) => intersects(range, versionsLike(major, minor)))
  );
}

const TOOLS = unique(ALTERNATIVES.flat().map(packageKeyOf));
const TOOL = new RegExp(`(?<![\\w./@-])(?:${TOOLS.join("|")})(?![\\w/-]|\\.\\w)`, "gi");

export function replacedToolsIn({ document, isTemplate, snapshot: { project } }: Subject): Suspect<StaleFact>[] {
  return (isTemplate ? [] : allMatches(TOOL, document.text)).flatMap(({ 0: written, index: start }) => {
    const successor = successorsOf(project)(written.toLowerCase());
    const [span, block] = [{ start, end: start + written.length }, document.blockAt(start)];
    if (!successor || !block || block.kind === "html") return [];
    const command = shellCommandsIn(document).find(({ words }) =>
      words.slice(0, 3).some((word) => word.start === start),
    );
    const holder =
      command?.holder ?? block.inlines.find((inline) => inline.kind === "code" && contains(inline, span)) ?? span;
    const around = command ? surroundingsOfCommand(document, command) : surroundingsOf(document, holder, block);
    const isPrescribed = command
      ? !doubtAboutCommand(command, around)
      : block.kind !== "code" && prescribesVersion(around);
    // "Jest or Vitest" offers both, and "Vitest, which is like Jest" compares them.
    const line = document.lines().textOf(document.lines().lineAt(start)).toLowerCase();
    if (!isPrescribed || line.includes(packageKeyOf(successor.name))) return [];
    const place = code(placeIn(project, successor.source, successor.name));
    return settled({
      span,
      isProven: false,
      message: `Claude will use ${code(written.toLowerCase())}, which no manifest has: ${place} has ${code(successor.name)}. Name that instead.`,
    });
  });
}

/** For a tool of which the project has no trace, the one that it has in its place. */
const successorsOf = derived((project: Project) =>
  memoize((tool: string): Dependency | undefined => {
    const dependencies = dependenciesOf(project);
    const isConfigured = project.index.fileNames().some((name) => new RegExp(`^\\.?${tool}(?:rc|\\.)`).test(name));
    if (isConfigured || dependencies.has(tool)) return undefined;
    const rivals = ALTERNATIVES.map((names) => names.map(packageKeyOf)).filter((keys) => keys.includes(tool));
    return rivals.flat().flatMap((key) => dependencies.get(key) ?? [])[0];
  }),
);
