// A small editor for the real server, over stdio. The tests and the benchmark share it.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

export const uriOf = (path) =>
  pathToFileURL(path).href.replace(
    /[[\]()@+]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );

export const FULL_CAPABILITIES = {
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
    workspaceEdit: {
      documentChanges: true,
      resourceOperations: ["create", "rename", "delete"],
      changeAnnotationSupport: {},
    },
  },
  textDocument: {
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor", "source"] } },
      isPreferredSupport: true,
      disabledSupport: true,
      dataSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
    completion: { completionItemKind: { valueSet: Array.from({ length: 25 }, (_, index) => index + 1) } },
    hover: { contentFormat: ["markdown", "plaintext"] },
    publishDiagnostics: { relatedInformation: true },
    rename: { prepareSupport: true },
  },
  window: { showDocument: { support: true } },
};

const FILE_EVENTS = { created: 1, changed: 2, deleted: 3 };

export class LspClient extends EventEmitter {
  /** The latest, by URI. */
  diagnostics = new Map();
  watchers = new Map();
  messages = [];
  logs = [];
  refreshes = 0;
  #versions = new Map();

  /** Resolves once the first diagnostics are complete. */
  static async start({
    cli,
    env,
    folders,
    settings = {},
    options = {},
    capabilities = FULL_CAPABILITIES,
    nodeArgs = [],
  }) {
    const client = new LspClient(
      spawn(process.execPath, [...nodeArgs, cli, "lsp", "--stdio"], { env, stdio: ["pipe", "pipe", "inherit"] }),
      settings,
    );
    const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
    const initializationOptions = { debounceMs: 0, ...options };
    client.initializeResult = await client.request("initialize", {
      processId: process.pid,
      rootUri: null,
      workspaceFolders,
      capabilities,
      initializationOptions,
    });
    await client.settledAfter(() => client.notify("initialized", {}));
    return client;
  }

  constructor(server, settings) {
    super();
    Object.assign(this, { server, settings, connection: createMessageConnection(server.stdout, server.stdin) });
    const { connection } = this;
    connection.onNotification("textDocument/publishDiagnostics", (params) => {
      this.diagnostics.set(params.uri, params.diagnostics);
      this.emit("diagnostics", params);
    });
    connection.onNotification("rulelens/changed", () => this.emit("settled", ++this.refreshes));
    connection.onNotification("window/showMessage", ({ message }) => this.messages.push(message));
    connection.onNotification("window/logMessage", ({ message }) => this.logs.push(message));
    connection.onRequest("workspace/configuration", () => [this.settings]);
    connection.onRequest("workspace/inlayHint/refresh", () => void this.emit("hintsOutdated"));
    connection.onRequest("client/registerCapability", ({ registrations }) => {
      for (const { id, registerOptions } of registrations) this.watchers.set(id, registerOptions?.watchers ?? []);
    });
    connection.onRequest("client/unregisterCapability", ({ unregisterations }) => {
      for (const { id } of unregisterations) this.watchers.delete(id);
    });
    connection.listen();
  }

  request = (method, params) => this.connection.sendRequest(method, params);
  notify = (method, params) => this.connection.sendNotification(method, params);

  /** Asks about a place in a file. Lines and characters count from 0. */
  ask(method, path, line = 0, character = 0, more = {}) {
    const position = { line, character };
    return this.request(`textDocument/${method}`, {
      textDocument: { uri: uriOf(path) },
      position,
      range: { start: position, end: position },
      ...more,
    });
  }

  async settledAfter(action) {
    const settled = once(this, "settled");
    await action();
    await settled;
  }

  open(path, text, languageId = "markdown") {
    this.#versions.set(path, 1);
    return this.notify("textDocument/didOpen", { textDocument: { uri: uriOf(path), languageId, version: 1, text } });
  }

  /** Replaces a range, or the whole text. Resolves with the diagnostics of that version. */
  async type(path, text, range) {
    const [uri, version] = [uriOf(path), this.#versions.get(path) + 1];
    this.#versions.set(path, version);
    const answer = new Promise((resolve) => {
      const listener = (params) => {
        if (params.uri !== uri || params.version !== version) return;
        this.off("diagnostics", listener);
        resolve(params.diagnostics);
      };
      this.on("diagnostics", listener);
    });
    await this.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text, range }] });
    return answer;
  }

  close = (path) => this.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } });

  /** Takes `created`, `changed` or `deleted`, and paths. */
  report(event, ...paths) {
    return this.notify("workspace/didChangeWatchedFiles", {
      changes: paths.map((path) => ({ uri: uriOf(path), type: FILE_EVENTS[event] })),
    });
  }

  checksIn = (path) => (this.diagnostics.get(uriOf(path)) ?? []).map(({ code }) => code);

  async stop() {
    const exited = once(this.server, "exit");
    await this.request("shutdown");
    await this.notify("exit");
    await exited;
    this.connection.dispose();
  }
}
