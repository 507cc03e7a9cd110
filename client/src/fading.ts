import {
  DecorationRangeBehavior,
  Disposable,
  languages,
  window,
  workspace,
  type Range,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type { UnsentRange } from "../../server/src/protocol";
import { SYNCED_FILES } from "./memory-files";
import { toRange } from "./navigation";
import type { Server } from "./server";

const EXPLANATIONS: Record<UnsentRange["reason"], string | undefined> = {
  // The globs there have a hover of their own.
  frontmatter: undefined,
  comment: "Claude Code removes this comment, so Claude never receives it.",
  cut: "Claude Code cuts the file before this text, so Claude never receives it.",
};

/** Fades the text that Claude never receives. */
export class Fading implements Disposable {
  private readonly faded = window.createTextEditorDecorationType({
    opacity: "0.65",
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.faded,
      server.onDidChange(() => this.refresh()),
      window.onDidChangeVisibleTextEditors(() => this.refresh()),
      workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("rulelens.fadeUnsentText")) this.refresh();
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(): void {
    if (!this.server.isRunning) return;
    for (const editor of window.visibleTextEditors) {
      if (!languages.match(SYNCED_FILES, editor.document)) continue;
      this.fade(editor).catch((error: unknown) => this.server.log(error));
    }
  }

  private async fade(editor: TextEditor): Promise<void> {
    const { uri, version } = editor.document;
    const unsent = await this.server.request("rulelens/unsentRanges", { uri: uri.toString() });
    if (editor.document.version !== version) return;
    // Read last, or a late answer would fade the text again after the setting was switched off.
    const isOn = workspace.getConfiguration("rulelens").get<boolean>("fadeUnsentText", true);
    const decorations = (isOn ? unsent : []).flatMap(({ range, reason }) => {
      const ranges = reason === "frontmatter" ? linesOf(editor.document, toRange(range)) : [toRange(range)];
      return ranges.map((part) => ({ range: part, hoverMessage: EXPLANATIONS[reason] }));
    });
    editor.setDecorations(this.faded, decorations);
  }
}

/** A range that runs past the end of a line would fade the inlay hint there too. */
function linesOf(document: TextDocument, range: Range): Range[] {
  const length = range.end.line - range.start.line + 1;
  return Array.from(
    { length },
    (_, index) => document.lineAt(range.start.line + index).range.intersection(range) ?? [],
  ).flat();
}
