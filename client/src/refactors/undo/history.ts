import { track } from "../../activity";
import { messageOf, Refusal } from "../../refusal";
import { Copies } from "./copies";
import type { Editor, Rename, Subscription, Text, TextChange } from "./editor";
import { EditorLinks } from "./editor-links";
import { Files } from "./files";
import { hasLines } from "./passages";
import { Refactoring, type Changes, type RefactoredFile } from "./refactoring";
import { UndoSteps } from "./undo-steps";
import { opposite, writesToReach, type Side, type Write } from "./writes";

/** How often to start over for a user who goes on changing the files. */
const WRITE_TRIES = 20;

/** One of our edits, which brought a file to a side. */
interface Step {
  readonly refactoring: Refactoring;
  readonly file: RefactoredFile;
  readonly side: Side;
}

/**
 * Applies plans, and keeps their files in step through undo and redo.
 *
 * The editor cannot do that: its undo across files falls apart once one of them is edited again, and it deletes a
 * created file at once while the text comes back only in a buffer. So each file gets an undo step of its own, and when
 * one is undone or redone, the other files follow. Text leaves a file only once the disk has it in another.
 */
export class RefactorHistory implements Subscription {
  /** The editor asks about our own renames too. */
  isRenaming = false;
  /** The one applied last is at the end. */
  private readonly refactorings = new Set<Refactoring>();
  private queue: Promise<unknown> = Promise.resolve();
  /** The work that is queued, with that which is under way. */
  private turns = 0;
  private readonly steps = new UndoSteps<Step>();
  private readonly files: Files;
  private readonly links: EditorLinks;
  private readonly copies: Copies;
  private readonly subscriptions: readonly Subscription[];

  constructor(private readonly editor: Editor) {
    this.files = new Files(editor);
    this.links = new EditorLinks(editor);
    this.copies = new Copies(editor);
    this.subscriptions = [
      this.files,
      editor.onDidChange(
        (uri) => this.steps.watches(uri) || this.links.watches(uri),
        (change) => this.followChange(change),
      ),
      editor.onDidRename((renames) => this.followRenames(renames)),
      editor.onDidSave((uri) => this.followSave(uri)),
    ];
  }

  /** `origin` is the file in which the user asked for it. */
  apply(changes: Changes, origin: string | undefined): Promise<void> {
    return this.inTurn(async () => {
      // Time passes in a preview or a dialog.
      for (const { uri, before } of changes.files)
        if ((await this.files.read(uri)) !== before)
          throw new Refusal(`${this.editor.nameOf(uri)} has changed meanwhile. Try again.`);
      this.links.release();
      const refactoring = new Refactoring(changes);
      const isInOrigin = origin !== undefined && refactoring.has(origin);
      refactoring.saves = !isInOrigin || changes.files.length + changes.renames.length > 1;
      this.turn(refactoring, "after");
      await this.settle(refactoring);
      if (origin !== undefined && !isInOrigin) await this.offerUndoIn(origin, refactoring);
    });
  }

  /** Makes the edits once the editor has done the renames. They are merged with any unsaved text. */
  applyOnRename(changes: Changes): void {
    this.refactorings.add(new Refactoring(changes));
  }

  /** Takes back all of the last refactor, or nothing. Gives its title. */
  undoLast(): Promise<string> {
    return this.inTurn(async () => {
      const last = [...this.refactorings].findLast(({ isApplied }) => isApplied);
      if (!last) throw new Refusal("There is no refactor to undo.");
      const { conflicts } = await this.writesFor(last, "before");
      if (conflicts.length > 0) throw new Refusal(`"${last.title}" was not undone. ${this.changedSince(conflicts)}`);
      this.turn(last, "before");
      await this.settle(last);
      return last.title;
    });
  }

  /** Waits for the work that is queued now. */
  async untilSettled(): Promise<void> {
    await this.queue;
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.turns++;
    const result = this.queue.then(work);
    this.queue = track(
      Promise.allSettled([result])
        .then(() => this.warnOfCopies())
        .catch((error: unknown) => this.editor.showError(error))
        .finally(() => this.turns--),
    );
    return result;
  }

  /** Only the last turn does, since text is in two places on its way from one to the other. */
  private async warnOfCopies(): Promise<void> {
    const isLast = () => this.turns === 1;
    const copies = isLast() ? await this.copies.find([...this.refactorings]) : [];
    if (isLast()) this.copies.tell(copies);
  }

  private inBackground(work: () => Promise<void>): void {
    this.inTurn(work).catch((error: unknown) => this.editor.showError(error));
  }

  private turn(refactoring: Refactoring, side: Side): void {
    refactoring.side = side;
    if (side === "after") this.refactorings.delete(refactoring);
    this.refactorings.add(refactoring);
  }

  private followChange(change: TextChange): void {
    track(this.takeBackLateLinks(change)).catch((error: unknown) => this.editor.showError(error));
    const step = this.steps.observe(change);
    if (!step) return;
    const { refactoring, file, side } = step.meaning;
    file.side = step.isDone ? side : opposite(side);
    this.turn(refactoring, file.side);
    this.inBackground(() => this.settle(refactoring));
  }

  private async takeBackLateLinks(change: TextChange): Promise<void> {
    const written = await this.links.spoiltBy(change);
    if (written === undefined) return;
    await this.inTurn(async () => {
      if (await this.files.edit(change.uri, change.text, written)) await this.files.save(change.uri);
    });
  }

