import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ScanProgress } from "../../server/src/lsp/scan-progress";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test.each([
  [500, []],
  [1500, ["begin", "done"]],
])("after a first scan of %i ms, the editor has heard %j", async (milliseconds, expected) => {
  const heard = [];
  const reporter = { begin: () => heard.push("begin"), done: () => heard.push("done") };
  const progress = new ScanProgress({ window: { createWorkDoneProgress: async () => reporter } });
  progress.begin();
  await vi.advanceTimersByTimeAsync(milliseconds);
  progress.end();
  await vi.runAllTimersAsync();
  expect(heard).toEqual(expected);
});
