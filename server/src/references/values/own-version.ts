/** The project's own version, where the text gives an old one for the current. */
import { allMatches } from "../../base/matches";
import { code } from "../../base/wording";
import type { Facts } from "../../evidence/facts";
import { dependenciesOf, ownVersionOf, packageFactsIn, placeIn } from "../../project/manifests";
import type { Project } from "../../project/project";
import { has, without } from "../../prose/phrases";
import { tokensOf } from "../../prose/sentence";
import { countWords, fold, type Tokens } from "../../prose/tokens";
import { textWhenWritten } from "../line-history";
import type { CheckedFile, Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";

const VERSION = /(?<![\w.^~=<>@-])v?(\d+\.\d+\.\d+)(?![\w+-]|\.\d)/g;
/** A version near the top of a file is the project's, and further down that of some feature's release. */
const OPENING_LINES = 20;
const MAX_LABEL_WORDS = 10;
const MAX_VERSIONS = 20;

export function staleOwnVersionsIn(subject: CheckedFile): Suspect<StaleFact>[] {
  const {
    document,
    folder,
    snapshot: { project },
  } = subject;
  const lines = document.lines();
  const matches = subject.isTemplate || !subject.isAboutProject ? [] : allMatches(VERSION, document.text);
  const own = matches.length > 0 ? ownVersionOf(project, folder) : undefined;
  if (!own || matches.some(([, version]) => version === own.version)) return [];
  return matches.slice(0, MAX_VERSIONS).flatMap(({ 0: written, 1: version = "", index }) => {
    const span = { start: index + written.length - version.length, end: index + written.length };
    const line = lines.lineAt(index);
    // This is the entry of a change log.
    if (/^#{2,}|\b20\d\d-\d\d/.test(lines.textOf(line)) && line > 5) return [];
    const before = tokensOf(document.text.slice(lines.startOf(line), index).replace(/`$/, ""));
    const isLabelled = before.at(-1)?.text === ":" || before.at(-1)?.text === "|";
    const isCurrent =
      isLabelled &&
      countWords(before) <= MAX_LABEL_WORDS &&
      (has(before, "version") || /バージョン|버전/.test(lines.textOf(line)));
    if (!isCurrent && (line >= OPENING_LINES || has(before, "otherUses", "past") || countWords(before) > 6)) return [];
    if (isOfDependency(project, version)) return [];

    const past = textWhenWritten(subject, span, own.source);
    const judge = (facts: Facts): StaleFact[] => {
      const manifest = facts.valueOf(past);
      // Whether the manifest gave it as its own tells the project's version from a document's or a dependency's.
      const isProven =
        manifest !== undefined &&
        packageFactsIn(own.source, manifest)?.version === version &&
        (isCurrent || !namesOtherThing(before, `${document.sections()[0]?.title ?? ""} ${manifest}`));
      const isBareLabel =
        isCurrent && line < OPENING_LINES && countWords(without(before, "version", "filler", "currentVersion")) === 0;
      if (!isProven && (manifest !== undefined || !isBareLabel)) return [];
      const place = code(placeIn(project, own.source, own.version));
      const effect = `assume that the project is at version ${version}, but ${place} has ${own.version}. Update the version, or leave it to that file.`;
      return [{ span, effect, isProven, replacement: own.version }];
    };
    return { queries: [past], judge };
  });
}

const isOfDependency = (project: Project, version: string): boolean =>
  [...dependenciesOf(project).values()].flat().some(({ versions }) => versions.replace(/^\D+/, "") === version);

/** Whether the word before a version is a name that the project does not go by, as "Redis" is in "Redis 1.0.0". */
function namesOtherThing(before: Tokens, ownNames: string): boolean {
  const name = before.findLast(({ kind }) => kind === "word");
  return name?.word?.role === "unknown" && !fold(ownNames).includes(name.text);
}
