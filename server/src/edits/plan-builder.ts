import { addTo, sum, unique } from "../base/collections";
import { lineBreakOf, withLineBreaks } from "../base/line-index";
import { dirname, foldersDownTo } from "../base/paths";
import type { Span } from "../base/span";
import { code } from "../base/wording";
import { checkOutAdvice, leftOutAt } from "../project/sparse-checkout";
import type { Snapshot } from "../snapshot/snapshot";
import { isLossless } from "../workspace/encoding";
import { realPathToBe } from "../workspace/real-path";
import { isTaken } from "../workspace/workspace";
import { Refused, type Plan, type PlannedChange, type TextEdit } from "./plan";

/**
 * Collects the changes of one plan, and throws `Refused` at any that could lose something.
 * A symlinked file is edited at its target, and new text gets the line breaks of the file that it goes into.
 */
export class PlanBuilder {
  private readonly created = new Map<string, string>();
  private readonly edits = new Map<string, TextEdit[]>();
  private readonly others: PlannedChange[] = [];
  private readonly notes: string[] = [];
  private needsPreview = false;

  constructor(private readonly snapshot: Snapshot) {}

  /** The span is one of the snapshot's text, whatever else this plan does to the file. */
  replace(path: string, { start, end }: Span, text: string): this {
    return this.replaceExactly(path, { start, end, text: withLineBreaks(text, lineBreakOf(this.textOf(path))) });
  }

  /** Leaves the new text's line breaks as they are. */
  replaceExactly(path: string, edit: TextEdit): this {
    addTo(this.edits, this.real(path), edit);
    return this;
  }

  insert(path: string, offset: number, text: string): this {
    return this.replace(path, { start: offset, end: offset }, text);
  }

  remove(path: string, span: Span): this {
    return this.replace(path, span, "");
  }

  create(path: string, text: string): this {
    this.requireFree(path);
    this.created.set(this.real(path), text);
    return this;
  }

  /** Whether this plan already creates, edits or deletes the file. */
  writes(path: string): boolean {
    const real = this.real(path);
    return this.created.has(real) || this.edits.has(real) || this.others.some((change) => change.path === real);
  }

  /** Adds lines at the end of a file, which is created if need be. With `apart`, after a blank line. */
  append(path: string, lines: string, { apart = false } = {}): this {
    const real = this.real(path);
    const draft = this.created.get(real);
    if (draft !== undefined) {
      this.created.set(real, draft + withLineBreaks(gapAfter(draft, apart) + lines, lineBreakOf(draft)));
      return this;
    }
    if (!isTaken(this.snapshot.workspace, path)) return this.create(path, lines);
    const text = this.textOf(real);
    const appended = (this.edits.get(real) ?? []).filter(({ start }) => start === text.length).map((edit) => edit.text);
    return this.insert(real, text.length, gapAfter(text + appended.join(""), apart) + lines);
  }

  /** A file or a folder. A symlink is renamed itself. */
  rename(path: string, newPath: string): this {
    const { workspace } = this.snapshot;
    const changesCaseOnly = path.toLowerCase() === newPath.toLowerCase() && workspace.realPath(newPath) === path;
    if (!changesCaseOnly) this.requireFree(newPath);
    this.others.push({ kind: "rename", path, newPath });
    return this;
  }

  delete(path: string): this {
    this.others.push({ kind: "delete", path: this.real(path), before: this.textOf(path) });
    return this;
  }

  /** Writes a file that is not UTF-8 again, with its text decoded properly. */
  recode(path: string, before: string, text: string): this {
    this.others.push({ kind: "recode", path: this.real(path), before, text });
    return this;
  }

  note(sentence: string): this {
    this.notes.push(sentence);
    return this;
  }

  /** A plan that touches a file outside the project is previewed in any case. */
  preview(): this {
    this.needsPreview = true;
    return this;
  }

  build(title: string): Plan {
    const growth = (edits: readonly TextEdit[]) => sum(edits, ({ text, start, end }) => text.length - (end - start));
    const changes: PlannedChange[] = [
      ...[...this.created].map(([path, text]): PlannedChange => ({ kind: "create", path, text })),
      // Files that gain text come before those that lose it.
      ...[...this.edits]
        .sort(([, a], [, b]) => growth(b) - growth(a))
        .map(([path, edits]): PlannedChange => ({
          kind: "edit",
          path,
          before: this.textOf(path),
          edits: this.inOrder(path, edits),
        })),
      ...this.others,
    ];
    const leavesProject = changes.some(({ path }) => this.snapshot.inProject(path) === undefined);
    return { title, changes, notes: unique(this.notes), needsPreview: this.needsPreview || leavesProject };
  }

  private inOrder(path: string, edits: readonly TextEdit[]): TextEdit[] {
    const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
    if (sorted.some((edit, index) => edit.start < (sorted[index - 1]?.end ?? 0))) {
      throw new Refused(`Two changes to ${this.name(path)} overlap.`);
    }
    return sorted;
  }

  private textOf(path: string): string {
    const file = this.snapshot.workspace.read(path);
    if ("problem" in file) throw new Refused(`${this.name(path)} cannot be read.`);
    if (!isLossless(file))
      throw new Refused(`${this.name(path)} is not UTF-8, so an edit would damage it. Convert it first.`);
    return file.text;
  }

  private requireFree(path: string): void {
    if (this.created.has(this.real(path))) throw new Refused(`${this.name(path)} already exists.`);
    requireFree(this.snapshot, path);
  }

  private real(path: string): string {
    return realPathToBe(this.snapshot.workspace, path);
  }

  private name(path: string): string {
    return code(this.snapshot.label(path));
  }
}

/** Whether a name is in use, on the disk or in git. A default name steps aside from one that is. */
export const isInUse = ({ workspace, project }: Snapshot, path: string): boolean =>
  isTaken(workspace, path) || leftOutAt(project, path) !== undefined;

/** Throws `Refused` unless a file can be created at the path. */
export function requireFree(snapshot: Snapshot, path: string): void {
  const { workspace } = snapshot;
  const name = code(snapshot.label(path));
  if (!workspace.canSee(path)) throw new Refused(`${name} is out of reach in Restricted Mode.`);
  if (isTaken(workspace, path)) throw new Refused(`${name} already exists.`);
  const obstacle = foldersDownTo(dirname(path)).find(
    (folder) => isTaken(workspace, folder) && workspace.kindOf(folder) !== "folder",
  );
  if (obstacle !== undefined) throw new Refused(`${code(snapshot.label(obstacle))} is not a folder.`);
  requireUntracked(snapshot, path);
}

/** Git would take a new file for a change to the one that it tracks there, and the next commit would lose that one's text. */
function requireUntracked(snapshot: Snapshot, path: string): void {
  const { project } = snapshot;
  const tracked = leftOutAt(project, path)
    ? path
    : foldersDownTo(dirname(path)).find((folder) => leftOutAt(project, folder) === "file");
  if (tracked === undefined) return;
  throw new Refused(
    `Git tracks ${code(snapshot.label(tracked))}, which this sparse checkout leaves out, so this edit would replace it. ` +
      checkOutAdvice(snapshot.root, tracked, leftOutAt(project, tracked) ?? "file"),
  );
}

function gapAfter(text: string, apart: boolean): string {
  if (text === "" || /\n[ \t\r]*\n$/.test(text)) return "";
  return (text.endsWith("\n") ? "" : "\n") + (apart ? "\n" : "");
}
