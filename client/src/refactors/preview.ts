import { commands, Disposable, TabInputText, Uri, window, workspace, type Tab } from "vscode";
import { SCRIPT_NAME, SETTINGS_FILE, type EditChange, type EditPlan } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { inform, showError } from "../messages";
import { Refusal } from "../refusal";
import type { ReportViewer } from "../reports/report-viewer";
import { asParagraph, joined, withoutBackticks, withQuotes } from "../wording";
import { editorUriOf } from "./changes";
import type { Changes } from "./undo/refactoring";

const SCHEME = "rulelens-preview";
/** A note that quotes a line of code. A notification has no line breaks, so it leaves these out. */
const SAMPLE_LINE = /^\S+:\d+: /;
/** About five lines of a notification. */
const MAX_NOTES_LENGTH = 260;
const [APPLY, DISCARD, SHOW_SCRIPT] = ["Apply", "Discard", "Show the Script"];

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

  constructor(private readonly viewer: ReportViewer) {}

  async confirm(plan: EditPlan, changes: Changes): Promise<boolean> {
    await this.decide(false);
    const label = `Preview: ${withoutBackticks(plan.title)}`;
    // The script is long, and the same in every project, so it is shown only on request.
    const [script] = plan.changes.length > 1 ? plan.changes.filter(isScript) : [];
    const shown = plan.changes.filter((change) => change !== script);
    await commands.executeCommand("vscode.changes", label, this.comparisonsOf(shown, changes));
    // Or a look at another file would replace the tab.
    await commands.executeCommand("workbench.action.keepEditor");
    setContextKey("previewing", true);
    const decision = new Promise<boolean>((settle) => (this.pending = { label, settle }));
    const [, , scriptText] = (script && this.comparisonsOf([script], changes)[0]) ?? [];
    this.explain(plan, scriptText).catch(showError);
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
    // An extension cannot close its own message, which stays in the list of notifications.
    await commands.executeCommand("notifications.hideToasts");
    this.viewer.close();
    await window.tabGroups.close(
      window.tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => isTabOf(pending.label, tab) || isScriptTab(tab)),
    );
    pending.settle(applies);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.viewer.dispose();
  }

  private async explain(plan: EditPlan, script: Uri | undefined): Promise<void> {
    const { pending } = this;
    const notes = plan.notes.filter((note) => !SAMPLE_LINE.test(note)).map(withQuotes);
    const isLong = notes.join(" ").length > MAX_NOTES_LENGTH;
    // If they cannot be rendered, the message takes them after all.
    const [beside] = await Promise.allSettled(
      isLong ? [this.viewer.show("Before You Apply", reportOf(plan), { beside: true })] : [],
    );
    if (this.pending !== pending) return this.pending ? undefined : this.viewer.close();
    const words = [
      `${withoutBackticks(plan.title)}?`,
      ...(beside?.status === "fulfilled" ? ["Read the notes beside the changes first."] : notes),
      script && "The diff leaves out the hook's script.",
    ];
    await this.offer(joined(words, " "), script);
  }

  private async offer(message: string, script: Uri | undefined): Promise<void> {
    const { pending } = this;
    const choice = await inform(message, APPLY, DISCARD, ...(script ? [SHOW_SCRIPT] : []));
    if (choice === undefined) return;
    if (this.pending !== pending) throw new Refusal("That preview is closed.");
    if (choice !== SHOW_SCRIPT || !script) return pending?.settle(choice === APPLY);
    await window.showTextDocument(script, { preview: false });
    await this.offer(message, undefined);
  }

  private comparisonsOf(changes: readonly EditChange[], { files }: Changes): Comparison[] {
    // A hook's list of rules says what it does, and its entry in the settings is the same for every rule.
    const rankOf = ({ uri }: EditChange) => (!uri.endsWith(".json") ? 2 : SETTINGS_FILE.test(uri) ? 1 : 0);
    return changes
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

function reportOf({ title, notes }: EditPlan): string {
  const blocks = notes.map((note) => (SAMPLE_LINE.test(note) ? note.replace(/^/gm, "    ") : asParagraph(note)));
  return `## ${[asParagraph(title), ...blocks].join("\n\n")}\n`;
}

/** The editor adds the number of files to the label. */
const isTabOf = (label: string, tab: Tab): boolean => tab.label.startsWith(label);

const isScriptTab = ({ input }: Tab): boolean => input instanceof TabInputText && input.uri.scheme === SCHEME;

const isScript = ({ kind, uri }: EditChange): boolean =>
  (kind === "create" || kind === "edit") && uri.endsWith(`/${SCRIPT_NAME}`);
