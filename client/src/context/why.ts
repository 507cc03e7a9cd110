import { Uri, window, workspace } from "vscode";
import { isMarkdown } from "../memory-files";
import { inform, warn } from "../messages";
import { nameOf } from "../navigation";
import { Refusal } from "../refusal";
import type { Server } from "../server";
import { joined, withoutBackticks, withoutIcons } from "../wording";
import { activeFile, type Focus } from "./focus";
import { isKnownAsMemory } from "./known-files";

const GO_TO_CAUSE = "Go to Cause";
const TRY_ANOTHER = "Try Another File…";

/** With no memory file given or open, offers those that are not loaded. */
export async function explainLoading(server: Server, focus: Focus, given: Uri | undefined): Promise<void> {
  const active = activeFile();
  const memoryFile =
    given ?? (active && (await isAskable(server, active)) ? active : await pickNotLoaded(server, focus));
  if (!memoryFile) return;
  const workFile = focus.file;
  const folderOf = (uri: Uri) => workspace.getWorkspaceFolder(uri)?.index;
  // A file of another root says nothing about this one.
  const isRelated = workFile && [undefined, folderOf(workFile)].includes(folderOf(memoryFile));
  await showVerdict(server, focus, memoryFile, isRelated && workFile.path !== memoryFile.path ? workFile : undefined);
}

const isAskable = async (server: Server, file: Uri): Promise<boolean> =>
  isMarkdown(file) || (await isKnownAsMemory(file, server));

async function showVerdict(server: Server, focus: Focus, memoryFile: Uri, workFile: Uri | undefined): Promise<void> {
  const params = { ...focus.params, uri: workFile?.toString(), memoryUri: memoryFile.toString() };
  const status = await server.request("rulelens/why", params);
  if (!status) throw new Refusal(`${nameOf(memoryFile)} is in no project that is open.`);
  const { loads, detail, remedy, cause } = status;
  const occasion = workFile ? `for ${workspace.asRelativePath(workFile)}` : "at launch";
  const by = params.for ? ` by ${focus.reader}` : "";
  const headline = `${workspace.asRelativePath(memoryFile)} ${loads ? "is" : "is not"} loaded${by} ${occasion}.`;
  const buttons = [...(cause ? [GO_TO_CAUSE] : []), TRY_ANOTHER];
  const choice = await (loads ? inform : warn)(joined([headline, detail, remedy], " "), ...buttons);
  if (choice === GO_TO_CAUSE && cause) await focus.visit(cause);
  if (choice !== TRY_ANOTHER) return;
  const defaultUri = workFile ?? workspace.getWorkspaceFolder(memoryFile)?.uri;
  const [other] = (await window.showOpenDialog({ title: `The file that ${focus.reader} works on`, defaultUri })) ?? [];
  if (other) await showVerdict(server, focus, memoryFile, other);
}

async function pickNotLoaded(server: Server, focus: Focus): Promise<Uri | undefined> {
  const { notLoaded = [] } = (await server.request("rulelens/context", focus.params)) ?? {};
  if (notLoaded.length === 0) {
    void inform("Every memory file of this project is loaded here.");
    return undefined;
  }
  const items = notLoaded.map(({ uri, label, detail }) => ({
    uri,
    label: withoutIcons(label),
    detail: withoutIcons(withoutBackticks(detail)),
  }));
  const picked = await window.showQuickPick(items, { title: "Why Isn't This Loaded?", placeHolder: "A memory file" });
  return picked && Uri.parse(picked.uri);
}
