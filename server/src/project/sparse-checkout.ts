/** The files that git tracks and a sparse checkout keeps off the disk. One that the user has deleted is not among them. */
import { basename, dirname, isInside, relative } from "../base/paths";
import { code } from "../base/wording";
import { foldPath } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { isTaken } from "../workspace/workspace";
import type { Project } from "./project";

/** What git tracks at a path where the disk has nothing. */
export function leftOutAt({ workspace, root, index }: Project, path: string): "file" | "folder" | undefined {
  if (isTaken(workspace, path)) return undefined;
  const real = realPathToBe(workspace, path);
  if (!isInside(root, real)) return undefined;
  const { os } = workspace.platform;
  const isHere = (listed: string) => foldPath(os, listed) === foldPath(os, relative(root, real));
  if (index.filesNamed(basename(real)).some(isHere)) return "file";
  return index.foldersNamed(basename(real)).some(isHere) ? "folder" : undefined;
}

/** Git adds whole folders, except at the root. */
export function checkOutAdvice(root: string, path: string, kind: "file" | "folder"): string {
  const pattern = relative(root, kind === "folder" ? path : dirname(path)) || `/${basename(path)}`;
  return `Check it out first, with ${code(`git sparse-checkout add ${pattern}`, Infinity)}.`;
}
