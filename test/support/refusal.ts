import { expect } from "vitest";

/** For `toThrow`: a refusal that names options only in its hint, since editors show its message too. */
export const refusal = (message: RegExp, commandLineHint: RegExp): unknown =>
  expect.objectContaining({
    message: expect.stringMatching(new RegExp(`^(?![^]*\`(?:--|rulelens ))[^]*${message.source}`)),
    commandLineHint: expect.stringMatching(commandLineHint),
  });
