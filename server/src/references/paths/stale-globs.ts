/** Globs in prose that match nothing. */
import { only } from "../../base/collections";
import { basename } from "../../base/paths";
import { Facts } from "../../evidence/facts";
import { query } from "../../evidence/query";
import { literalFolderOf, sampleOf } from "../../loading/glob-parts";
import { RulePaths } from "../../loading/rule-paths";
import type { FileIndex } from "../../project/file-index";
import { filesMatching, firstMatch } from "../../project/glob-search";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import { doubtAbout } from "../../prose/assertions";
import { denialOf } from "../../prose/denials";
import { surroundingsOf } from "../../prose/surroundings";
import type { Mention } from "../../syntax/mentions";
import { authorshipQuery, wasWrittenBefore } from "../line-history";
import type { CheckedFile, Suspect } from "../resolver";
import { looseMentionsIn } from "./loose-mentions";
import { removedPath, type StalePath } from "./removed-path";

const LEADING_DOTS = /^(?:\.{1,2}\/)+/;

export const staleGlobsIn = (subject: CheckedFile): Suspect<StalePath>[] =>
  looseMentionsIn(subject.document).flatMap(
    (mention) => (mention.form === "glob" && suspectOf(mention, subject)) || [],
  );

/** A glob in prose may start from any folder. */
const atAnyDepth = (glob: string): RulePaths => RulePaths.of([`**/${glob.replace(LEADING_DOTS, "")}`]);

export const filesLike = (index: FileIndex, glob: string) => filesMatching(index, "", atAnyDepth(glob));

function suspectOf(mention: Mention, subject: CheckedFile): Suspect<StalePath> | undefined {
  const { index, project } = subject.snapshot;
  const glob = mention.path.replace(LEADING_DOTS, "");
  const folder = literalFolderOf(glob);
  if (folder === "" || index.listing.truncated || firstMatch(index, "", atAnyDepth(glob)) !== undefined)
    return undefined;
  const home = only(resolvePath(index, subject.paths[0], { path: `${folder}/` })?.targets ?? []);
  if (isIgnored(project, sampleOf(home === undefined ? glob : home + glob.slice(folder.length)))) return undefined;

  const past = query(["glob", glob], async (history) =>
    removedPath(history, project, "", filesLike((await history.deletions()).index, glob)),
  );
  const judge = (facts: Facts): StalePath[] => {
    const [removed, around] = [facts.valueOf(past), surroundingsOf(subject.document, mention.holder, mention.block)];
    if (removed && wasWrittenBefore(subject, mention, removed.removal.commit, facts)) {
      const isProven = subject.isAboutProject || removed.removal.path.startsWith(`${folder}/`);
      return denialOf(around) ? [] : [{ mention, base: "", removal: removed.removal, isProven }];
    }
    // Without that proof, the files must be seen to lie deeper. A glob may well be for files that are yet to come.
    const name = basename(glob);
    const liesDeeper =
      home !== undefined && /\w{3}.*\.|\w{3}.*\*/.test(name) && filesLike(index, `${folder}/**/${name}`).length > 0;
    return liesDeeper && !doubtAbout(around) ? [{ mention, base: "", isProven: false }] : [];
  };
  return { queries: [past, authorshipQuery(subject.snapshot)], judge };
}
