import { expect, test } from "vitest";
import { HUNG, withHangGuard } from "../../../server/src/base/time-guard";

const LONG = "a".repeat(10_000);

test("work that waits past the limit without the processor still gives its result", () => {
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800);
  expect(withHangGuard(LONG, stall, 500)).toBe("timed-out");
});

test("work that never ends is stopped", () => {
  expect(() => withHangGuard(LONG, () => /(a+)+b/.test(LONG), 100)).toThrow(HUNG);
});
