import { Refusal } from "../../refusal";
import type { Editor, Subscription, Text, TextChange } from "./editor";
import { isSameButForFormatting, isSameButForSpacing } from "./formatting";
import { hasLines } from "./passages";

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
  private readonly outdated = new Set<string>();
  private readonly subscription: Subscription;

  constructor(private readonly editor: Editor) {
    this.subscription = editor.onDidChange(
      (uri) => this.outdated.has(uri),
      ({ uri }) => this.outdated.delete(uri),
    );
  }

  /** With what the user has not saved. */
  async read(uri: string): Promise<Text> {
    const onDisk = await this.editor.disk.read(uri);
    if (onDisk === undefined) return undefined;
    const { text } = await this.editor.load(uri);
    return this.outdated.has(uri) ? onDisk : text;
  }

  /** Gives the outermost folder that it had to make. */
  async create(uri: string, text: string, beforeChange: BeforeChange): Promise<string | undefined> {
    // The editor may still hold an earlier file of this name.
    const reloaded = this.expectReload(uri, text, beforeChange);
    const newFolder = await this.editor.disk.create(uri, text);
    await reloaded;
    return newFolder;
  }

  /** False if the user types in it first. */
  async delete(uri: string, newFolder: string | undefined): Promise<boolean> {
    const { text, isDirty } = await this.editor.load(uri);
    // A tab would outlive its file, and saving it would bring the file back. Only a saved one closes without a question.
    if (isDirty) await this.saveBuffer(uri);
    await this.editor.closeTabs(uri);
    if ((this.editor.bufferOf(uri)?.text ?? text) !== text) return false;
    await this.editor.disk.delete(uri, newFolder);
    return true;
  }

  /** False if the file no longer has the `current` text. */
  async edit(uri: string, current: string, text: string, beforeChange?: BeforeChange): Promise<boolean> {
    const buffer = await this.editor.load(uri);
    if (this.outdated.has(uri)) return this.overwrite(uri, current, text, beforeChange);
    if (buffer.text !== current) return false;
    if (buffer.isFormattedOnSave) {
      if (buffer.isDirty) await this.saveBuffer(uri);
      if (await this.overwrite(uri, current, text, beforeChange)) return true;
    }
    const isUnchanged = () => this.editor.bufferOf(uri)?.text === current;
    if (!isUnchanged()) return false;
    beforeChange?.(current);
    if (await this.editor.replace(uri, text)) return true;
    if (!isUnchanged()) return false;
    throw new Refusal(`${this.editor.nameOf(uri)} could not be changed. It may be read-only.`);
  }

  /** Takes back any formatting that the save brings, which an extension can add whatever the settings say. */
  async save(uri: string): Promise<void> {
    const onDisk = await this.editor.disk.read(uri);
    const { text, isDirty } = await this.editor.load(uri);
    if (this.outdated.has(uri) || (!isDirty && onDisk === text)) return;
    const reasons: TextChange["reason"][] = [];
    const watching = this.editor.onDidChange(
      (changed) => changed === uri,
      ({ reason }) => reasons.push(reason),
    );
    await this.saveBuffer(uri).finally(() => watching.dispose());
    // An undo meanwhile is the user's, though it may change nothing but the formatting.
    const isOnlyEdited = reasons.every((reason) => reason === "edit");
    if (isOnlyEdited && this.editor.bufferOf(uri)?.text !== text) await this.overwrite(uri, text, text);
  }

  /** A save that is under way empties the file for a moment, and one more save waits for it. */
  async isSavedWith(uri: string, lines: readonly string[]): Promise<boolean> {
    if (hasLines(await this.editor.disk.read(uri), lines)) return true;
    await this.editor.save(uri);
    return hasLines(await this.editor.disk.read(uri), lines);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  /** False unless the file is saved, and has the `current` text but for its formatting. */
  private async overwrite(uri: string, current: string, text: string, beforeChange?: BeforeChange): Promise<boolean> {
    const onDisk = await this.editor.disk.read(uri);
    const buffer = this.editor.bufferOf(uri);
    // The two also differ if the editor reads the file in another encoding than we would write.
    const isSaved = this.outdated.has(uri) || (buffer?.isDirty === false && buffer.text === onDisk);
    if (!isSaved || onDisk === undefined || !isSameButForFormatting(onDisk, current)) return false;
    const reloaded = this.expectReload(uri, text, beforeChange);
    await this.editor.disk.overwrite(uri, text);
    if (await reloaded) return true;
    // The editor would refuse to save that buffer over a file that has changed.
    await this.editor.disk.overwrite(uri, onDisk);
    return false;
  }

  /** Waits for the editor to load this text. False if the buffer's old text is edited first. */
  private async expectReload(uri: string, text: string, beforeChange: BeforeChange | undefined): Promise<boolean> {
    const buffer = this.editor.bufferOf(uri);
    const isUnwatched = this.outdated.delete(uri);
    if (!buffer || buffer.text === text) return true;
    beforeChange?.(buffer.text);
    this.outdated.add(uri);
    const change = isUnwatched ? undefined : await this.nextChangeOf(uri);
    if (!change) return true;
    if (change.reason !== "edit" || !isSameButForSpacing(change.text, text)) return false;
    // The editor's update of a link can give the same text as a reload, but leaves it unsaved.
    await this.editor.catchUp();
    const latest = this.editor.bufferOf(uri);
    return !(latest?.isDirty && latest.text === change.text);
  }

  /** Undefined if none comes in time. */
  private async nextChangeOf(uri: string): Promise<TextChange | undefined> {
    let watching: Subscription | undefined;
    const changed = new Promise<TextChange>((resolve) => {
      watching = this.editor.onDidChange((other) => other === uri, resolve);
    });
    const change = await Promise.race([changed, this.editor.delay(RELOAD_LIMIT_MS).then(() => undefined)]);
    watching?.dispose();
    return change;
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
