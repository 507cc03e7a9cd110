import { ThemeIcon, Uri, window, type QuickPickItem } from "vscode";
import { Refusal } from "../refusal";
import type { Server } from "../server";
import { withoutBackticks, withoutIcons } from "../wording";
import type { Focus } from "./focus";

const TITLE = "Where Do You Start Claude Code?";

/** The URI of the folder in which the user starts `claude`. */
export async function pickLaunchFolder(server: Server, focus: Focus): Promise<string | undefined> {
  const { params } = focus;
  const [context, choices] = await Promise.all([
    server.request("rulelens/context", params),
    server.request("rulelens/launchDirs", { uri: params.uri ?? params.projectUri }),
  ]);
  if (!context) throw new Refusal("Open a folder first.");
  const items: (QuickPickItem & { uri?: string })[] = choices.map(({ uri, label, summary }) => ({
    uri,
    iconPath: new ThemeIcon(uri === context.root ? "root-folder" : "folder"),
    label: uri === context.root ? "Project root" : withoutIcons(label),
    description: uri === context.launchDir ? "current" : undefined,
    detail: withoutIcons(withoutBackticks(summary)),
  }));
  const picked = await window.showQuickPick(
    [...items, { iconPath: new ThemeIcon("folder-opened"), label: "Another folder…" }],
    {
      title: TITLE,
      placeHolder: "What loads depends on the folder in which you run claude",
    },
  );
  return picked && (picked.uri ?? browse(context.root));
}

async function browse(root: string): Promise<string | undefined> {
  const options = {
    title: TITLE,
    defaultUri: Uri.parse(root),
    canSelectFiles: false,
    canSelectFolders: true,
  };
  const folder = (await window.showOpenDialog(options))?.[0]?.toString();
  if (folder !== undefined && !`${folder}/`.startsWith(`${root}/`))
    throw new Refusal("Choose a folder inside the project.");
  return folder;
}
