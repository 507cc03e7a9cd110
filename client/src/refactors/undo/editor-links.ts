import { diffChars } from "diff";
import type { Editor, TextChange } from "./editor";
import { linesOf } from "./formatting";

/** The editor may ask the user first. A change that comes later than this is somebody else's. */
const UPDATE_LIMIT_MS = 120_000;

/** The target of a link or of a definition. */
const LINK_TARGET = /\](?:\([^)]*|:.*)/g;

/**
 * VS Code can update Markdown links itself after a rename. That is no help to us, since it saves nothing and misses some
 * renames, so we update those in memory files all the same. If its edit comes before ours, the two are merged. If it
 * comes after, it garbles the links, since it was made for the text before, and has to be taken back.
 */
export class EditorLinks {
  /** By URI, the texts that we have written for the last rename, until they are next changed. */
  private texts = new Map<string, string>();

  constructor(private readonly editor: Editor) {}

  /** Call it before the text is written. */
  protect(uri: string, text: string): void {
    if (!this.editor.updatesLinks()) return;
    const { texts } = this;
    texts.set(uri, text);
    void this.editor.delay(UPDATE_LIMIT_MS).then(() => texts.delete(uri));
  }

  /** Another rename or refactor may change the links again, and rightly. */
  release(): void {
    this.texts = new Map();
  }

  watches(uri: string): boolean {
    return this.texts.has(uri);
  }

  /** Takes every change to a watched file. If it is the editor's late update, gives the text to go back to. */
  async spoiltBy({ uri, text, reason, isAtCursor }: TextChange): Promise<string | undefined> {
    const written = this.texts.get(uri);
    if (written === undefined || written === text) return undefined;
    this.texts.delete(uri);
    if (reason !== "edit" || isAtCursor || !mayBeLinkUpdate(written, text)) return undefined;
    // The disk alone cannot tell, since a save of ours may be under way.
    await this.editor.catchUp();
    const isReload = !this.editor.bufferOf(uri)?.isDirty && (await this.editor.disk.read(uri)) === text;
    return isReload ? undefined : written;
  }
}

/** The editor may start a link with `./` where the text that we would write has none. */
export const withLinksAsIn = (model: string, text: string): string =>
  text.replace(/\]\(\.\/([^)]*\))/g, (link, rest: string) =>
    model.includes(link) || !model.includes(`](${rest}`) ? link : `](${rest}`,
  );

/** The editor writes the same targets as we have, only in the wrong places of their lines. */
function mayBeLinkUpdate(before: string, after: string): boolean {
  const [old, changed] = [linesOf(before), linesOf(after)];
  const gainsOnlyTargets = (line: string, index: number) => {
    const targets = line.match(LINK_TARGET)?.join();
    const gained = diffChars(line, changed[index] ?? "").filter(({ added }) => added);
    const words = gained.flatMap(({ value }) => value.match(/\p{L}+/gu) ?? []);
    return targets !== undefined && words.every((word) => targets.includes(word));
  };
  return (
    old.length === changed.length &&
    old.every((line, index) => line === changed[index] || gainsOnlyTargets(line, index))
  );
}
