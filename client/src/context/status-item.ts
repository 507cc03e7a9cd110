import { Disposable, StatusBarAlignment, window, type Uri } from "vscode";
import type { ContextView } from "../../../server/src/protocol";
import { nameOf } from "../navigation";
import type { Server } from "../server";
import { approximately, counted, fullSize, joined, withoutIcons } from "../wording";
import type { Focus } from "./focus";
import { choicesIn, totalsOf } from "./groups";
import { shortText } from "./short-label";
import { VIEW_ID } from "./tree";

const CHOICE_ROOM = 30;

/** The tokens that the agent receives for the working file. It hides when there are none, unless a choice has made it so. */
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
    if (!this.server.isRunning) return this.item.hide();
    const context = await this.server.request("rulelens/context", params);
    if (refresh !== this.refreshes) return;
    const choices = context ? choicesIn(context, params.afterCompact === true) : [];
    if (context && (totalsOf(context).all > 0 || choices.length > 0)) this.show(file, context, choices);
    else this.item.hide();
  }

  private show(file: Uri | undefined, context: ContextView, choices: readonly string[]): void {
    const { launch, forFile, all: tokens } = totalsOf(context);
    const reader = context.otherAgent?.name ?? "Claude Code";
    const summary = `${reader} loads about ${counted(tokens, "token")} ${file ? `for ${nameOf(file)}` : "at launch"}`;
    const parts = [choices.join(", "), `At launch: ${fullSize(launch)}`, file && `For this file: ${fullSize(forFile)}`];
    const briefly = choices.map((choice) => withoutIcons(shortText(choice, CHOICE_ROOM)));
    this.item.text = [`$(book) ${approximately(tokens)} tokens`, ...briefly].join(" · ");
    this.item.tooltip = withoutIcons(joined([summary, ...parts], "\n"));
    const label = `${[summary, ...choices].join(", ")}. Show the effective context`;
    this.item.accessibilityInformation = { label, role: "button" };
    this.item.show();
  }
}
