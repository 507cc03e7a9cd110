/** The code of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : undefined;
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Gives nothing if the call throws. */
export function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