  /** A turn with no work of its own still ends in the search for copies. */
  private followSave(uri: string): void {
    if ([...this.refactorings].some((refactoring) => refactoring.has(uri))) this.inBackground(() => Promise.resolve());
  }

  private followRenames(renames: readonly Rename[]): void {
    this.links.release();
    const all = [...this.refactorings];
    for (const refactoring of all) for (const rename of renames) refactoring.follow(rename);
    const reached = all.findLast((refactoring) => refactoring.isReachedBy(opposite(refactoring.nameSide), renames));
    if (!reached || this.isRenaming) return;
    reached.nameSide = opposite(reached.nameSide);
    this.turn(reached, reached.nameSide);
    this.inBackground(() => this.settle(reached));
  }

  /** Brings all of a refactoring to its side, or says why it has stopped halfway. */
  private async settle(refactoring: Refactoring): Promise<void> {
    try {
      await this.writeAll(refactoring);
    } catch (error) {
      const done = refactoring.side === "before" ? "undone" : "applied";
      const result = refactoring.passages.length > 0 ? " Nothing is lost, but the text may now be in two places." : "";
      throw new Refusal(`"${refactoring.title}" is only partly ${done}. ${messageOf(error)}${result}`);
    }
  }

  /** Starts over if the user is faster. */
  private async writeAll(refactoring: Refactoring): Promise<void> {
    // A file that a rename is done with may hold the editor's late update until that is taken back.
    const done = new Set<RefactoredFile>();
    for (let tries = 0; tries < WRITE_TRIES; tries++) if (await this.tryWriting(refactoring, done)) return;
    throw new Refusal("Its files keep changing.");
  }

  /** False if a write is out of date. */
  private async tryWriting(refactoring: Refactoring, done: Set<RefactoredFile>): Promise<boolean> {
    const { side } = refactoring;
    await this.rename(refactoring, side);
    const { writes, conflicts } = await this.writesFor(
      refactoring,
      side,
      (file) => !done.has(file) || file.side !== side,
    );
    for (const write of writes) {
      if (!(await this.write(refactoring, side, write))) return false;
      if (refactoring.isRename) done.add(write.file);
    }
    if (conflicts.length > 0 && refactoring.side === side) throw new Refusal(this.changedSince(conflicts));
    return true;
  }

  private async writesFor(
    { files, isRename }: Refactoring,
    side: Side,
    isDue: (file: RefactoredFile) => boolean = () => true,
  ) {
    const currents = await Promise.all(
      files.filter(isDue).map(async (file) => [file, await this.files.read(file.uri)] as const),
    );
    return writesToReach(side, new Map(currents), { isRename });
  }

  private async rename(refactoring: Refactoring, side: Side): Promise<void> {
    const renames = refactoring.renamesTo(side);
    if (renames.length === 0) return;
    this.isRenaming = true;
    const isDone = await this.editor.rename(renames).finally(() => (this.isRenaming = false));
    if (!isDone) throw new Refusal("The editor could not rename a file.");
    refactoring.nameSide = side;
  }

  /** False if the write is out of date. */
  private async write(refactoring: Refactoring, side: Side, write: Write<RefactoredFile>): Promise<boolean> {
    const { file, current, text, arriving } = write;
    const latest = await this.files.read(file.uri);
    if (refactoring.side !== side || latest !== current) return false;
    if (refactoring.isRename && text !== undefined && text !== current) this.links.protect(file.uri, text);
    if (text !== current && !(await this.change({ refactoring, file, side }, current, text))) return false;
    // The way back starts from what was really written. That of a rename must also undo the editor's link updates.
    if (text !== current && current !== undefined && !refactoring.isRename) {
      file.texts[opposite(side)] = current;
      file.texts[side] = text;
    }
    file.side = side;
    if (text !== undefined && refactoring.saves) await this.files.save(file.uri);

    if (arriving.length === 0) return true;
    const isSaved = await this.files.isSavedWith(file.uri, arriving);
    if (refactoring.side !== side || !hasLines(await this.files.read(file.uri), arriving)) return false;
    if (isSaved) return true;
    throw new Refusal(`${this.editor.nameOf(file.uri)} could not be saved.`);
  }

  private async change(step: Step, current: Text, text: Text): Promise<boolean> {
    const { file } = step;
    if (text === undefined) return this.files.delete(file.uri, file.newFolder);
    const expectStep = (from: string) => this.steps.expect({ uri: file.uri, from, to: text, meaning: step });
    if (current !== undefined) return this.files.edit(file.uri, current, text, expectStep);
    file.newFolder = await this.files.create(file.uri, text, expectStep);
    return true;
  }

  /** Without a step of ours in this file, an undo there would take back some earlier typing. */
  private async offerUndoIn(uri: string, refactoring: Refactoring): Promise<void> {
    if (!(await this.editor.takesEmptyStep(uri))) return;
    const { text } = await this.editor.load(uri);
    const meaning = { refactoring, file: refactoring.include(uri), side: "after" } as const;
    this.steps.expect({ uri, from: text, to: text, meaning });
    if (await this.editor.pushEmptyStep(uri)) await this.files.save(uri);
  }

  private changedSince(changed: readonly RefactoredFile[]): string {
    const names = changed.map(({ uri }) => this.editor.nameOf(uri)).join(" and ");
    return `${names} ${changed.length === 1 ? "has" : "have"} changed since.`;
  }
}
