import { Refusal } from "../../refusal";
import type { Editor, Subscription, Text, TextChange } from "./editor";
import { isSameButForFormatting } from "./formatting";
import { linesMissingFrom } from "./writes";

const SAVE_TRIES = 3;
/** The editor never reloads a file that it does not watch. */
const RELOAD_LIMIT_MS = 3000;

/** Is told the buffer's text just before a change of ours gets there. */
type BeforeChange = (text: string) => void;

/**
 * Changes one file at a time, so that no step of the editor's undo stack spans two of them, and writes just the text
 * that it is given. Where a save would format that text, it writes to the disk instead, and the editor's reload
 * becomes the undo step.
 */
export class Files implements Subscription {
  /** The files that we have written on the disk, and whose buffers still have an older text. */
  private readonly reloads = new Map<string, Promise<void>>();
  private readonly subscription: Subscription;

  constructor(private readonly editor: Editor) {
    this.subscription = editor.onDidChange(({ uri }) => this.reloads.delete(uri));
  }

  /** With what the user has not saved. */
  async read(uri: string): Promise<Text> {
    const onDisk = await this.editor.disk.read(uri);
    if (onDisk === undefined) return undefined;
    const { text } = await this.editor.load(uri);
    return this.reloads.has(uri) ? onDisk : text;
  }

  /** Gives the outermost folder that it had to make. */
  create(uri: string, text: string, beforeChange: BeforeChange): Promise<string | undefined> {
    // The editor may still hold an earlier file of this name.
    this.expectReload(uri, text, beforeChange);
    return this.editor.disk.create(uri, text);
  }

  async delete(uri: string, newFolder: string | undefined): Promise<void> {
    // A tab would outlive its file, and saving it would bring the file back. Only a saved one closes without a question.
    if (this.editor.bufferOf(uri)?.isDirty) await this.saveBuffer(uri);
    await this.editor.closeTabs(uri);
    await this.editor.disk.delete(uri, newFolder);
  }

  /** False if the file no longer has the `current` text. */
  async edit(uri: string, current: string, text: string, beforeChange: BeforeChange): Promise<boolean> {
    const buffer = await this.editor.load(uri);
    if (this.reloads.has(uri)) return this.overwrite(uri, current, text, beforeChange);
    if (buffer.text !== current) return false;
    if (buffer.isFormattedOnSave) {
      if (buffer.isDirty) await this.saveBuffer(uri);
      if (await this.overwrite(uri, current, text, beforeChange)) return true;
    }
    const isUnchanged = () => this.editor.bufferOf(uri)?.text === current;
    if (!isUnchanged()) return false;
    beforeChange(current);
    if (await this.editor.replace(uri, text)) return true;
    if (!isUnchanged()) return false;
    throw new Refusal(`${this.editor.nameOf(uri)} could not be changed. It may be read-only.`);
  }

  /** Takes back any formatting that the save brings, which an extension can add whatever the settings say. */
  async save(uri: string): Promise<void> {
    const onDisk = await this.editor.disk.read(uri);
    const { text, isDirty } = await this.editor.load(uri);
    if (this.reloads.has(uri) || (!isDirty && onDisk === text)) return;
    let isOnlyEdited = true;
    const watching = this.editor.onDidChange((change) => (isOnlyEdited &&= change.reason === "edit"));
    await this.saveBuffer(uri).finally(() => watching.dispose());
    // An undo meanwhile is the user's, though it may change nothing but the formatting.
    if (isOnlyEdited && this.editor.bufferOf(uri)?.text !== text) await this.overwrite(uri, text, text);
  }

  /** Whether the lines are on the disk, with no older buffer in which the user has typed and that would replace them. */
  async isSavedWith(uri: string, lines: readonly string[]): Promise<boolean> {
    const hasAll = (text: Text) => linesMissingFrom(text, lines).length === 0;
    if (lines.length === 0) return true;
    await this.reloads.get(uri);
    // A save that is under way empties the file for a moment, and one more save waits for it.
    if (!hasAll(await this.editor.disk.read(uri))) await this.editor.save(uri);
    return hasAll(await this.editor.disk.read(uri)) && hasAll(await this.read(uri));
  }

  /** Waits until the editor shows what we have written on the disk. */
  async untilReloaded(): Promise<void> {
    await Promise.all(this.reloads.values());
  }

  dispose(): void {
    this.subscription.dispose();
  }

  /** False unless the file is saved, and has the `current` text but for its formatting. */
  private async overwrite(uri: string, current: string, text: string, beforeChange?: BeforeChange): Promise<boolean> {
    const onDisk = await this.editor.disk.read(uri);
    const buffer = this.editor.bufferOf(uri);
    // The two also differ if the editor reads the file in another encoding than we would write.
    const isSaved = this.reloads.has(uri) || (buffer?.isDirty === false && buffer.text === onDisk);
    if (!isSaved || onDisk === undefined || !isSameButForFormatting(onDisk, current)) return false;
    this.expectReload(uri, text, beforeChange);
    await this.editor.disk.overwrite(uri, text);
    return true;
  }

  private expectReload(uri: string, text: string, beforeChange: BeforeChange | undefined): void {
    const buffer = this.editor.bufferOf(uri);
    this.reloads.delete(uri);
    if (!buffer || buffer.text === text) return;
    beforeChange?.(buffer.text);
    const isReload = (change: TextChange) => change.uri === uri;
    this.reloads.set(uri, untilChange(this.editor, isReload, RELOAD_LIMIT_MS));
  }

  /** The disk has the last word on whether a save has worked. */
  private async saveBuffer(uri: string): Promise<void> {
    for (let tries = 0; tries < SAVE_TRIES; tries++) {
      const before = await this.editor.load(uri);
      await this.editor.save(uri);
      const { text, isDirty } = await this.editor.load(uri);
      if (!isDirty || text !== before.text || text === (await this.editor.disk.read(uri))) return;
    }
    throw new Refusal(`${this.editor.nameOf(uri)} could not be saved.`);
  }
}

/** Waits for such a change, but no longer than the limit. */
export async function untilChange(editor: Editor, isAwaited: (change: TextChange) => boolean, limitMs: number) {
  let subscription: Subscription | undefined;
  const changed = new Promise<void>((resolve) => {
    subscription = editor.onDidChange((change) => isAwaited(change) && resolve());
  });
  await Promise.race([changed, editor.delay(limitMs)]);
  subscription?.dispose();
}
