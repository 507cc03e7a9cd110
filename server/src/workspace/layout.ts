import { derived, memoize } from "../base/memo";
import type { Layout, Workspace } from "./workspace";

/** Remembers an answer about a path that no file's text can change, so that it outlasts a keystroke. */
export function byLayout<Answer>(
  compute: (layout: Layout, path: string) => Answer,
): (workspace: Workspace, path: string) => Answer {
  const answersOf = derived((layout: Layout) => memoize((path: string) => compute(layout, path)));
  return (workspace, path) => answersOf(workspace.dirty?.original ?? workspace)(path);
}
