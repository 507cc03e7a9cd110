/** The file that takes moved text, and what rules it out whatever the text is. */
import { basename, dirname, foldersBetween } from "../../base/paths";
import { code } from "../../base/wording";
import { globalExcludesFileOf, ignoreRulesHere } from "../../edits/global-excludes";
import { Refused } from "../../edits/plan";
import { requireFree } from "../../edits/plan-builder";
import { foldName } from "../../project/file-index";
import type { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import { isTaken, textOf } from "../../workspace/workspace";
import { isPrivate, type Audience } from "./origin";

export interface Destination {
  readonly path: string;
  /** What the file starts with if it is new. */
  readonly frontmatter?: string;
  /** The team's text must reach git, and personal text must be kept out of it. */
  readonly audience: Audience;
  /** If it must load only for files below a folder, or only for those of them that its globs match. */
  readonly onDemand?: { readonly folder: string; readonly isScoped: boolean };
  /** These are no memory files, and are read when Claude chooses. */
  readonly kind?: "skill" | "page";
  /** The line that the source gets, which leads here. */
  readonly pointer?: string;
  /** A last change to the text, once it is re-based. */
  readonly adapt?: (text: string) => string;
}

/** Throws `Refused`. Cheap enough to run while a name is typed. `from` is the source's real path. */
export function requireUsable(snapshot: Snapshot, from: string, { path, audience }: Destination): void {
  const { workspace, index } = snapshot;
  const real = realPathToBe(workspace, path);
  const name = code(snapshot.label(path));
  if (real === from) throw new Refused(`The text is already in ${name}.`);
  if (!isTaken(workspace, path)) requireFree(snapshot, path);
  else if (textOf(workspace, path) === undefined) throw new Refused(`${name} exists, and cannot be read.`);

  const listed = snapshot.inProject(real);
  if (audience === "personal" && listed !== undefined && index.listing.isTracked?.(listed)) {
    throw new Refused(`Git tracks ${code(listed)}, so personal text there would be shared. Untrack it first.`);
  }
  if (audience === "team") requireShared(snapshot, path, "file");
}

/** Throws `Refused` for a new file that macOS and Windows could not tell from one beside it. */
export function requireNoNamesake({ workspace }: Snapshot, path: string): void {
  if (isTaken(workspace, path)) return;
  const namesake = workspace.list(dirname(path)).find((other) => foldName(other) === foldName(basename(path)));
  if (namesake !== undefined)
    throw new Refused(`${code(namesake)} exists, and differs only in letter case. Choose another name.`);
}

/** Throws `Refused` if the team would not get a file, or any new file in a folder. */
export function requireShared(
  snapshot: Snapshot,
  path: string,
  kind: "file" | "folder",
  otherwise = "choose another place",
): void {
  const real = realPathToBe(snapshot.workspace, path);
  const outcome = "so your team would not get the text";
  if (snapshot.inProject(real) === undefined) {
    throw new Refused(
      `${code(snapshot.label(path))} leads out of the project, ${outcome}. Replace the link, or ${otherwise}.`,
    );
  }
  if (isPrivate(snapshot, real, kind)) {
    throw new Refused(
      `Git ignores ${whatIsIgnored(snapshot, real, kind)}, ${outcome}. Stop ignoring it, or ${otherwise}.`,
    );
  }
}

/** Git does not look into an ignored folder, so the outermost one is what the user must take back. */
function whatIsIgnored(snapshot: Snapshot, path: string, kind: "file" | "folder"): string {
  for (const part of foldersBetween(snapshot.root, path)) {
    const partKind = part === path ? kind : "folder";
    if (!ignoreRulesHere(snapshot).ignores(part, partKind)) continue;
    const source = snapshot.project.gitIgnore.ignoredBy(part, partKind) ?? globalExcludesFileOf(snapshot);
    const name = snapshot.label(part) + (partKind === "folder" ? "/" : "");
    return `${code(name)} (see ${code(snapshot.label(source))})`;
  }
  return `${code(snapshot.label(path))} (see your global excludes)`;
}

/** Whether git would keep a file from the readers that it is meant for. */
export const isWithheld = (snapshot: Snapshot, path: string, audience: Audience): boolean =>
  audience === "team" && isPrivate(snapshot, realPathToBe(snapshot.workspace, path));
