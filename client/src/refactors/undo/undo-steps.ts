import {
  TextDocumentChangeReason,
  workspace,
  type Disposable,
  type TextDocument,
  type TextDocumentChangeEvent,
} from "vscode";
import { isSameButForSpacing } from "./merge";

interface Step<Meaning> {
  readonly uri: string;
  readonly from: string;
  readonly to: string;
  readonly meaning: Meaning;
}

/**
 * Tells when the user undoes or redoes one of our edits. The editor does not say which step it has taken back, but an
 * undo stack is linear, so a step is known by the texts at its two ends, whatever was typed or formatted after it.
 */
export class UndoSteps<Meaning> implements Disposable {
  private readonly done: Step<Meaning>[] = [];
  private readonly undone: Step<Meaning>[] = [];
  /** By URI, for the documents that we have edited. */
  private readonly lastTexts = new Map<string, string>();
  private readonly expected = new Map<string, { text: string; meaning: Meaning }>();
  private readonly subscription = workspace.onDidChangeTextDocument((event) => this.observe(event));

  constructor(private readonly onStep: (meaning: Meaning, isUndo: boolean) => void) {}

  /** The next change that gives the document this text is ours. */
  expect(document: TextDocument, text: string, meaning: Meaning): void {
    this.lastTexts.set(document.uri.toString(), document.getText());
    this.expected.set(document.uri.toString(), { text, meaning });
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private observe({ document, reason, contentChanges }: TextDocumentChangeEvent): void {
    const uri = document.uri.toString();
    const previous = this.lastTexts.get(uri);
    if (previous === undefined || contentChanges.length === 0) return;
    const [text, expected] = [document.getText(), this.expected.get(uri)];
    this.lastTexts.set(uri, text);
    this.expected.delete(uri);

    if (reason === undefined) {
      // With any edit, the editor may trim an indent that it had inserted by itself.
      if (expected && isSameButForSpacing(expected.text, text))
        this.done.push({ uri, from: previous, to: text, meaning: expected.meaning });
      return;
    }
    const isUndo = reason === TextDocumentChangeReason.Undo;
    const [from, to] = isUndo ? [text, previous] : [previous, text];
    const [stack, otherStack] = isUndo ? [this.done, this.undone] : [this.undone, this.done];
    const step = stack.findLast((step) => step.uri === uri && step.from === from && step.to === to);
    if (!step) return;
    stack.splice(stack.indexOf(step), 1);
    otherStack.push(step);
    this.onStep(step.meaning, isUndo);
  }
}
