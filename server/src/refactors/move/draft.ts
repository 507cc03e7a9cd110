import { unique } from "../../base/collections";
import { code } from "../../base/wording";
import { makeIgnored } from "../../edits/git-ignore";
import { outcomeOf, type Plan } from "../../edits/plan";
import { planBetween } from "../../edits/plan-between";
import { PlanBuilder } from "../../edits/plan-builder";
import type { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import { textOf } from "../../workspace/workspace";
import { lossesBetween } from "./other-agents";

/** The root's label is a dot, which is lost in a sentence. */
export const placeInWords = (snapshot: Snapshot, path: string): string =>
  path === snapshot.root ? "the project's root" : code(snapshot.label(path));

/** The files as a relocation leaves them, step by step. Unlike in a plan, a later step sees the earlier ones' text. */
export class Draft {
  private readonly texts = new Map<string, string | null>();
  private readonly notes: string[] = [];
  private needsPreview = false;
  /** Kept until the next write, since each new snapshot loads the whole project again. */
  private current?: Snapshot;

  constructor(readonly before: Snapshot) {}

  after(): Snapshot {
    return (this.current ??= this.before.with(this.texts));
  }

  /** Where the file's text is, or will be. */
  real(path: string): string {
    return realPathToBe(this.before.workspace, path);
  }

  /** The path as a message shows it. */
  name(path: string): string {
    return placeInWords(this.before, path);
  }

  read(path: string): string | undefined {
    const real = this.real(path);
    return this.texts.has(real) ? (this.texts.get(real) ?? undefined) : textOf(this.before.workspace, path);
  }

  /** `null` deletes the file. */
  write(path: string, text: string | null): void {
    this.texts.set(this.real(path), text);
    this.current = undefined;
  }

  /** A further step, which starts from the files as they are by now. Nothing of it stays if it throws. */
  andThen(step: (next: Draft) => void): void {
    const next = new Draft(this.texts.size === 0 ? this.before : this.after());
    step(next);
    for (const [path, text] of next.texts) this.texts.set(path, text);
    this.current = undefined;
    this.notes.push(...next.notes);
    this.needsPreview ||= next.needsPreview;
  }

  /** Real paths. */
  paths(): string[] {
    return [...this.texts.keys()];
  }

  keepOutOfGit(path: string): void {
    const current = this.after();
    const builder = new PlanBuilder(current);
    if (!makeIgnored(builder, current, path)) return;
    for (const [file, text] of outcomeOf(builder.build(""))) this.write(file, text);
  }

  note(sentence: string): void {
    this.notes.push(sentence);
  }

  /** A note that the user must see before the edit is made. */
  warn(sentence: string): void {
    this.note(sentence);
    this.needsPreview = true;
  }

  plan(title: string): Plan {
    const plan = planBetween(this.before, this.texts, title);
    for (const { outcome, sentence } of lossesBetween(this.before, this.after(), this.paths())) {
      if (outcome === "linked") this.note(sentence);
      else this.warn(sentence);
    }
    return { ...plan, notes: unique(this.notes), needsPreview: plan.needsPreview || this.needsPreview };
  }
}
