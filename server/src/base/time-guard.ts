/** The last guard against a hang. All known slow inputs are refused by their size or shape, long before it fires. */
import vm from "node:vm";
import { errorCode } from "./errors";

/** An input is past one of the limits in docs/architecture.md. The message completes "Skipped, because …". */
export class LimitExceeded extends Error {}

/** The message of the guard's `LimitExceeded`. */
export const HUNG = "its analysis took too long and was stopped";

/** Starting Node takes about 50 ms of the processor, and shows how much slower than usual this machine is. */
export const HANG_MS = Math.max(60_000, 1000 * millisecondsIn(process.cpuUsage()));
/** No shorter text can take long, and each use of the guard starts a thread. */
const GUARDED_LENGTH = 10_000;

const sandbox = vm.createContext({ work: undefined });
const callWork = new vm.Script("work()");

/**
 * Stops a runaway parse or regular expression on a text, which nothing inside the thread could interrupt.
 * Node can do that only by the wall clock, which also runs while the process is suspended or waits for a core. Work that
 * was stopped before it had its processor time is started again with twice as long, so it must have no side effects.
 */
export function withHangGuard<Result>(text: string, work: () => Result, processorMs = HANG_MS): Result {
  if (text.length < GUARDED_LENGTH) return work();
  for (let timeout = Math.ceil(processorMs * 1.25); ; timeout *= 2) {
    const before = process.cpuUsage();
    sandbox.work = work;
    try {
      return callWork.runInContext(sandbox, { timeout }) as Result;
    } catch (error) {
      if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    } finally {
      sandbox.work = undefined;
    }
    if (millisecondsIn(process.cpuUsage(before)) >= processorMs) throw new LimitExceeded(HUNG);
  }
}

function millisecondsIn({ user, system }: NodeJS.CpuUsage): number {
  return Math.ceil((user + system) / 1000);
}
