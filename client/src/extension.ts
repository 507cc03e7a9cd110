import { join } from "node:path";
import { commands, type ExtensionContext } from "vscode";
import { idle, track } from "./activity";
import { contextCommands } from "./context/commands";
import { ContextTextProvider } from "./context/context-text";
import { Focus } from "./context/focus";
import { StatusItem } from "./context/status-item";
import { ContextTree } from "./context/tree";
import { Fading } from "./fading";
import { startWhenNeeded } from "./lazy-start";
import { messages, showError, type Message } from "./messages";
import { navigationCommands } from "./navigation";
import { refactorCommands } from "./refactors/commands";
import { followRename } from "./refactors/follow-rename";
import { Preview } from "./refactors/preview";
import { RefactorFlow } from "./refactors/refactor-flow";
import { RefactorHistory } from "./refactors/undo/history";
import { toRenames, vscodeEditor } from "./refactors/undo/vscode-editor";
import { MapPanel } from "./reports/map-panel";
import { ReportViewer } from "./reports/report-viewer";
import { Reports } from "./reports/reports";
import { withdrawConsent } from "./reports/transcript-consent";
import { ruleCommands } from "./rules/commands";
import { RulesView } from "./rules/view";
import { Server } from "./server";
import { tidyCommands } from "./tidy/commands";

let running: Server | undefined;

/** What a test can ask of the running extension. It is no promise to other extensions. */
interface Exports {
  readonly idle: () => Promise<void>;
  readonly messages: readonly Message[];
}

export function activate(extension: ExtensionContext): Exports {
  const history = new RefactorHistory(vscodeEditor);
  const plugin = extension.asAbsolutePath(join("dist", "plugin"));
  // The plugin's bundle holds the server too.
  const server: Server = new Server(join(plugin, "dist", "cli.js"), {
    beforeRename: (files) => track(followRename(toRenames(files), server, history)).catch(showError),
  });
  const focus = new Focus(extension.workspaceState, server);
  const tree = new ContextTree(server, focus);
  const rules = new RulesView(server, focus);
  const text = new ContextTextProvider(server);
  const viewer = new ReportViewer("rulelens.report", focus);
  const preview = new Preview(new ReportViewer("rulelens.notes", focus));
  const reports = new Reports(server, focus, viewer);
  const map = new MapPanel(server, focus);
  const sendFocus = () => server.sendFocus(focus.params);
  running = server;

  const handlers: Record<string, (...parameters: never[]) => unknown> = {
    ...contextCommands(server, focus, tree, text),
    ...refactorCommands(new RefactorFlow(server, preview, history), preview, history, focus, server),
    ...ruleCommands(server, rules),
    ...tidyCommands(server, focus, { plugin, storage: extension.globalStorageUri.fsPath }),
    ...navigationCommands,
    "rulelens.compareWithBranch": () => reports.compareWithBranch(),
    "rulelens.showContextMap": () => map.show(),
    "rulelens.showUsage": () => reports.showUsage(),
    "rulelens.withdrawUsageConsent": withdrawConsent,
    "rulelens.getStarted": () =>
      commands.executeCommand("workbench.action.openWalkthrough", `${extension.extension.id}#start`),
    "rulelens.restartServer": () => server.restart(),
    "rulelens.showOutput": () => server.showOutput(),
  };
  extension.subscriptions.push(
    ...Object.entries(handlers).map(([id, handler]) => commands.registerCommand(id, showingErrors(handler))),
    history,
    server,
    focus,
    tree,
    rules,
    text,
    preview,
    viewer,
    map,
    focus.onDidChange(sendFocus),
    server.onDidStart(sendFocus),
    new StatusItem(server, focus),
    new Fading(server),
    startWhenNeeded(server),
  );
  return { idle, messages };
}

export const deactivate = (): Promise<void> | undefined => running?.stop();

/** The editor's own error message would turn a file's text into links. */
function showingErrors(handler: (...parameters: never[]) => unknown) {
  return async (...parameters: never[]): Promise<void> => {
    try {
      await handler(...parameters);
    } catch (error) {
      showError(error);
    }
  };
}
