import { join } from "../base/paths";
import { roleOf } from "../loading/locations";
import { documentOf } from "../syntax/document";
import type { Workspace } from "../workspace/workspace";
import { readingOf } from "./directives/reading";

/** Parses and reads the memory files among these, one at each step, so that the checks find that work done. */
export function* readAhead(workspace: Workspace, root: string, files: readonly string[]): Generator<void> {
  for (const name of files) {
    const path = name.endsWith(".md") ? join(root, name) : undefined;
    const file = path !== undefined && roleOf(path) ? workspace.read(path) : undefined;
    if (!file || "problem" in file) continue;
    documentOf(file).statements().forEach(readingOf);
    yield;
  }
}
