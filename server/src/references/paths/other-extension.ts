import { groupBy, only } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, extname } from "../../base/paths";
import type { FileIndex } from "../../project/file-index";
import { CODE_EXTENSIONS } from "../../project/file-names";
import { filesEndingIn } from "../../project/path-endings";
import type { StalePath } from "./removed-path";

const filesByStem = derived((index: FileIndex) =>
  groupBy(index.fileNames(), (name) => name.slice(0, name.length - extname(name).length)),
);

/** The one file whose path ends in this one but for its extension, as after a move from JavaScript to TypeScript. */
export function otherExtensionOf(index: FileIndex, ending: string): StalePath["successor"] {
  const extension = extname(ending);
  const stem = ending.slice(0, -extension.length);
  const names = extension === "" ? [] : (filesByStem(index).get(basename(stem)) ?? []);
  const path = only(names.flatMap((name) => filesEndingIn(index, stem + extname(name))));
  const [was, is] = [extension, extname(path ?? "")].map(
    (end) => CODE_EXTENSIONS.has(end) || /^\.(?:json|ya?ml|toml)$/.test(end),
  );
  return path !== undefined && was && is && extname(path) !== extension ? { path, by: "extension" } : undefined;
}
