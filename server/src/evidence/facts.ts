/** The slow facts about a project. They are fetched before the checks run, and do not change afterwards. */
import { unique } from "../base/collections";
import type { Query } from "./query";

export type Answer<Value> = Found<Value> | Missing | Unknown;

export interface Found<Value> {
  readonly state: "found";
  readonly value: Value;
}

/** All that could tell was read, and it does not have what was asked for. */
export interface Missing {
  readonly state: "missing";
}

export interface Unknown {
  readonly state: "unknown";
  /** `no-history` also stands for a git that failed. */
  readonly reason: "not-asked" | "no-history" | "limit";
  /** For a limit, the clause that tells the user which one was reached. */
  readonly detail?: string;
}

export class Facts {
  static readonly NONE = new Facts(new Map());

  /** The answers go by the keys of their queries. */
  constructor(
    private readonly answers: ReadonlyMap<string, Answer<unknown>>,
    private readonly isOutdated = false,
  ) {}

  answerTo<Value>({ key }: Query<Value>): Answer<Value> {
    return (this.answers.get(key) as Answer<Value> | undefined) ?? { state: "unknown", reason: "not-asked" };
  }

  /** For a check that keeps quiet unless something was found. */
  valueOf<Value>(query: Query<Value>): Value | undefined {
    const answer = this.answerTo(query);
    return answer.state === "found" ? answer.value : undefined;
  }

  /** Whether the query need not be asked again. */
  has({ key }: Query<unknown>): boolean {
    return !this.isOutdated && this.answers.has(key);
  }

  /** The same answers, which stand in until they have been fetched again. */
  outdated(): Facts {
    return new Facts(this.answers, true);
  }

  /** The limits that have left a query open, each once. */
  limits(): string[] {
    return unique([...this.answers.values()].flatMap((answer) => (answer.state === "unknown" && answer.detail) || []));
  }
}
