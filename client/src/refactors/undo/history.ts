import { Disposable, languages, Uri, window, workspace, WorkspaceEdit, type TextEditor } from "vscode";
import { SYNCED_FILES } from "../../memory-files";
import { messageOf, Refusal, showError, warn } from "../../messages";
import { openDocumentAt } from "../../navigation";
import type { OpenedPlan } from "../opened-plan";
import * as files from "./files";
import { Refactoring, type RefactoredFile, type Rename } from "./refactoring";
import { UndoSteps } from "./undo-steps";
import { linesMissingFrom, opposite, writesToReach, type Side, type Text, type Write } from "./writes";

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
export class RefactorHistory implements Disposable {
  /** The editor asks about our own renames too. */
  isRenaming = false;
  /** The one applied last is at the end. */
  private readonly refactorings = new Set<Refactoring>();
  private queue: Promise<unknown> = Promise.resolve();
  private readonly steps = new UndoSteps<Step>(({ refactoring, file, side }, isUndo) => {
    file.side = isUndo ? opposite(side) : side;
    this.follow(refactoring, file.side);
  });
  private readonly subscriptions = Disposable.from(
    this.steps,
    workspace.onDidRenameFiles((event) => this.followRenames(event.files)),
  );

  /** Takes the editor in which the user asked for it. */
  apply(opened: OpenedPlan, origin: TextEditor | undefined): Promise<void> {
    return this.inTurn(async () => {
      await opened.requireUnchanged();
      // Not a step to undo, since the text stays the same.
      for (const change of opened.plan.changes)
        if (change.kind === "recode") await workspace.fs.writeFile(Uri.parse(change.uri), Buffer.from(change.text));
      if (opened.plan.changes.every(({ kind }) => kind === "recode")) return;
      const refactoring = new Refactoring(opened);
      const isInOrigin = origin && refactoring.fileAt(origin.document.uri) !== undefined;
      refactoring.saves = !isInOrigin || opened.plan.changes.length > 1;
      this.turn(refactoring, "after");
      await this.settle(refactoring);
      if (origin && !isInOrigin) await this.offerUndoIn(origin, refactoring);
    });
  }

  /** Applies a plan's edits once the editor has done its renames. */
  applyOnRename(opened: OpenedPlan): void {
    this.refactorings.add(new Refactoring(opened));
  }

