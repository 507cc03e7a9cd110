import type { Span } from "../../base/span";

/** Something that a text names, whether or not it is meant as this project's. A reader judges that. */
export interface Reference extends Span {
  readonly kind: "path" | "command" | "name" | "value";
  /** `missing` says only that the project lacks it, and `unknown` that Rulelens could not look. */
  readonly state: "found" | "missing" | "unknown";
  /** Where it was found, or what is known in its stead. */
  readonly detail?: string;
}

export type Verdict = Pick<Reference, "state" | "detail">;
