import type { Span } from "../base/span";
import type { Plan } from "../edits/plan";
import type { Answers, Question, RefactorId } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";

/** Where a refactor is asked for. An empty span is a cursor. */
export interface Target {
  readonly path: string;
  readonly span: Span;
}

/** `hidden` where nobody would look for it; `disabled` where somebody might, and should be told why not. */
export type Availability = "available" | "hidden" | { readonly disabled: string };

export interface Refactor {
  readonly id: RefactorId;
  readonly title: string;
  /** The code action's kind, after `refactor.`. */
  readonly kind: "move" | "extract" | "inline" | "rewrite";
  /** Runs on every move of the cursor, so it does only cheap tests. */
  availability(target: Target, snapshot: Snapshot): Availability;
  /**
   * Asked again after each answer, so that later questions can follow from earlier ones, and while one is typed.
   * Throws `Refused` as soon as an answer is bad.
   */
  questions(target: Target, snapshot: Snapshot, answers: Answers): Question[];
  /** Has an answer to every question. Throws `Refused`, with the reason, wherever the refactor cannot apply. */
  plan(target: Target, snapshot: Snapshot, answers: Answers): Plan;
}

/** The given answers, and the defaults of all other questions. */
export function withDefaults(refactor: Refactor, target: Target, snapshot: Snapshot, given: Answers): Answers {
  const open = refactor.questions(target, snapshot, given).find(({ key }) => given[key] === undefined);
  return open ? withDefaults(refactor, target, snapshot, { ...given, [open.key]: defaultOf(open) }) : given;
}

export function defaultOf(question: Question): string | string[] {
  if (question.kind === "text") return question.initial;
  if (question.kind === "one") return question.options[0]?.value ?? "";
  return question.options.filter(({ picked }) => picked).map(({ value }) => value);
}

export const textAnswer = (answers: Answers, key: string): string => listAnswer(answers, key)[0] ?? "";

export const listAnswer = (answers: Answers, key: string): readonly string[] => [answers[key] ?? []].flat();
