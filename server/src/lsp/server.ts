import {
  CodeActionKind,
  DidChangeConfigurationNotification,
  MessageType,
  ShowMessageNotification,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
} from "vscode-languageserver";
import { version } from "../../../package.json";
import { isRecord } from "../base/collections";
import { errorMessage } from "../base/errors";
import { memoize } from "../base/memo";
import { isInside, relative } from "../base/paths";
import { roleOf } from "../loading/locations";
import type { InitializationOptions } from "../protocol";
import { FIX_ALL } from "./action-edits";
import { supportOf } from "./client-support";
import { serveCodeActions, SERVER_COMMANDS } from "./code-actions";
import { announceChange, serveCodeLens } from "./code-lens";
import { serveContextRequests } from "./context-requests";
import { EditorFiles } from "./editor-files";
import { serveLanguageFeatures } from "./language-features";
import type { MaskedWriter } from "./masked-writer";
import { PastUsage } from "./past-usage";
import { Projects } from "./projects";
import { Publisher } from "./publisher";
import { serveRefactorRequests } from "./refactor-requests";
import { serveRenames } from "./renames";
import { serveReportRequests } from "./report-requests";
import { RuleCounts } from "./rule-counts";
import { serveRuleRequests } from "./rule-requests";
import { ScanProgress } from "./scan-progress";
import type { Session } from "./session";
import { settingsFrom } from "./settings";
import { serveUsageRequest } from "./usage-request";
import { Watcher } from "./watcher";

const TYPING_PAUSE_MS = 150;

export function serve(connection: Connection, writer: MaskedWriter): void {
  connection.onInitialize((params) => {
    const options = (params.initializationOptions ?? {}) as InitializationOptions;
    const editor = new EditorFiles();
    editor.changeFolders(folderUrisOf(params), []);
    const projects = new Projects(editor, options.trusted !== false, (message) => {
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    });
    const hasClientCommands = options.clientCommands === true;
    writer.learnSecretsOf(() => projects.snapshots());
    const session: Session = {
      connection,
      capabilities: params.capabilities,
      supports: supportOf(params.capabilities),
      hasClientCommands,
      editor,
      projects,
      pastUsage: new PastUsage(
        projects,
        hasClientCommands,
        () => announceChange(connection, params.capabilities),
        (error) => connection.console.warn(errorMessage(error)),
      ),
      countsOf: memoize(
        (root: string): RuleCounts =>
          new RuleCounts(root, {
            currentProject: async () => (await projects.analysisOf(root)).snapshot.project,
            giveWay: () => publisher.giveWay(),
            onCounted: () => announceResults(session),
            onFailure: (error) => connection.console.warn(errorMessage(error)),
          }),
      ),
      ownRenames: new Map<string, string>(),
    };
    const publisher = keepUpToDate(session, options.debounceMs ?? TYPING_PAUSE_MS);
    for (const serveFeature of [
      serveCodeActions,
      serveLanguageFeatures,
      serveCodeLens,
      serveRenames,
      serveContextRequests,
      serveRuleRequests,
      serveRefactorRequests,
      serveReportRequests,
      serveUsageRequest,
    ]) {
      serveFeature(session);
    }
    return { capabilities: capabilitiesFor(session), serverInfo: { name: "Rulelens", version } };
  });
  connection.listen();
}

/** Older clients send only a root. */
function folderUrisOf({
  workspaceFolders,
  rootUri,
}: Pick<InitializeParams, "workspaceFolders"> & { rootUri?: string | null }): string[] {
  return workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
}

function capabilitiesFor({ hasClientCommands, supports }: Session): ServerCapabilities {
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.Refactor, FIX_ALL];
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeActionProvider: supports.actionLiterals ? { codeActionKinds, resolveProvider: true } : true,
    completionProvider: { triggerCharacters: ["@", "/"] },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentLinkProvider: {},
    inlayHintProvider: true,
    codeLensProvider: {},
    renameProvider: supports.prepareRename ? { prepareProvider: true } : true,
    ...(!hasClientCommands && { executeCommandProvider: { commands: SERVER_COMMANDS } }),
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { willRename: { filters: [{ scheme: "file", pattern: { glob: "**/*" } }] } },
    },
  };
}

/** Has the client ask again for all that it shows. */
function announceResults({ connection, capabilities, supports }: Session): void {
  if (supports.hintRefresh)
    connection.languages.inlayHint.refresh().catch((error: unknown) => connection.console.warn(errorMessage(error)));
  announceChange(connection, capabilities);
}

/** Wires all that can change an analysis (text, disk, settings, folders) to the publishing of a new one. */
function keepUpToDate(session: Session, typingPauseMs: number): Publisher {
  const { connection, capabilities, supports, editor, projects, countsOf } = session;
  const supported = capabilities.workspace ?? {};
  const watches = supported.didChangeWatchedFiles?.dynamicRegistration === true;
  const progress = new ScanProgress(connection);
  const logFailure = (error: unknown) => connection.console.warn(errorMessage(error));

  const publisher = new Publisher(connection, editor, projects, supports, () => {
    progress.end();
    if (watches && supported.didChangeWatchedFiles?.relativePatternSupport) watcher.watchOutside();
    announceResults(session);
  });
  const watcher = new Watcher(connection, editor, projects, countsOf, () => publisher.schedule(0));

  const configure = async (pushed?: unknown) => {
    const section: unknown = supported.configuration ? await connection.workspace.getConfiguration("rulelens") : pushed;
    projects.settings = settingsFrom(section);
    watcher.refreshNow();
  };

  editor.listen(connection, {
    onOpen(path) {
      // Another program may have written it since the last save. A watcher can miss that too, in a folder that is new.
      const isUnknown = (root: string) => isInside(root, path) && !projects.mayHaveListed(root, relative(root, path));
      if (roleOf(path) && (!watches || projects.knownRoots().some(isUnknown))) watcher.refreshEverything();
    },
    onText() {
      projects.textChanged();
      publisher.schedule(typingPauseMs);
    },
    onSave: () => (watches ? watcher.refreshNow() : watcher.refreshEverything()),
  });
  connection.onDidChangeWatchedFiles(({ changes }) => watcher.handle(changes));
  connection.onDidChangeConfiguration(
    ({ settings }) => void configure(isRecord(settings) && settings.rulelens).catch(logFailure),
  );
  connection.onInitialized(() => {
    progress.begin();
    if (watches) watcher.watchFolders().catch(logFailure);
    if (supported.didChangeConfiguration?.dynamicRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: "rulelens" }).catch(logFailure);
    }
    if (supported.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        editor.changeFolders(
          added.map(({ uri }) => uri),
          removed.map(({ uri }) => uri),
        );
        watcher.refreshEverything();
      });
    }
    configure().catch((error: unknown) => {
      logFailure(error);
      watcher.refreshNow();
    });
  });
  return publisher;
}
