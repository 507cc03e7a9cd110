/** Breaches of confirmed rules on code in past conversations. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { rulelens } from "../cli/rulelens";
import { onDisk } from "../support/scratch";
import { called, projectFolderOf, transcriptOf } from "../support/transcript";

const RULE = { code: ["print("], except: ["scripts/**"], reason: "Never use `print()`." };

function project(rules = [RULE]) {
  const disk = onDisk({
    "CLAUDE.md": `${RULE.reason}\n`,
    ".claude/hooks/rulelens/check-code.json": JSON.stringify({ version: 1, rules }),
  });
  fs.utimesSync(disk.at("CLAUDE.md"), 1e9, 1e9);
  return disk;
}

function breachesIn(disk, rows) {
  disk.write(`${projectFolderOf(disk.root)}/1.jsonl`, transcriptOf(rows, { cwd: disk.root }));
  const { breaches } = JSON.parse(rulelens(disk, "usage --format json").stdout);
  return breaches.map(({ call, outcome }) => `${call} ${outcome}`);
}

function made(tool, input, toolUseResult) {
  const [call, result] = called(tool, input);
  return [call, { ...result, toolUseResult }];
}

const edited = (disk, file, originalFile, old_string, new_string) =>
  made("Edit", { file_path: disk.at(file), old_string, new_string }, { originalFile });

test("an edit counts only if it adds a breach, in the rule's scope", () => {
  const disk = project();
  const rows = [
    edited(disk, "added.py", "log(1)\r\nrun()\r\n", "log(1)\nrun", "print(1)\nrun"),
    edited(disk, "kept.py", "print(1)\n", "print(1)", "print(2)"),
    edited(disk, "docstring.py", '"""\nlog(1)\n"""\n', "log", "print"),
    edited(disk, "scripts/seed.py", "log(1)\n", "log", "print"),
  ];
  expect(breachesIn(disk, rows)).toEqual(["Edit added.py ran"]);
  expect(rulelens(disk, "usage").stdout).toContain("Ran: Edit of added.py, without the rule loaded");
});

test("a write and an edit of a notebook are compared with what the file had", () => {
  const disk = project();
  const written = (file, result) => made("Write", { file_path: disk.at(file), content: "print(1)\n" }, result);
  const notebook = JSON.stringify({ cells: [{ id: "a", cell_type: "code", source: ["x = 1"] }] });
  const cell = { notebook_path: disk.at("n.ipynb"), cell_id: "a", new_source: "print(x)" };
  const rows = [
    written("new.py", { type: "create", originalFile: null }),
    written("same.py", { type: "update", originalFile: "print(0)\n" }),
    made("NotebookEdit", cell, { original_file: notebook }),
  ];
  expect(breachesIn(disk, rows)).toEqual(["Write new.py ran", "NotebookEdit n.ipynb ran"]);
});

test("nothing is claimed without the file's former text, or of a malformed call", () => {
  const disk = project();
  const rows = [edited(disk, "a.py", undefined, "log(1)", "print(1)"), edited(disk, "b.py", "log(1)", 7, null)];
  expect(breachesIn(disk, rows)).toEqual([]);
});

test("a blocked edit counts if the refusal quotes the rule", () => {
  const disk = project();
  function refused(file, content) {
    const [call, result] = called("Write", { file_path: disk.at(file), content: "print(1)\n" }, "reject");
    return [call, { ...result, message: { content: [{ ...result.message.content[0], content }] } }];
  }
  const rows = [refused("a.py", `The rule: ${RULE.reason}`), refused("b.py", "The user has declined.")];
  expect(breachesIn(disk, rows)).toEqual(["Write a.py blocked"]);
});

test("a rule that nobody has confirmed is not watched", () => {
  const disk = project([]);
  expect(breachesIn(disk, [edited(disk, "a.py", "log(1)\n", "log", "print")])).toEqual([]);
});
