import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../client/src/refusal";
import { findClaude, findOnPath, provideNode } from "../../../client/src/tidy/programs";
import { dialectOf } from "../../../client/src/tidy/shell";
import { tidyLine } from "../../../client/src/tidy/tidy-line";
import { onDisk } from "../../support/scratch";

const CLAUDE = { command: "claude", isBatchFile: false };
const DIALECTS = ["sh", "powershell", "cmd"] as const;

function writeProgram(disk, file, text = "") {
  disk.write(file, text);
  fs.chmodSync(disk.at(file), 0o755);
}

test.each([
  ["/bin/zsh", "sh"],
  ["/opt/homebrew/bin/fish", "sh"],
  ["C:\\Program Files\\Git\\bin\\bash.exe", "sh"],
  ["C:\\Program Files\\PowerShell\\7\\pwsh.exe", "powershell"],
  ["C:\\WINDOWS\\System32\\WindowsPowerShell\\v1.0\\powershell.exe", "powershell"],
  ["C:\\WINDOWS\\System32\\CMD.EXE", "cmd"],
  ["C:\\WINDOWS\\System32\\bash.exe", undefined],
  ["C:\\WINDOWS\\System32\\wsl.exe", undefined],
  ["/usr/bin/nu", undefined],
  ["/bin/tcsh", undefined],
  ["", undefined],
])("the dialect of %j is %s", (shell, dialect) => expect(dialectOf(shell)).toBe(dialect));

test.each([
  ["sh", "/my ext", `claude '/rulelens:tidy it'\\''s $x.md' --plugin-dir '/my ext'`],
  ["powershell", "C:\\my ext", `claude '/rulelens:tidy it''s $x.md' --plugin-dir 'C:\\my ext'`],
  ["cmd", "C:\\my ext\\", `claude "/rulelens:tidy it's $x.md" --plugin-dir "C:\\my ext\\\\"`],
] as const)("the line for %s", (dialect, plugin, line) =>
  expect(tidyLine(dialect, CLAUDE, plugin, "it's $x.md")).toBe(line),
);

test("the whole launch is an option, and a file's name never is", () => {
  expect(tidyLine("sh", CLAUDE, "/p", undefined)).toContain("'/rulelens:tidy --launch'");
  expect(tidyLine("sh", CLAUDE, "/p", "--launch")).toContain("'/rulelens:tidy ./--launch'");
});

test.each(["\n", "\r", "\t", "\x03", "\x1b[201~", "\x7f", "\x85", "\u2028", "\u202e"])("%j is never typed", (key) => {
  for (const dialect of DIALECTS) {
    expect(() => tidyLine(dialect, CLAUDE, "/p", `a${key}b.md`)).toThrow(Refusal);
    expect(() => tidyLine(dialect, CLAUDE, `/p${key}`, "a.md")).toThrow(Refusal);
    expect(() => tidyLine(dialect, { ...CLAUDE, command: `/${key}/claude` }, "/p", "a.md")).toThrow(Refusal);
  }
});

test("a name that cmd or Claude Code would act on is refused", () => {
  const batchFile = { ...CLAUDE, isBatchFile: true };
  expect(() => tidyLine("cmd", CLAUDE, "C:\\p", "%PATH%.md")).toThrow("with % in it");
  expect(() => tidyLine("cmd", CLAUDE, "C:\\p", 'a"b.md')).toThrow('with " in it');
  expect(() => tidyLine("powershell", batchFile, "C:\\p", "%PATH%.md")).toThrow("with % in it");
  expect(() => tidyLine("powershell", batchFile, "C:\\R&D", "a.md")).toThrow("with & in it");
  expect(() => tidyLine("sh", CLAUDE, "/p", "a !`date`.md")).toThrow("for a command");
});

const NAMES = [
  "a  b.md",
  "it's ''.md",
  'say "hi".md',
  "‘curly’ ‚low‛ “double”.md",
  "$HOME ${HOME} $(echo x) (echo y) `echo z`.md",
  "a\\'; echo x; '\\\\.md",
  "a & b | c > d; # e.md",
  "*?[a]{b,c}~ !! %PATH% ^.md",
  "规则 🙂.md",
];

// Each shell that is installed is tried.
describe.each(["sh", "bash", "zsh", "fish", "pwsh"])("in %s", (name) => {
  const shell = findOnPath(name, process.env.PATH);

  test.skipIf(!shell || process.platform === "win32")("claude gets each path as it is", () => {
    const disk = onDisk("", { git: false, name: "it's a $dir" });
    writeProgram(disk, "claude", `#!/bin/sh\nprintf '%s\\n' "$@"\n`);
    const claude = { ...CLAUDE, command: disk.at("claude") };
    const lines = NAMES.map((file) => tidyLine(dialectOf(shell), claude, `/${file}`, file));
    const output = execFileSync(shell, ["-c", lines.join("\n")], { cwd: disk.root, env: disk.env, encoding: "utf8" });
    expect(output).toBe(NAMES.map((file) => `/rulelens:tidy ${file}\n--plugin-dir\n/${file}\n`).join(""));
  });
});

describe.skipIf(process.platform === "win32")("programs", () => {
  test("claude is named bare if it is on the PATH, and by its path if only the installer's folder has it", () => {
    const disk = onDisk({ "text/claude": "", "folder/claude/file": "" }, { git: false });
    const find = () => findClaude(["text", "folder", "bin"].map(disk.at).join(":"), disk.at("~/"))?.command;
    expect(find()).toBeUndefined();
    writeProgram(disk, "~/.local/bin/claude");
    expect(find()).toBe(disk.at("~/.local/bin/claude"));
    writeProgram(disk, "bin/claude");
    expect(find()).toBe("claude");
  });

  test("the editor's runtime stands in for node", () => {
    const disk = onDisk("", { git: false, name: "it's a $dir" });
    writeProgram(disk, "Code Helper", `#!/bin/sh\nprintf '%s\\n' "$ELECTRON_RUN_AS_NODE" "$@"\n`);
    const PATH = provideNode(disk.at("storage"), disk.at("Code Helper"));
    expect(execFileSync("node", ["a b"], { env: { PATH }, encoding: "utf8" })).toBe("1\na b\n");
  });
});