  /** Takes back all of the last refactor, or nothing. Gives its title. */
  undoLast(): Promise<string> {
    return this.inTurn(async () => {
      const last = [...this.refactorings].findLast(({ isApplied }) => isApplied);
      if (!last) throw new Refusal("There is no refactor to undo.");
      const { conflicts } = writesToReach("before", await currentTexts(last));
      if (conflicts.length > 0) throw new Refusal(`"${last.title}" was not undone. ${changedSince(conflicts)}`);
      this.turn(last, "before");
      await this.settle(last);
      return last.title;
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = Promise.allSettled([result]);
    return result;
  }

  private turn(refactoring: Refactoring, side: Side): void {
    refactoring.side = side;
    if (side === "after") this.refactorings.delete(refactoring);
    this.refactorings.add(refactoring);
  }

  /** The editor has already taken one part to this side. */
  private follow(refactoring: Refactoring, side: Side): void {
    this.turn(refactoring, side);
    this.inTurn(() => this.settle(refactoring)).catch(showError);
  }

  private followRenames(renames: readonly Rename[]): void {
    const all = [...this.refactorings];
    for (const refactoring of all) for (const rename of renames) refactoring.follow(rename);
    const reached = all.findLast((refactoring) => refactoring.isReachedBy(opposite(refactoring.nameSide), renames));
    if (!reached || this.isRenaming) return;
    reached.nameSide = opposite(reached.nameSide);
    this.follow(reached, reached.nameSide);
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
    await this.warnOfCopies(refactoring);
  }

  /** Steps can be undone in any order, and another refactor may have moved the same text meanwhile. */
  private async warnOfCopies(refactoring: Refactoring): Promise<void> {
    const { side, title, passages } = refactoring;
    if (passages.length === 0) return;
    const texts = new Map<string, Text>();
    for (const file of [...this.refactorings].flatMap(({ files }) => files))
      if (!texts.has(nameOf(file))) texts.set(nameOf(file), await files.textOnDisk(file.uri));
    for (const lines of passages) {
      const holders = [...texts.keys()].filter((name) => linesMissingFrom(texts.get(name), lines).length === 0);
      if (holders.length > 1 && refactoring.side === side)
        void warn(`The text of "${title}" is now in two places: ${holders.join(" and ")}.`, "OK");
    }
  }

  /** Starts over if the user is faster. */
  private async writeAll(refactoring: Refactoring): Promise<void> {
    const { side } = refactoring;
    await this.rename(refactoring, side);
    const { writes, conflicts } = writesToReach(side, await currentTexts(refactoring));
    for (const write of writes) if (!(await this.write(refactoring, side, write))) return this.writeAll(refactoring);
    if (conflicts.length > 0 && refactoring.side === side) throw new Refusal(changedSince(conflicts));
  }

  private async rename(refactoring: Refactoring, side: Side): Promise<void> {
    const edit = new WorkspaceEdit();
    const renames = refactoring.renamesTo(side);
    if (renames.length === 0) return;
    for (const { oldUri, newUri } of renames) edit.renameFile(oldUri, newUri);
    this.isRenaming = true;
    const isDone = await Promise.resolve(workspace.applyEdit(edit)).finally(() => (this.isRenaming = false));
    if (!isDone) throw new Refusal("The editor could not rename a file.");
    refactoring.nameSide = side;
  }

  /** False if the write is out of date. */
  private async write(refactoring: Refactoring, side: Side, write: Write<RefactoredFile>): Promise<boolean> {
    const { file, current, text, arriving } = write;
    const step = { refactoring, file, side };
    const latest = await currentTextOf(file);
    if (refactoring.side !== side || latest !== current) return false;
    if (text === undefined) {
      if (current !== undefined) await files.deleteFile(file.uri, file.newFolder);
      file.side = side;
    } else if (current === undefined) await this.create(step, text);
    else if (!(await this.edit(step, current, text))) return false;

    if (await files.diskHas(file.uri, arriving)) return true;
    if (refactoring.side !== side) return false;
    throw new Refusal(`${nameOf(file)} could not be saved.`);
  }

  private async create(step: Step, text: string): Promise<void> {
    const { file, side } = step;
    // The editor may still hold an earlier file of this name, and makes an undo step of reloading it.
    const stale = openDocumentAt(file.uri);
    if (stale && stale.getText() !== text) this.steps.expect(stale, text, step);
    file.newFolder = await files.createFile(file.uri, text);
    file.side = side;
  }

  private async edit(step: Step, current: string, text: string): Promise<boolean> {
    const { refactoring, file, side } = step;
    const document = await workspace.openTextDocument(file.uri);
    if (text !== current) {
      if (document.getText() !== current) return false;
      this.steps.expect(document, text, step);
      if (!(await files.replaceText(document, text))) {
        if (document.getText() !== current) return false;
        throw new Refusal(`${nameOf(file)} could not be changed. It may be read-only.`);
      }
    }
    file.side = side;
    const mayBeFormatted = !files.isActive(document);
    if (refactoring.saves && (document.isDirty || !(await files.isOnDisk(document)))) await files.save(document);
    // The way back starts from what was really written.
    if (text !== current && file.texts.before !== undefined && file.texts.after !== undefined) {
      file.texts[opposite(side)] = current;
      file.texts[side] = mayBeFormatted && !document.isDirty ? document.getText() : text;
    }
    return true;
  }

  /** Or an undo there would take back some earlier typing. */
  private async offerUndoIn({ document }: TextEditor, refactoring: Refactoring): Promise<void> {
    const editor = window.activeTextEditor;
    if (editor?.document !== document || !languages.match(SYNCED_FILES, document)) return;
    if (!(await files.isSafeToSave(document))) return;
    this.steps.expect(document, document.getText(), {
      refactoring,
      file: refactoring.include(document),
      side: "after",
    });
    if (await files.pushEmptyStep(editor)) await files.save(document);
  }
}

async function currentTexts(refactoring: Refactoring): Promise<Map<RefactoredFile, Text>> {
  return new Map(await Promise.all(refactoring.files.map(async (file) => [file, await currentTextOf(file)] as const)));
}

/** The editor may take a while to reload a file that we have created again. */
function currentTextOf({ uri, texts }: RefactoredFile): Promise<Text> {
  const isOnDiskOnly = texts.before === undefined && !openDocumentAt(uri)?.isDirty;
  return isOnDiskOnly ? files.textOnDisk(uri) : files.textInEditor(uri);
}

const nameOf = ({ uri }: RefactoredFile): string => workspace.asRelativePath(uri);

const changedSince = (changed: readonly RefactoredFile[]): string =>
  `${changed.map(nameOf).join(" and ")} ${changed.length === 1 ? "has" : "have"} changed since.`;
