import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { readCases, recordingFiles } from "./cases.mjs";
import { differences } from "./differences.mjs";
import { predict } from "./predict";

for (const file of recordingFiles()) {
  // The loader models reads. Cases with other tool calls are for the live replay.
  const cases = readCases(file).filter(({ calls }) => !calls);
  if (cases.length === 0) continue;
  describe(basename(file), () => {
    for (const testCase of cases) {
      test(testCase.name, () => expect(differences(testCase, testCase.expect, predict(testCase))).toEqual([]));
    }
  });
}
