import fs from "node:fs";
import path from "node:path";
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

test("a plan names an import by its id, and moves no other", () => {
  const disk = onDisk(FILES);
  const sections = [
    { id: "@.claude/rules/tone.md", to: "delete" },
    { id: "@cart/NOTES.md", to: "nested" },
  ];
  disk.write("plan.json", JSON.stringify({ version: 1, sections }));
  expect(rulelens(disk, "split --launch --apply plan.json").status).toBe(0);
  expect(disk.read("CLAUDE.md")).toBe("Docs: `cart/NOTES.md`, @mail/NOTES.md\n");
  expect(disk.read("cart/CLAUDE.md")).toBe("@NOTES.md\n");
});

test("an import is not needless because of a rule that only this user has", () => {
  const disk = onDisk({ "CLAUDE.md": "@shared/a.md\n", "shared/a.md": "Be kind.\n", ".gitignore": ".claude/\n" });
  fs.mkdirSync(path.join(disk.root, ".claude/rules"), { recursive: true });
  fs.symlinkSync("../../shared/a.md", path.join(disk.root, ".claude/rules/a.md"));
  disk.write("plan.json", JSON.stringify({ version: 1, sections: [{ id: "@shared/a.md", to: "delete" }] }));
  expect(rulelens(disk, "split --launch --apply plan.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Without this import"),
  });
});
