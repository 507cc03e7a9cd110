/** The scripts that an earlier release has left in a folder. */
import { join } from "../../base/paths";
import type { Snapshot } from "../../snapshot/snapshot";
import { isTaken, textOf } from "../../workspace/workspace";
import { isHookName } from "./hook-table";
import { checksumOf } from "./scripts";

/** The checksums of the released files. */
const RELEASED: Record<string, readonly string[]> = {
  "after-edit": ["455a607c50a2b5d4", "11953ba547bdb6e7"],
  "before-command": ["33aaad74ac847e5b"],
  "before-stop": ["68c03dece995e5ea"],
  commands: ["62df688acffbe3f3", "41694e62b931ef8d"],
  guard: ["69b37d9eb59f6c18", "b4220b9332c79d0c"],
  hook: ["5d2869a92bfac498", "dd44508887631181"],
  "keep-files": ["9cb828cafac779b2"],
  programs: ["3138a8428ac755c6", "a138b76171fe68a9", "11fd6c8535917b09"],
  project: ["9ad15c6037bd34bd"],
  push: ["b02406bbe4f0df3d"],
  "session-start": ["9ec336b6cba723cd", "77d7985529f154fc"],
  shell: ["289a1f116794bd3f", "622810b889459751"],
};

export const OLD_HOOKS = Object.keys(RELEASED).filter(isHookName);

export class OldFolder {
  constructor(
    private readonly snapshot: Snapshot,
    readonly path: string,
  ) {}

  scripts(): string[] {
    return this.snapshot.workspace.list(this.path).filter((name) => /\.[cm]?[jt]s$/.test(name));
  }

  textOf(file: string): string | undefined {
    return textOf(this.snapshot.workspace, join(this.path, file));
  }

  /** A symlink is the user's work, and other projects may share its target. */
  isReleased(file: string): boolean {
    const { workspace } = this.snapshot;
    const isLink = workspace.realPath(join(this.path, file)) !== join(workspace.realPath(this.path) ?? "", file);
    return !isLink && Boolean(RELEASED[file.replace(/\.mjs$/, "")]?.includes(checksumOf(this.textOf(file) ?? "")));
  }

  isChanged(file: string): boolean {
    return isTaken(this.snapshot.workspace, join(this.path, file)) && !this.isReleased(file);
  }

  /** The files, and all that they import from this folder, at any depth. */
  withImports(files: readonly string[]): Set<string> {
    const found = new Set(files);
    for (const file of found)
      for (const [, module = ""] of this.textOf(file)?.matchAll(/["']\.\/([\w-]+\.mjs)["']/g) ?? []) found.add(module);
    return found;
  }
}
