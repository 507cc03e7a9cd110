import { Refusal } from "../../refusal";
import type { Editor } from "./editor";
import { copiesIn } from "./passages";
import type { Refactoring } from "./refactoring";

/** Moved text that is there more than once. */
interface Copy {
  readonly title: string;
  readonly lines: readonly string[];
  /** A file is listed for each copy that it has. */
  readonly holders: readonly string[];
}

/**
 * Says when moved text is on the disk twice. That can come of steps that are undone out of order, of a change to the
 * text, or of the undo of a step that is not ours, such as a revert.
 */
export class Copies {
  private told = new Set<string>();

  constructor(private readonly editor: Editor) {}

  async find(refactorings: readonly Refactoring[]): Promise<Copy[]> {
    if (refactorings.every(({ passages }) => passages.length === 0)) return [];
    const uris = new Set(refactorings.flatMap(({ files }) => files.map(({ uri }) => uri)));
    const files = await Promise.all([...uris].map(async (uri) => ({ uri, text: await this.editor.disk.read(uri) })));
    const holdersOf = (lines: readonly string[]) =>
      files.flatMap(({ uri, text }) => Array<string>(copiesIn(text, lines)).fill(uri));
    return refactorings
      .flatMap(({ title, passages }) => passages.map((lines) => ({ title, lines, holders: holdersOf(lines) })))
      .filter(({ holders }) => holders.length > 1);
  }

  /** Warns of each just once, for as long as it lasts. */
  tell(copies: readonly Copy[]): void {
    const byText = new Map(copies.map((copy) => [copy.lines.join("\n"), copy]));
    for (const [text, { title, holders }] of byText) {
      const names = [...new Set(holders)].map((uri) => this.editor.nameOf(uri)).join(" and ");
      if (!this.told.has(text))
        this.editor.showError(
          new Refusal(
            `The text of "${title}" is now in two places, in ${names}. Delete the copy that you do not want.`,
          ),
        );
    }
    this.told = new Set(byText.keys());
  }
}
