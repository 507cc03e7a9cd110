import { commands, Disposable, TabInputText, Uri, ViewColumn, window, workspace, type Tab } from "vscode";
import { SETTINGS_FILE, type EditChange, type EditPlan } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { offerUntil } from "../messages";
import { joined, withoutBackticks, withQuotes } from "../wording";
import { editorUriOf } from "./changes";
import type { Changes } from "./undo/refactoring";

const SCHEME = "rulelens-preview";
/** A notification has no line breaks, so the lines of code that the questions have shown would run together in it. */
const SAMPLE_LINE = /^\S+:\d+: /;
/** The editor cuts a notification off at 1,000 characters. */
const MAX_NOTES_LENGTH = 900;
const REPORT = "/Report.md";
const APPLY = { title: "Apply", command: "rulelens.applyPreview" };

/** A file, and its two sides. A new file has no left side, and a deleted one no right side. */
type Comparison = [file: Uri, before: Uri | undefined, after: Uri | undefined];

/**
 * Shows a plan as a diff, to be taken whole or not at all. The editor's own refactor preview lets the user tick
 * the cut without the paste.
 */
export class Preview implements Disposable {
  private readonly texts = new Map<string, string>();
  private sides = 0;
  private pending: { label: string; settle: (applies: boolean) => void } | undefined;
  private readonly subscriptions = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => this.texts.get(query) ?? "",
    }),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      const { pending } = this;
      if (pending && closed.some((tab) => isTabOf(pending.label, tab))) pending.settle(false);
    }),
  );

  async confirm(plan: EditPlan, changes: Changes): Promise<boolean> {
    await this.decide(false);
    const title = withoutBackticks(plan.title);
    const label = `Preview: ${title}`;
    await commands.executeCommand("vscode.changes", label, this.comparisonsOf(plan, changes));
    // Or a look at another file would replace the tab.
    await commands.executeCommand("workbench.action.keepEditor");
    setContextKey("previewing", true);
    const decision = new Promise<boolean>((settle) => (this.pending = { label, settle }));
    const notes = plan.notes.filter((note) => !SAMPLE_LINE.test(note)).map(withQuotes);
    const isLong = notes.join(" ").length > MAX_NOTES_LENGTH;
    if (isLong) await this.showReport(title, plan.notes);
    const message = joined([`${title}.`, ...(isLong ? ["Read the report beside the changes first."] : notes)], " ");
    offerUntil(decision, message, APPLY, () => this.pending?.settle(false));
    const applies = await decision;
    await this.decide(applies);
    return applies;
  }

  /** Closes the preview, if there is one. */
  async decide(applies: boolean): Promise<void> {
    const { pending } = this;
    if (!pending) return;
    this.pending = undefined;
    this.texts.clear();
    setContextKey("previewing", false);
    await window.tabGroups.close(
      window.tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => isTabOf(pending.label, tab) || isReport(tab)),
    );
    pending.settle(applies);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async showReport(title: string, notes: readonly string[]): Promise<void> {
    const text = `# ${title}\n\n${notes.join("\n\n")}\n`;
    const uri = this.side(Uri.file(REPORT), text).with({ path: REPORT });
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  private comparisonsOf(plan: EditPlan, { files }: Changes): Comparison[] {
    // What a user must judge comes before a hook's long script.
    const rankOf = ({ uri }: EditChange) => (SETTINGS_FILE.test(uri) ? 0 : uri.endsWith(".mjs") ? 2 : 1);
    return plan.changes
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .map((change): Comparison => {
        const file = Uri.parse(change.uri);
        const { before = "", after = "" } = files.find(({ uri }) => uri === editorUriOf(change.uri)) ?? {};
        switch (change.kind) {
          case "create":
          case "recode":
            return [file, undefined, this.side(file, change.text)];
          case "edit":
            return [file, this.side(file, before), this.side(file, after)];
          case "delete":
            return [file, this.side(file, before), undefined];
          case "rename":
            return [file, this.side(file, ""), this.side(Uri.parse(change.newUri), "")];
        }
      });
  }

  private side(file: Uri, text: string): Uri {
    const query = String(++this.sides);
    this.texts.set(query, text);
    return Uri.from({ scheme: SCHEME, path: `/${workspace.asRelativePath(file).replace(/^\/+/, "")}`, query });
  }
}

/** The editor adds the number of files to the label. */
const isTabOf = (label: string, tab: Tab): boolean => tab.label.startsWith(label);

const isReport = ({ input }: Tab): boolean =>
  input instanceof TabInputText && input.uri.scheme === SCHEME && input.uri.path === REPORT;
