import { Disposable, StatusBarAlignment, window, type Uri } from "vscode";
import type { ContextView } from "../../../server/src/protocol";
import { nameOf } from "../navigation";
import type { Server } from "../server";
import { approximately, counted, fullSize, joined, withoutIcons } from "../wording";
import { activeFile, type Focus } from "./focus";
import { launchFolderOf, totalOf } from "./groups";

/** The tokens that Claude receives for the active file. It hides when there are none. */
export class StatusItem implements Disposable {
  private readonly item = window.createStatusBarItem("rulelens.tokens", StatusBarAlignment.Right, 90);
  private readonly subscriptions: Disposable;
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    this.item.name = "Rulelens Tokens";
    this.item.command = "rulelens.showEffectiveContext";
    const refresh = () => void this.refresh().catch((error: unknown) => server.log(error));
    this.subscriptions = Disposable.from(
      this.item,
      server.onDidChange(refresh),
      focus.onDidChange(refresh),
      window.onDidChangeActiveTextEditor(refresh),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    const refresh = ++this.refreshes;
    const file = activeFile();
    if (!file || !this.server.isRunning) return this.item.hide();
    const { launchDir } = this.focus.state;
    const context = await this.server.request("rulelens/context", { uri: file.toString(), launchDir });
    if (refresh !== this.refreshes) return;
    if (context && context.launch.length + context.forFile.length > 0) this.show(file, context);
    else this.item.hide();
  }

  private show(file: Uri, context: ContextView): void {
    const [launch, forFile] = [totalOf(context.launch), totalOf(context.forFile)];
    const tokens = launch.tokens + forFile.tokens;
    const folder = launchFolderOf(context);
    const summary = `Claude Code loads about ${counted(tokens, "token")} of memory for ${nameOf(file)}`;
    const parts = [`At launch${folder && ` in ${folder}`}: ${fullSize(launch)}`, `For this file: ${fullSize(forFile)}`];
    this.item.text = `$(book) ${approximately(tokens)} tokens`;
    this.item.tooltip = withoutIcons(joined([summary, ...parts], "\n"));
    this.item.accessibilityInformation = { label: `${summary}. Show the effective context`, role: "button" };
    this.item.show();
  }
}
