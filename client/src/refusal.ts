import type { Declined } from "../../server/src/protocol";

/** Something that cannot be done, for a reason that the user should hear. */
export class Refusal extends Error {}

export function accepted<Result extends object>(result: Result | Declined): Result {
  if ("declined" in result) throw new Refusal(result.declined);
  return result;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
