import vm from "node:vm";
import { errorCode } from "./errors";

/** An input is past one of the limits in docs/architecture.md. The message completes "Skipped, because …". */
export class LimitExceeded extends Error {}

const sandbox = vm.createContext({ work: undefined });
const callWork = new vm.Script("work()");

/** Stops a runaway parse or regular expression, which nothing inside the thread could interrupt. */
export function withTimeLimit<Result>(milliseconds: number, reason: string, work: () => Result): Result {
  sandbox.work = work;
  try {
    return callWork.runInContext(sandbox, { timeout: Math.max(1, Math.ceil(milliseconds)) }) as Result;
  } catch (error) {
    if (errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") throw new LimitExceeded(reason);
    throw error;
  } finally {
    sandbox.work = undefined;
  }
}
