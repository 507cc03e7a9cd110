import { commands, Disposable, window, workspace } from "vscode";
import type { BreachQuery, RuleList } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import type { Focus } from "../context/focus";
import type { Row } from "../context/row";
import { RowTree } from "../row-tree";
import type { Server } from "../server";
import { joined } from "../wording";
import { pastRow, placeRows, rowsOf } from "./rows";

const VIEW_ID = "rulelens.rules";

const keyOf = (query: BreachQuery): string => JSON.stringify(query);

/** The Rules view. It asks the server only while it can be seen, and the server counts only when it is asked. */
export class RulesView implements Disposable {
  private readonly tree = new RowTree();
  private readonly view = window.createTreeView(VIEW_ID, { treeDataProvider: this.tree });
  private readonly subscriptions: Disposable;
  /** The rows of breaches, by query. They are kept, since most refreshes come from typing, which changes none of them. */
  private places = new Map<string, Row[]>();
  private refreshes = 0;
  private shownRefresh = 0;
  private endProgress: (() => void) | undefined;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    const refresh = () => void this.refresh();
    this.subscriptions = Disposable.from(
      this.view,
      this.tree,
      this.view.onDidChangeVisibility(refresh),
      server.onDidChange(refresh),
      focus.onDidChange(() => this.showRemarks()),
    );
    refresh();
  }

  async reveal(): Promise<void> {
    await commands.executeCommand(`${VIEW_ID}.focus`);
  }

  dispose(): void {
    this.setBusy(false);
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    const refresh = ++this.refreshes;
    if (!this.view.visible) return this.setBusy(false);
    if (refresh === 1 || !this.server.isRunning) this.setBusy(true);
    try {
      const lists = await this.server.request("rulelens/rules", {});
      const places = await this.placesIn(lists);
      // It need not be the latest, or nothing would be shown while changes come faster than answers.
      if (refresh < this.shownRefresh) return;
      this.shownRefresh = refresh;
      this.places = places;
      this.show(lists, lists.length === 0 ? "noProject" : "noRules");
    } catch (error) {
      this.server.log(error);
      if (refresh === this.refreshes) this.show([], "failed");
    }
  }

  private async placesIn(lists: readonly RuleList[]): Promise<Map<string, Row[]>> {
    const counts = lists.flatMap(({ rules }) => rules.flatMap(({ count }) => (count?.total ? count : [])));
    const entries = counts.map(async ({ query, total }) => {
      const key = keyOf(query);
      const rows = this.places.get(key) ?? placeRows(await this.server.request("rulelens/breaches", query), total);
      return [key, rows] as const;
    });
    return new Map(await Promise.all(entries));
  }

  private show(lists: readonly RuleList[], whyEmpty: "noProject" | "noRules" | "failed"): void {
    const rows = rowsOf(lists, (query) => this.places.get(keyOf(query)));
    this.tree.show(rows.length > 0 && workspace.isTrusted ? [pastRow(lists), ...rows] : rows);
    this.setBusy(this.view.visible && lists.some(({ isCounting }) => isCounting));
    setContextKey("rulesState", this.tree.isEmpty ? whyEmpty : "rows");
    this.showRemarks();
  }

  /** A message would hide the welcome text, so an empty view has none. */
  private showRemarks(): void {
    const remarks = [
      this.focus.params.launchDir !== undefined && "This list does not follow the launch folder that you chose.",
      !workspace.isTrusted && "In Restricted Mode, past conversations and all that is outside the folder are not read.",
    ];
    this.view.message = (!this.tree.isEmpty && joined(remarks, " ")) || undefined;
  }

  private setBusy(isBusy: boolean): void {
    if (!isBusy) {
      this.endProgress?.();
      this.endProgress = undefined;
    } else if (!this.endProgress) {
      const ended = new Promise<void>((end) => (this.endProgress = end));
      window.withProgress({ location: { viewId: VIEW_ID } }, () => ended);
    }
  }
}
