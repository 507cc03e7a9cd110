import { expect, test } from "vitest";
import { harnessFor } from "./check-harness";

/** Tests of one text each, as the CLAUDE.md of a project with these files. «…» marks what must be reported. */
export function sentenceTests(check, files) {
  const { findings } = harnessFor(check);
  return (texts, moreFiles = {}, path = "CLAUDE.md") =>
    test.each(texts)("%j", async (marked) => {
      const expected = [...marked.matchAll(/«(.*?)»/g)].map(([, text]) => text);
      const plain = `${marked.replace(/[«»]/g, "")}\n`;
      for (const text of [plain, plain.replaceAll("\n", "\r\n").normalize("NFD")]) {
        const found = await findings({ ...files, ...moreFiles, [path]: text });
        expect(found.map(({ span }) => text.slice(span.start, span.end).normalize())).toEqual(expected);
      }
    });
}
