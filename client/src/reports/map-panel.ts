import { commands, Uri, ViewColumn, window, type Disposable, type WebviewPanel } from "vscode";
import type { MapMessage } from "../../../server/src/protocol";
import type { Focus } from "../context/focus";
import { showError } from "../messages";
import { Refusal } from "../refusal";
import type { Server } from "../server";
import { openBeside } from "./open-beside";

/** The context map. It is drawn again only when it is asked for, so it never changes under the pointer. */
export class MapPanel implements Disposable {
  private panel: WebviewPanel | undefined;
  private root = "";
  private sources: readonly string[] = [];

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {}

  async show(): Promise<void> {
    const map = await this.server.request("rulelens/map", this.focus.params);
    if (!map) throw new Refusal("Open a folder first.");
    this.root = map.root;
    this.sources = map.sources;
    this.panel ??= this.open();
    this.panel.webview.html = map.html;
    this.panel.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private open(): WebviewPanel {
    const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
    const panel = window.createWebviewPanel("rulelens.map", "Context Map", ViewColumn.Active, options);
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: MapMessage) => this.answer(message).catch(showError));
    return panel;
  }

  private async answer(message: MapMessage): Promise<void> {
    if ("file" in message)
      return commands.executeCommand("rulelens.showEffectiveContext", Uri.joinPath(Uri.parse(this.root), message.file));
    const source = this.sources[message.source];
    if (source !== undefined) await openBeside(this.panel, this.focus, Uri.parse(source), message.line);
  }
}
