import { commands, Uri, ViewColumn, window, type Disposable, type WebviewPanel } from "vscode";
import type { Focus } from "../context/focus";
import { showError } from "../messages";
import { Refusal } from "../refusal";
import { openBeside } from "./open-beside";
import { reportPageOf } from "./report-html";

/** A tab in which one report at a time is shown. Its page runs no script, and can call only the command that opens its links. */
export class ReportViewer implements Disposable {
  private panel: WebviewPanel | undefined;
  private links: readonly string[] = [];
  private readonly linkCommand: string;
  private readonly registration: Disposable;

  constructor(
    private readonly id: string,
    private readonly focus: Focus,
  ) {
    this.linkCommand = `${id}.openLink`;
    this.registration = commands.registerCommand(this.linkCommand, (number: number) =>
      this.openLink(number).catch(showError),
    );
  }

  /** A link is written as [label](<file:///path#L12>). A report `beside` the active editor leaves it the keyboard. */
  async show(title: string, markdown: string, { beside = false } = {}): Promise<void> {
    const { html, links } = await reportPageOf(markdown, render, this.linkCommand);
    this.links = links;
    // A tab keeps its scroll position, which suits only a new version of the same report.
    if (this.panel?.title !== title) this.close();
    this.panel?.reveal(beside ? ViewColumn.Beside : this.panel.viewColumn, beside);
    this.panel ??= this.open(title, beside);
    this.panel.webview.html = html;
  }

  close(): void {
    this.panel?.dispose();
  }

  dispose(): void {
    this.registration.dispose();
    this.panel?.dispose();
  }

  private open(title: string, beside: boolean): WebviewPanel {
    const place = { viewColumn: beside ? ViewColumn.Beside : ViewColumn.Active, preserveFocus: beside };
    const panel = window.createWebviewPanel(this.id, title, place, {
      enableCommandUris: [this.linkCommand],
      enableFindWidget: true,
      localResourceRoots: [],
      retainContextWhenHidden: true,
    });
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private async openLink(number: number): Promise<void> {
    const link = this.links[number];
    if (link === undefined) return;
    const uri = Uri.parse(link);
    const line = /^L([1-9]\d*)$/.exec(uri.fragment)?.[1];
    await openBeside(this.panel, this.focus, uri.with({ fragment: "" }), line === undefined ? line : Number(line));
  }
}

async function render(markdown: string): Promise<string> {
  try {
    return await commands.executeCommand<string>("markdown.api.render", markdown);
  } catch {
    throw new Refusal("To see this report, enable the built-in extension “Markdown Language Features”.");
  }
}
