import type { TextChange } from "./editor";
import { isSameButForSpacing } from "./formatting";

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
export class UndoSteps<Meaning> {
  private readonly done: Step<Meaning>[] = [];
  private readonly undone: Step<Meaning>[] = [];
  /** By URI, for the files that we have edited. */
  private readonly lastTexts = new Map<string, string>();
  private readonly expected = new Map<string, { text: string; meaning: Meaning }>();

  /** The next change to the file is ours, if it leads from the one text to the other. */
  expect({ uri, from, to, meaning }: Step<Meaning>): void {
    this.lastTexts.set(uri, from);
    this.expected.set(uri, { text: to, meaning });
  }

  /** Takes every change. Gives the meaning of the step that it undoes or redoes, if that is one of ours. */
  observe({ uri, text, reason }: TextChange): Meaning | undefined {
    const [previous, expected] = [this.lastTexts.get(uri), this.expected.get(uri)];
    if (previous === undefined) return undefined;
    this.lastTexts.set(uri, text);
    this.expected.delete(uri);

    if (reason === "edit") {
      // With any edit, the editor may trim an indent that it had inserted by itself.
      if (expected && isSameButForSpacing(expected.text, text))
        this.done.push({ uri, from: previous, to: text, meaning: expected.meaning });
      return undefined;
    }
    const [from, to] = reason === "undo" ? [text, previous] : [previous, text];
    const [stack, otherStack] = reason === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = stack.findLast((step) => step.uri === uri && step.from === from && step.to === to);
    if (!step) return undefined;
    stack.splice(stack.indexOf(step), 1);
    otherStack.push(step);
    return step.meaning;
  }
}
