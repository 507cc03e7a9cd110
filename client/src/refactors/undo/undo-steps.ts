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
  /** The one that was made, undone or redone last is at the end. */
  private readonly steps = new Set<Step<Meaning> & { isDone: boolean }>();
  /** By URI, for the files that we have edited. */
  private readonly lastTexts = new Map<string, string>();
  private readonly expected = new Map<string, { text: string; meaning: Meaning }>();

  /** The next change to the file is ours, if it leads from the one text to the other. */
  expect({ uri, from, to, meaning }: Step<Meaning>): void {
    this.lastTexts.set(uri, from);
    this.expected.set(uri, { text: to, meaning });
  }

  watches(uri: string): boolean {
    return this.lastTexts.has(uri);
  }

  /** Takes every change to a watched file. Gives the step of ours that it takes back or does again, if any. */
  observe({ uri, text, reason }: TextChange): { meaning: Meaning; isDone: boolean } | undefined {
    const [previous, expected] = [this.lastTexts.get(uri), this.expected.get(uri)];
    if (previous === undefined) return undefined;
    this.lastTexts.set(uri, text);
    this.expected.delete(uri);

    if (reason === "edit") {
      // With any edit, the editor may trim an indent that it had inserted by itself.
      if (expected && isSameButForSpacing(expected.text, text))
        this.steps.add({ uri, from: previous, to: text, meaning: expected.meaning, isDone: true });
      return undefined;
    }
    const ofFile = [...this.steps].filter((step) => step.uri === uri);
    const backwards = ofFile.filter(({ from, to }) => to === previous && from === text);
    const forwards = ofFile.filter(({ from, to }) => from === previous && to === text);
    const ours =
      reason === "undo" ? backwards.findLast(({ isDone }) => isDone) : forwards.findLast(({ isDone }) => !isDone);
    // A revert or a reload is a step too, and can have the same two ends as one of ours. It then moves the same text.
    const step = ours ?? ofFile.findLast((step) => backwards.includes(step) !== forwards.includes(step));
    if (!step) return undefined;
    step.isDone = ours ? reason === "redo" : forwards.includes(step);
    this.steps.delete(step);
    this.steps.add(step);
    return step;
  }
}
