import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const FILES = {
  "CLAUDE.md": "Docs: @cart/NOTES.md, @mail/NOTES.md\n\n@.claude/rules/tone.md\n",
  ".claude/rules/tone.md": "Be brief.\n",
  "cart/NOTES.md": "Prices are in cents.\n",
  "cart/total.ts": "",
  "mail/NOTES.md": "Mail is queued.\n",
  "mail/send.ts": "",
};

test.each([
  ["", "Docs: `cart/NOTES.md`, `mail/NOTES.md`"],
  [" --dir mail", "Docs: @cart/NOTES.md, `mail/NOTES.md`"],
])("move --to nested%s on a line of imports moves the imports, and leaves the words", (flags, line) => {
  const disk = onDisk(FILES);
  expect(rulelens(disk, `move CLAUDE.md:1 --to nested${flags}`).status).toBe(0);
  expect(disk.read("CLAUDE.md")).toBe(`${line}\n\n@.claude/rules/tone.md\n`);
  expect(disk.read("mail/CLAUDE.md")).toBe("@NOTES.md\n");
});

test("split --launch drops the import of a rule, and moves no other unasked", () => {
  const disk = onDisk(FILES);
  expect(rulelens(disk, "split --launch").status).toBe(0);
  expect(disk.read("CLAUDE.md")).toBe("Docs: @cart/NOTES.md, @mail/NOTES.md\n");
});
