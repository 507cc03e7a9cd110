/** Globs in prose that match nothing. */
import { only } from "../../base/collections";
import { basename } from "../../base/paths";
import { literalFolderOf, sampleOf } from "../../loading/glob-parts";
import { RulePaths } from "../../loading/rule-paths";
import type { FileIndex } from "../../project/file-index";
import { filesMatching, firstMatch } from "../../project/glob-search";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import { doubtAbout } from "../../prose/assertions";
import { denialOf } from "../../prose/denials";
import { surroundingsOf } from "../../prose/surroundings";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { wasWrittenBefore } from "../line-history";
import type { Mention } from "../mentions";
import type { Whereabouts } from "../whereabouts";
import { removedPath, type StalePath } from "./removed-path";

export function staleGlobOf(
  mention: Mention,
  file: MemoryFile,
  { paths: [holder] }: Whereabouts,
  snapshot: Snapshot,
): StalePath | undefined {
  const { index, project, evidence } = snapshot;
  const glob = mention.path.replace(/^(?:\.{1,2}\/)+/, "");
  const matchesIn = (files: FileIndex | undefined, pattern: string) =>
    files ? filesMatching(files, "", RulePaths.of([`**/${pattern}`])) : [];
  const folder = literalFolderOf(glob);
  if (folder === "" || index.listing.truncated || firstMatch(index, "", RulePaths.of([`**/${glob}`])) !== undefined)
    return undefined;
  const home = only(resolvePath(index, holder, { path: `${folder}/` })?.targets ?? []);
  if (isIgnored(project, sampleOf(home === undefined ? glob : home + glob.slice(folder.length)))) return undefined;

  const excuse = () => doubtAbout(surroundingsOf(file.document, mention.holder, mention.block));
  const removed = removedPath(snapshot, mention, "", matchesIn(evidence.history.removedFiles(), glob));
  if (removed && wasWrittenBefore(snapshot, file, mention, removed.removal.commit))
    return {
      ...removed,
      successor: undefined,
      excuse: denialOf(surroundingsOf(file.document, mention.holder, mention.block)),
    };
  // Without that proof, the files must be seen to lie deeper. A glob may well be for files that are yet to come.
  const name = basename(glob);
  const liesDeeper =
    home !== undefined && /\w{3}.*\.|\w{3}.*\*/.test(name) && matchesIn(index, `${folder}/**/${name}`).length > 0;
  return liesDeeper ? { mention, base: "", excuse: excuse() } : undefined;
}
