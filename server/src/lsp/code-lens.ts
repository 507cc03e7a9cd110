import { Range, type ClientCapabilities, type Connection } from "vscode-languageserver";
import { errorMessage } from "../base/errors";
import { lensOf } from "../ide/lens";
import { CHANGED, CLIENT_COMMANDS, FOCUS, type ContextParams } from "../protocol";
import { sceneOf } from "./scene";
import { requestedFileOf, type Session } from "./session";

export function serveCodeLens(session: Session): void {
  const { connection, capabilities, projects, hasClientCommands, pastUsage } = session;
  let focus: ContextParams = {};

  connection.onNotification(FOCUS, (params?: ContextParams) => {
    focus = params ?? {};
    refreshLenses(connection, capabilities);
  });

  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const requested = projects.settings.codeLens ? await requestedFileOf(session, uri) : undefined;
    if (!requested?.file) return [];
    // A lens is about Claude, like the findings below it.
    const focused = await sceneOf(session, { ...focus, for: undefined, projectUri: uri });
    // A working file in another project says nothing about this one.
    const { snapshot, context } =
      focused?.analysis.root === requested.analysis.root ? focused : { ...requested, context: undefined };
    const usage = pastUsage.known(requested.analysis);
    const past = usage && { loadedIn: usage.loadedIn.get(requested.path), of: usage.toldBy.get(requested.path) ?? 0 };
    const title = lensOf(
      snapshot.memoryFileAt(requested.path) ?? { ...requested.file, entries: [] },
      snapshot,
      context,
      past,
    );
    return [
      {
        range: Range.create(0, 0, 0, 0),
        command: { title, command: hasClientCommands ? CLIENT_COMMANDS.why : "", arguments: [uri] },
      },
    ];
  });
}

/** Has the client ask again for its lenses and its view. */
export function announceChange(connection: Connection, capabilities: ClientCapabilities): void {
  refreshLenses(connection, capabilities);
  void connection.sendNotification(CHANGED);
}

function refreshLenses(connection: Connection, { workspace }: ClientCapabilities): void {
  if (!workspace?.codeLens?.refreshSupport) return;
  connection
    .sendRequest("workspace/codeLens/refresh")
    .catch((error: unknown) => connection.console.warn(errorMessage(error)));
}
