import { expect, onTestFinished, test, vi } from "vitest";
import { HUNG, withHangGuard } from "../../../server/src/base/time-guard";

const LONG = "a".repeat(10_000);

test("work that waits past the limit without the processor still gives its result", () => {
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800);
  expect(withHangGuard(LONG, stall, 500)).toBe("timed-out");
});

test("work that never ends is stopped", () => {
  expect(() => withHangGuard(LONG, () => /(a+)+b/.test(LONG), 100)).toThrow(HUNG);
});

test("a machine on which Node starts slowly gets more time", async () => {
  onTestFinished(() => void vi.restoreAllMocks());
  const limitAfter = async (startMs) => {
    vi.resetModules();
    vi.spyOn(process, "cpuUsage").mockReturnValue({ user: startMs * 1000, system: 0 });
    return (await import("../../../server/src/base/time-guard")).HANG_MS;
  };
  expect([await limitAfter(10), await limitAfter(3000)]).toEqual([60_000, 3_000_000]);
});
