import picomatch from "picomatch";
import { extensions, FileType, Uri, workspace } from "vscode";
import { typeOf } from "../navigation";
import type { Rename } from "./undo/editor";

type Mode = "never" | "prompt" | "always";

/** Whether VS Code's Markdown support updates links after these renames. It heeds only some kinds of file. */
export async function linkUpdatesAfter(renames: readonly Rename[]): Promise<Mode> {
  const markdown = extensions.getExtension("vscode.markdown-language-features");
  const mode = (await Promise.all(renames.map(modeFor))).find((mode) => mode !== "never");
  if (!markdown || !mode) return "never";
  // It misses a rename that comes before the first Markdown file is opened.
  await markdown.activate();
  return mode;
}

async function modeFor({ oldUri, newUri }: Rename): Promise<Mode> {
  const renamed = Uri.parse(newUri);
  const settings = workspace.getConfiguration("markdown.updateLinksOnFileMove", renamed);
  const type = (await typeOf(renamed)) ?? (await typeOf(Uri.parse(oldUri)));
  const isHeeded =
    settings.get<string[]>("include", []).some((glob) => picomatch.isMatch(renamed.fsPath, glob)) ||
    (type === FileType.Directory && settings.get("enableForDirectories", true));
  return isHeeded ? settings.get<Mode>("enabled", "never") : "never";
}
