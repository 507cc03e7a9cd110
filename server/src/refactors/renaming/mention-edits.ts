/** Keeps the paths in a text on what they name, written from where they were written before. */
import { unique } from "../../base/collections";
import { basename, dirname, isInside, join, relative } from "../../base/paths";
import { textAt } from "../../base/span";
import type { TextEdit } from "../../edits/plan";
import { escapeLink } from "../../edits/rebase";
import { resolvePath, startsFor } from "../../project/resolve-path";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Document } from "../../syntax/document";
import type { WrittenPath } from "../../syntax/mentions";
import type { Renaming } from "./renaming";
import { isUnmarked, writtenPathsIn } from "./written-paths";

export function mentionEdits(file: MemoryFile, renaming: Renaming, links: boolean): TextEdit[] {
  const { document } = file;
  return writtenPathsIn(file).flatMap((mention) => {
    if (mention.form === "link" && !links) return [];
    const path = asLink(file, mention, renaming) ?? asReaderWould(file, mention, renaming);
    if (path === undefined) return [];
    const text = inStyleOf(mention.path, path);
    if (text === mention.path) return [];
    const { start, end, form } = mention;
    if (form === "link") return [{ start, end, text: escapeLink(text) }, ...labelEdits(document, mention, text)];
    const withSlashes = textAt(document.text, mention).includes("\\") ? text.replaceAll("/", "\\") : text;
    if (form === "code" || !/\s/.test(text)) return [{ start, end, text: withSlashes }];
    // A space would end the path, and only a shell's quotes are sure to keep it whole.
    return form === "argument" || form === "script" ? [{ start, end, text: `"${withSlashes}"` }] : [];
  });
}

/** A label that repeats the path or the file's name would otherwise name a file that is gone. */
function labelEdits({ text }: Document, { start, path }: WrittenPath, newPath: string): TextEdit[] {
  const [opening = "", label = ""] =
    /\[([^[\]]+\.\w+)\]\((?:<|mdc:)?$/.exec(text.slice(Math.max(0, start - path.length - "[](mdc:".length), start)) ??
    [];
  const newLabel = label === path ? newPath : label === basename(path) ? basename(newPath) : label;
  const labelStart = start - opening.length + 1;
  return newLabel === label || /[[\]]/.test(newLabel)
    ? []
    : [{ start: labelStart, end: labelStart + label.length, text: newLabel }];
}

/** A link that works starts from its own file, in or out of the project. */
function asLink({ path }: MemoryFile, mention: WrittenPath, renaming: Renaming): string | undefined {
  const target = join(dirname(path), mention.path);
  if (mention.form !== "link" || mention.path.startsWith("/") || !renaming.snapshot.workspace.kindOf(target))
    return undefined;
  const [folder, newTarget] = [dirname(renaming.after(path)), renaming.after(target)];
  return join(folder, mention.path) === newTarget ? mention.path : relative(folder, newTarget);
}

/** Undefined if the mention is as good afterwards, or if it is not clear what it names. */
function asReaderWould(file: MemoryFile, mention: WrittenPath, renaming: Renaming): string | undefined {
  const { snapshot } = renaming;
  const { root, index } = snapshot;
  const [holder, newHolder] = [snapshot.inProject(file.path), snapshot.inProject(renaming.after(file.path))];
  if (holder === undefined || newHolder === undefined) return undefined;
  // Without marks, what does not exist is as often a branch or an image's name.
  const found =
    resolvePath(index, holder, mention) ??
    (isUnmarked(mention) ? undefined : belowMovedFolder(holder, mention, renaming));
  const targets = found?.targets.map((target) => join(root, target)) ?? [];
  if (!found || (holder === newHolder && !targets.some((target) => renaming.of(target)))) return undefined;
  const newTargets = targets.map((target) => renaming.after(target));

  if (found.base === undefined) {
    // A word of a command that only happens to end some path may mean anything.
    if (mention.form === "argument" || isUnmarked(mention)) return undefined;
    const endings = unique(targets.map((target) => newEnding(mention.path, target, renaming)));
    return endings.length === 1 ? endings[0] : undefined;
  }
  const [target = ""] = newTargets;
  const again = resolvePath(renaming.indexAfter(), newHolder, mention);
  if (again?.base !== undefined && join(root, again.targets[0] ?? "") === target) return undefined;
  const base = renaming.after(join(root, found.base));
  if (/^\.\.?\//.test(mention.path) && found.base !== "") {
    return relative(found.via === "file" ? dirname(join(root, newHolder)) : base, target);
  }
  return relative(isInside(base, target) && isInside(base, join(root, newHolder)) ? base : root, target);
}

/** A file that is ignored, or not yet there, moves with a folder that its path spells out. */
function belowMovedFolder(holder: string, { path }: WrittenPath, renaming: Renaming) {
  const { root, index } = renaming.snapshot;
  for (const { via, folder } of startsFor(index, holder, path)) {
    const base = join(root, folder);
    const target = join(base, path);
    if (renaming.of(target) && !renaming.of(base)) return { via, base: folder, targets: [relative(root, target)] };
  }
  return undefined;
}

/** What a path that left out its first folders becomes: it leaves out the same ones, if they stay. */
function newEnding(written: string, target: string, renaming: Renaming): string {
  const names = written.split("/").filter((name) => name !== "" && name !== ".");
  const omitted = renaming.after(names.reduce(dirname, target));
  const newTarget = renaming.after(target);
  if (names.length === 1) return basename(newTarget);
  return relative(isInside(omitted, newTarget) ? omitted : renaming.snapshot.root, newTarget);
}

/** With the old path's `./` or `/` before it, and its `/` after it. */
function inStyleOf(old: string, path: string): string {
  if (path === old) return old;
  const lead = path.startsWith("..") ? "" : (/^\.?\/+/.exec(old)?.[0] ?? "");
  return lead + (path || ".") + (old.endsWith("/") ? "/" : "");
}
