import { nodeAt, spanOfJson } from "../../base/json-tree";
import { spanOf } from "../../base/span";
import { code } from "../../base/wording";
import type { ImportEdge } from "../../loading/entry";
import type { Setting } from "../../loading/settings";
import { settingsTreeOf } from "../../loading/settings-file";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Cause } from "./reasons";

export const importCause = (view: Snapshot, via: ImportEdge): Cause => ({
  path: via.importer.realPath,
  span: spanOf(view.spanOf(via)),
});

export function settingCause({ file, keys }: Setting<unknown>): Cause {
  const node = nodeAt(settingsTreeOf(file.text).tree, keys);
  return { path: file.path, span: node && spanOfJson(node) };
}

/** The launch folder, as a sentence names it. */
export function startOf(view: Snapshot): string {
  const label = view.label(view.loader.folders.launchDir);
  return `the folder where Claude Code starts${label === "." ? "" : ` (${code(label)})`}`;
}
