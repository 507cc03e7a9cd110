/** "Tidy with Claude…" leaves the `claude` command typed in a terminal. Rulelens starts no program and calls no model. */
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, relative, sep } from "node:path";
import { commands, env, Uri, workspace, type TextDocument } from "vscode";
import { CLIENT_COMMANDS, type TidyCall } from "../../../server/src/protocol";
import type { Focus } from "../context/focus";
import { warn } from "../messages";
import { nameOf, typeOf } from "../navigation";
import { Refusal } from "../refusal";
import type { Server } from "../server";
import { findClaude, findOnPath, provideNode } from "./programs";
import { pickSubject } from "./subject";
import { chooseShell, openWithTyped, terminalSearchPath } from "./terminal";
import { TIDY_SKILL, tidyLine } from "./tidy-line";

const SETUP_PAGE = "https://code.claude.com/docs/en/setup";

interface Folders {
  /** The plugin that the extension carries. */
  readonly plugin: string;
  /** Where the extension may keep files. */
  readonly storage: string;
}

export function tidyCommands(server: Server, focus: Focus, folders: Folders) {
  return {
    [CLIENT_COMMANDS.tidy]: async (given?: TidyCall) => {
      if (!workspace.isTrusted) return void offerTrust();
      const searchPath = terminalSearchPath();
      const claude = findClaude(searchPath, homedir());
      if (!claude) return void offerSetup();
      const call = given ?? (await pickSubject(server, focus));
      if (!call) return;
      // The launch folder is the project's own, since the findings are about that one.
      const context = await server.request("rulelens/context", { projectUri: call.projectUri });
      if (!context) throw new Refusal("Open a folder first.");
      const launchDir = Uri.parse(context.launchDir);
      const file = call.uri === undefined ? undefined : Uri.parse(call.uri);
      const { dialect, shellPath } = chooseShell();
      const line = tidyLine(dialect, claude, folders.plugin, file && (await pathFrom(launchDir, file)));
      const variables = await variablesFor(searchPath, folders.storage);
      if (!variables || !(await saveFirst(Uri.parse(context.root), file))) return;
      await openWithTyped(line, { name: "Tidy with Claude", cwd: launchDir.fsPath, shellPath, env: variables });
    },
  };
}

async function offerTrust(): Promise<void> {
  const message =
    "Claude Code runs a project's hooks, so it is not started in Restricted Mode. Trust this folder first.";
  if (await warn(message, "Manage Trust")) await commands.executeCommand("workbench.trust.manage");
}

async function offerSetup(): Promise<void> {
  const machine = env.remoteName === undefined ? "" : " on the remote machine";
  const message = `Claude Code was not found${machine}: there is no “claude” on the PATH or in ~/.local/bin.`;
  if (await warn(message, "How to Install")) await env.openExternal(Uri.parse(SETUP_PAGE));
}

/** Links are followed first, since `..` leads out of the real folder. */
async function pathFrom(launchDir: Uri, file: Uri): Promise<string> {
  if ((await typeOf(file)) === undefined) throw new Refusal(`Save ${workspace.asRelativePath(file)} first.`);
  return relative(await realpath(launchDir.fsPath), await realpath(file.fsPath)).replaceAll(sep, "/");
}

/** What the terminal needs beyond its usual environment. Undefined if the user cancels. */
async function variablesFor(searchPath: string, storage: string): Promise<Record<string, string> | undefined> {
  const hasNode = findOnPath("node", searchPath) !== undefined;
  // It comes last, so that a Node which the shell's profile adds is preferred.
  if (process.platform !== "win32")
    return hasNode ? {} : { PATH: searchPath + delimiter + provideNode(storage, process.execPath) };
  const message = "The tidy skill needs Node.js 20 or later, and there is no “node” on the PATH.";
  if (!hasNode && !(await warn(message, "Open the Terminal Anyway"))) return undefined;
  // Git Bash would take the skill's name for a path, and rewrite it.
  return { MSYS2_ARG_CONV_EXCL: [process.env.MSYS2_ARG_CONV_EXCL, TIDY_SKILL].filter(Boolean).join(";") };
}

/** A tidy can edit any of the project's pages, and unsaved text would then conflict. False if the user cancels. */
async function saveFirst(root: Uri, file: Uri | undefined): Promise<boolean> {
  const isConcerned = ({ uri }: TextDocument) =>
    uri.toString() === file?.toString() ||
    (uri.toString().startsWith(`${root.toString()}/`) && /\.md$/i.test(uri.path));
  const unsaved = workspace.textDocuments.filter((document) => document.isDirty && isConcerned(document));
  const [first] = unsaved;
  if (!first) return true;
  const subject = unsaved.length === 1 ? `${nameOf(first.uri)} has` : `${unsaved.length} Markdown files have`;
  if (!(await warn(`${subject} unsaved changes, and Claude reads from the disk.`, "Save and Continue"))) return false;
  for (const document of unsaved)
    if (document.isDirty && !(await document.save())) throw new Refusal(`${nameOf(document.uri)} could not be saved.`);
  return true;
}
