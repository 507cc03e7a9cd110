import { findNodeAtLocation, parseTree, type Node } from "jsonc-parser";
import { derived } from "../../base/memo";
import { spanOf } from "../../base/span";
import type { ImportEdge } from "../../loading/entry";
import type { Setting, SettingsFile } from "../../loading/settings";
import type { Cause } from "./reasons";

export const importCause = (via: ImportEdge): Cause => ({ path: via.importer.realPath, span: spanOf(via.import) });

export function settingCause({ file, keys }: Setting<unknown>): Cause {
  const tree = treeOf(file);
  const node = tree && findNodeAtLocation(tree, [...keys]);
  return { path: file.path, span: node && { start: node.offset, end: node.offset + node.length } };
}

const treeOf = derived(({ text }: SettingsFile): Node | undefined => {
  try {
    return parseTree(text);
  } catch {
    // JSON.parse reads deeper nesting than this parser's stack allows.
    return undefined;
  }
});
