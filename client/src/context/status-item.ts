import { Disposable, StatusBarAlignment, window, type Uri } from "vscode";
import type { ContextView } from "../../../server/src/protocol";
import { nameOf } from "../navigation";
import type { Server } from "../server";
import { approximately, counted, fullSize, joined, withoutIcons } from "../wording";
import type { Focus } from "./focus";
import { launchFolderOf, totalsOf } from "./groups";
import { VIEW_ID } from "./tree";

/** The tokens that the agent receives for the working file. It hides when there are none. */
export class StatusItem implements Disposable {
  private readonly item = window.createStatusBarItem("rulelens.tokens", StatusBarAlignment.Right, 90);
  private readonly subscriptions: Disposable;
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    this.item.name = "Rulelens Tokens";
    this.item.command = `${VIEW_ID}.focus`;
    const refresh = () => void this.refresh().catch((error: unknown) => server.log(error));
    this.subscriptions = Disposable.from(this.item, server.onDidChange(refresh), focus.onDidChange(refresh));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    const refresh = ++this.refreshes;
    const { file, params } = this.focus;
    if (params.projectUri === undefined || !this.server.isRunning) return this.item.hide();
    const context = await this.server.request("rulelens/context", params);
    if (refresh !== this.refreshes) return;
    if (context && totalsOf(context).all > 0) this.show(file, context);
    else this.item.hide();
  }

  private show(file: Uri | undefined, context: ContextView): void {
    const { launch, forFile, all: tokens } = totalsOf(context);
    const folder = launchFolderOf(context);
    const summary = `${context.otherAgent?.name ?? context.agent ?? "Claude Code"} loads about ${counted(tokens, "token")} ${file ? `for ${nameOf(file)}` : "at launch"}`;
    const parts = [
      `At launch${folder && ` in ${folder}`}: ${fullSize(launch)}`,
      file && `For this file: ${fullSize(forFile)}`,
    ];
    this.item.text = `$(book) ${approximately(tokens)} tokens`;
    this.item.tooltip = withoutIcons(joined([summary, ...parts], "\n"));
    this.item.accessibilityInformation = { label: `${summary}. Show the effective context`, role: "button" };
    this.item.show();
  }
}
