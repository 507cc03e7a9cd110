import type { Analysis } from "../analysis";
import { foldersDownTo } from "../base/paths";
import type { Call } from "./command";

/** The whole project is analysed, but only what was named is reported. With no operand, that is all of it. */
export function selectionOf(
  named: readonly string[],
  { root, snapshot }: Analysis,
  call: Call,
): (path: string) => boolean {
  const real = (path: string) => call.workspace.realPath(path) ?? path;
  const wanted = new Set(named.flatMap((path) => [path, real(path)]));
  if (call.operands.length === 0 || wanted.has(root)) return () => true;
  const isWanted = (path: string) => foldersDownTo(path).some((folder) => wanted.has(folder));
  // A symlink in a named folder is reported at its target.
  for (const { path } of snapshot.inventory().slots) if (isWanted(path)) wanted.add(real(path));
  return isWanted;
}
