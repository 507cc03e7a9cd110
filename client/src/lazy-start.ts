import { Disposable, workspace, type TextDocument } from "vscode";
import { track } from "./activity";
import { isNamedAsMemory, CHECKED_FILE_GLOBS } from "./memory-files";
import type { Server } from "./server";

/** Any Markdown file wakes the extension, but the server waits until a memory file is found, opened or created. */
export function startWhenNeeded(server: Server): Disposable {
  const start = () => {
    waiting.dispose();
    server.start().catch((error: unknown) => server.log(error));
  };
  const startIfMemory = ({ uri }: TextDocument) => {
    if (isNamedAsMemory(uri)) start();
  };
  const search = () => {
    for (const glob of CHECKED_FILE_GLOBS) {
      track(workspace.findFiles(glob, "**/node_modules/**", 1)).then(
        (found) => found.length > 0 && start(),
        (error: unknown) => server.log(error),
      );
    }
  };
  const watchers = CHECKED_FILE_GLOBS.map((glob) => workspace.createFileSystemWatcher(glob, false, true, true));
  const waiting = Disposable.from(
    ...watchers,
    ...watchers.map((watcher) => watcher.onDidCreate(start)),
    workspace.onDidOpenTextDocument(startIfMemory),
    workspace.onDidChangeWorkspaceFolders(search),
  );
  if (workspace.textDocuments.some(({ uri }) => isNamedAsMemory(uri))) start();
  else search();
  return waiting;
}
