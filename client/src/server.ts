import { Disposable, EventEmitter, window, workspace, type FileWillRenameEvent } from "vscode";
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from "vscode-languageclient/node";
import {
  CHANGED,
  FOCUS,
  type ContextParams,
  type InitializationOptions,
  type Requests,
} from "../../server/src/protocol";
import { track } from "./activity";
import { setContextKey } from "./context-keys";
import { SYNCED_FILES } from "./memory-files";

/** The language server's process. Its client brings it back after a crash. */
export class Server implements Disposable {
  private readonly changed = new EventEmitter<void>();
  /** Any answer may be different now. */
  readonly onDidChange = this.changed.event;
  private readonly restarted = new EventEmitter<void>();
  /** After a crash too. */
  readonly onDidStart = this.restarted.event;
  private readonly output = window.createOutputChannel("Rulelens", { log: true });
  private readonly client: LanguageClient;
  private readonly subscriptions: Disposable;
  /** The start or restart that requests wait for. */
  private started: Promise<void> | undefined;

  constructor(
    module: string,
    { beforeRename }: { beforeRename: (renames: FileWillRenameEvent["files"]) => Promise<void> },
  ) {
    this.client = new LanguageClient(
      "rulelens",
      "Rulelens",
      { module, transport: TransportKind.ipc },
      {
        documentSelector: SYNCED_FILES,
        outputChannel: this.output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: (): InitializationOptions => ({ clientCommands: true, trusted: workspace.isTrusted }),
        middleware: {
          // The editor would leave the server's edits unsaved, and could not undo them once they are saved.
          workspace: { willRenameFiles: ({ files }) => beforeRename(files).then(() => null) },
        },
      },
    );
    this.subscriptions = Disposable.from(
      this.changed,
      this.restarted,
      this.output,
      this.client.onNotification(CHANGED, () => this.changed.fire()),
      this.client.onDidChangeState(() => {
        setContextKey("running", this.isRunning);
        if (this.isRunning) this.restarted.fire();
        this.changed.fire();
      }),
      workspace.onDidGrantWorkspaceTrust(() => {
        if (this.started) this.restart().catch((error: unknown) => this.log(error));
      }),
    );
  }

  get isRunning(): boolean {
    return this.client.state === State.Running;
  }

  start(): Promise<void> {
    return (this.started ??= track(this.client.start()));
  }

  restart(): Promise<void> {
    // A server that hangs cannot be stopped in good order, and is ended all the same.
    const stopped = this.stop().catch((error: unknown) => this.log(error));
    return (this.started = track(stopped.then(() => this.client.start())));
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.started]);
    if (this.isRunning) await this.client.stop();
  }

  /** Starts the server if need be. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]> {
    await this.start();
    return track(this.client.sendRequest(method, params));
  }

  sendFocus(params: ContextParams): void {
    if (this.isRunning) this.client.sendNotification(FOCUS, params).catch((error: unknown) => this.log(error));
  }

  /** For a failure of work that nobody asked for. */
  log(error: unknown): void {
    this.output.error(error instanceof Error ? error : String(error));
  }

  showOutput(): void {
    this.output.show();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
