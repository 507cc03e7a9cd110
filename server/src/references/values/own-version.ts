/** The project's own version, where the text gives an old one for the current. */
import { allMatches } from "../../base/matches";
import { code } from "../../base/wording";
import { dependenciesOf, ownVersionOf, placeIn, versionIn } from "../../project/manifests";
import type { Project } from "../../project/project";
import { has, without } from "../../prose/phrases";
import { sentenceOf, tokensOf } from "../../prose/sentence";
import { countWords, fold, type Tokens } from "../../prose/tokens";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { whereaboutsOf } from "../whereabouts";
import type { StaleFact } from "./stale-fact";

const VERSION = /(?<![\w.^~=<>@-])v?(\d+\.\d+\.\d+)(?![\w+-]|\.\d)/g;
/** A version near the top of a file is the project's, and further down that of some feature's release. */
const OPENING_LINES = 20;
const MAX_LABEL_WORDS = 3;

export function staleOwnVersionsIn(file: MemoryFile, snapshot: Snapshot): StaleFact[] {
  const { document } = file;
  const { project, evidence } = snapshot;
  const lines = document.lines();
  const matches = allMatches(VERSION, document.text);
  const own = matches.length > 0 ? ownVersionOf(project, whereaboutsOf(file, snapshot)?.folder ?? "") : undefined;
  if (!own || matches.some(([, version]) => version === own.version)) return [];
  return matches.slice(0, 20).flatMap(({ 0: written, 1: version = "", index }) => {
    const span = { start: index + written.length - version.length, end: index + written.length };
    const line = lines.lineAt(index);
    // The entry of a change log.
    if (/^#{2,}|\b20\d\d-\d\d/.test(lines.textOf(line)) && line > 5) return [];
    const before = tokensOf(document.text.slice(lines.startOf(line), index));
    const isLabelled = before.at(-1)?.text === ":" || before.at(-2)?.text === ":" || before.at(-1)?.text === "|";
    const isCurrent = isLabelled && (has(before, "version") || /バージョン|버전/.test(lines.textOf(line)));
    const label = without(before, "version", "filler", "currentVersion");
    if (line >= OPENING_LINES ? !isCurrent : has(before, "otherUses", "past") || countWords(before) > 6) return [];
    if (isOfDependency(project, version)) return [];
    // Whether the manifest once gave it as its own tells the project's version from a document's or a dependency's.
    const commit = evidence.history.lastChange(
      own.source,
      own.source.endsWith("proj") ? `= ${version};` : `"${version}"`,
    );
    const oldManifest = commit && evidence.history.textBefore(commit, own.source);
    const isProven =
      oldManifest !== undefined &&
      versionIn(own.source, oldManifest) === version &&
      (isCurrent || !namesOtherThing(before, `${document.sections()[0]?.title ?? ""} ${oldManifest}`)) &&
      (!isLabelled || countWords(label) <= MAX_LABEL_WORDS || !sentenceOf(lines.textOf(line)).language);
    if (!isProven && (evidence.history.extent() || !isCurrent || countWords(label) > 0 || line >= OPENING_LINES))
      return [];
    const place = code(placeIn(project, own.source, own.version));
    const message = `Claude will take the project for version ${version}, but ${place} has ${own.version}. Update the version, or leave it to that file.`;
    return { span, message, replacement: own.version };
  });
}

const isOfDependency = (project: Project, version: string): boolean =>
  [...dependenciesOf(project).values()].flat().some(({ versions }) => versions.replace(/^\D+/, "") === version);

/** Whether the word before a version is a name that the project does not go by, as "Redis" is in "Redis 1.0.0". */
function namesOtherThing(before: Tokens, ownNames: string): boolean {
  const name = before.findLast(({ kind }) => kind === "word");
  return name?.word?.role === "unknown" && !fold(ownNames).includes(name.text);
}
