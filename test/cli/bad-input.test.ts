import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { diagnosticsOf, findingsOf, rulelens } from "./rulelens";

/** A healthy file with one fault, which must be found whatever else is wrong. */
const WITNESS = { "ok/CLAUDE.md": "@gone.md\n" };
const FOUND = "ok/CLAUDE.md dead-import";
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const rule = (frontmatter) => ({
  ".claude/rules/a.md": `---\n${frontmatter}\n---\nText.\n`,
  [`${"a/".repeat(30)}${"a".repeat(100)}.ts`]: "",
});

/** Gives the findings in the other files. */
function expectToSurvive(disk, options) {
  const findings = findingsOf(disk, [], options);
  expect(findings).toContain(FOUND);
  expect(
    rulelens(disk, ["context", `${"a/".repeat(30)}${"a".repeat(100)}.ts`, "--managed-dir", "none"], options).status,
  ).toBe(0);
  return findings.filter((finding) => finding !== FOUND);
}

describe("a file past a limit gets one finding that says so, and its imports are still checked", () => {
  test.each([
    ["unbalanced emphasis", `${"*a_ ".repeat(5000)}\n`.repeat(4), "too long to parse"],
    ["5,000 nested list markers", `${"- ".repeat(5000)}x\n`, "more than 64 deep"],
    ["3,000 nested quotes", `${">".repeat(3000)} x\n`, "more than 64 deep"],
    ["a list nested by indentation", times(80, (depth) => `${"  ".repeat(depth)}- x\n`).join(""), "more than 64 deep"],
    ["a formatted line of 1 MB", `${"**a** `b` ".repeat(100_000)}\n`, "a line of more than 20,000"],
    ["20,001 lines", "- *x*\n".repeat(20_001), "more than 20,000 lines"],
    ["3 MiB", `- ${"word ".repeat(60)}\n`.repeat(10_000), "larger than 1 MiB"],
  ])("%s", (_, text, reason) => {
    const disk = onDisk({ ...WITNESS, "CLAUDE.md": `${text}\n@lost.md\n` });
    const own = diagnosticsOf(disk).filter(({ file }) => file === "CLAUDE.md");
    expect(own.filter(({ check }) => check === "skipped-file")).toMatchObject([
      { message: expect.stringContaining(reason) },
    ]);
    expect(own.map(({ check }) => check)).toContain("dead-import");
    expectToSurvive(disk);
  });
});

describe("nothing hangs or crashes on", () => {
  test.each([
    ["many `**/a/`", rule(`paths: "${"**/a/".repeat(12)}b"`)],
    ["many `*a`", rule(`paths: "${"*a".repeat(14)}b"`)],
    ["braces that multiply", rule(`paths: "${"{a,b}".repeat(200)}"`)],
    ["deeply nested YAML", rule(`paths: ${"[".repeat(9000)}${"]".repeat(9000)}`)],
    [
      "YAML aliases that multiply",
      rule(
        `a0: &a0 [x, x]\n${times(30, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`).join("\n")}\npaths: *a30`,
      ),
    ],
    [
      "a slow exclude",
      {
        ...rule("paths: '*.ts'"),
        [`${"a/".repeat(30)}CLAUDE.md`]: "x\n",
        ".claude/settings.json": JSON.stringify({
          claudeMdExcludes: [`${"**/a/".repeat(12)}b`, `**/${"*a".repeat(14)}b`],
        }),
      },
    ],
    ["deeply nested settings", { ".claude/settings.json": `{"a":${"[".repeat(50_000)}${"]".repeat(50_000)},}` }],
    ["a binary file", { "CLAUDE.md": Buffer.from(times(200_000, (index) => (index * 7919 + (index >> 8)) % 256)) }],
    [
      "unclosed comments, brackets and ticks",
      {
        "CLAUDE.md": ["<!--", "[", "`a", "@", "**a ", "a.", " ", "/a"]
          .map((part) => `x ${part.repeat(4000)}\n\n`)
          .join(""),
      },
    ],
    [
      "symlink loops",
      { "CLAUDE.md": { link: "AGENTS.md" }, "AGENTS.md": { link: "CLAUDE.md" }, ".claude/rules/up": { link: ".." } },
    ],
    ["a paragraph that runs on as 5,000 numbered lines", { "CLAUDE.md": `Steps:\n${"2. Go on.\n".repeat(5000)}` }],
    ["a folder named CLAUDE.md", { "CLAUDE.md/a.txt": "" }],
    [
      "19,000 lines that all disagree",
      { "CLAUDE.md": times(19_000, (index) => `- ${index % 2 ? "Always" : "Never"} write tests.\n`).join("") },
    ],
  ])("%s", (_, files) => {
    const disk = onDisk({ ...WITNESS, ...files });
    expectToSurvive(disk);
    expect(diagnosticsOf(disk).filter(({ message }) => message.includes("the check failed"))).toEqual([]);
  });
});

test("10,000 imports all load, or are all reported", () => {
  const imports = times(10_000, (index) => `@d/${index}.md\n`).join("");
  const disk = onDisk({ "CLAUDE.md": imports });
  expect(findingsOf(disk).filter((finding) => finding.endsWith("dead-import"))).toHaveLength(10_000);
  for (let index = 0; index < 10_000; index++)
    disk.write(`d/${index}.md`, `Queue ${index} is drained nightly by its own worker.\n`);
  expect(JSON.parse(rulelens(disk, "context --format json --managed-dir none").stdout).launch).toHaveLength(10_001);
  expect(findingsOf(disk).filter((finding) => finding.endsWith("dead-import"))).toEqual([]);
});

test("1,000 rules are all checked", () => {
  const rules = times(1000, (index) => [`.claude/rules/${index}.md`, `---\npaths: "p${index}/**"\n---\n- Use pnpm.\n`]);
  const disk = onDisk({
    ...WITNESS,
    ...Object.fromEntries([...rules, ...times(990, (index) => [`p${index}/a.ts`, ""])]),
  });
  expect(expectToSurvive(disk).filter((finding) => finding.endsWith("dead-glob"))).toHaveLength(10);
});

test("a FIFO and a device are never opened", () => {
  const disk = onDisk({
    ...WITNESS,
    "CLAUDE.md": "@/dev/zero @pipe.md\n",
    "web/CLAUDE.md": { link: "/dev/zero" },
    ".claude/rules/b.md": "Text.\n",
  });
  execFileSync("mkfifo", ["pipe.md", ".claude/rules/a.md", ".claude/settings.json", "package.json"], {
    cwd: disk.root,
  });
  expect(expectToSurvive(disk)).toEqual(
    expect.arrayContaining([".claude/rules/a.md skipped-file", "web/CLAUDE.md skipped-file"]),
  );
});

/** A script for --require that wraps functions of `fs`. */
function interfering(disk, source) {
  disk.write(
    "../interfere.cjs",
    `const fs = require("node:fs");
    const wrap = (name, before) => { const real = fs[name]; fs[name] = (...args) => (before(args, real), real(...args)); };
    const fail = (code) => { throw Object.assign(new Error(code), { code }); };
    ${source}`,
  );
  return { nodeArgs: ["--require", disk.at("../interfere.cjs")] };
}

// Permissions would not stop a test that runs as root.
test("an unreadable file is one finding", () => {
  const disk = onDisk({ ...WITNESS, "CLAUDE.md": "Text.\n" });
  const options = interfering(
    disk,
    `wrap("readFileSync", ([path]) => path === ${JSON.stringify(disk.at("CLAUDE.md"))} && fail("EACCES"));`,
  );
  expect(expectToSurvive(disk, options)).toEqual(["CLAUDE.md skipped-file"]);
});

test("a file that vanishes just before it is read is passed over", () => {
  const disk = onDisk({ ...WITNESS, "web/CLAUDE.md": "@gone.md\n" });
  const options = interfering(
    disk,
    `wrap("readFileSync", ([path]) => String(path).endsWith("web/CLAUDE.md") && fs.rmSync(path));`,
  );
  expect(expectToSurvive(disk, options)).toEqual([]);
});

describe("git", () => {
  const PROJECT = { ...WITNESS, ".gitignore": "out/\n", "out/CLAUDE.md": "@gone.md\n" };

  test("may be missing", () => expect(expectToSurvive(onDisk(PROJECT), { env: { PATH: "/nowhere" } })).toEqual([]));

  test("may have no repository", () => expect(expectToSurvive(onDisk(PROJECT, { git: false }))).toEqual([]));

  test("is stood in for by a walk that no .gitignore can hang", () => {
    const slow = { ".gitignore": `${"**/a/".repeat(12)}b\n${"*a".repeat(14)}b\n`, ...rule("paths: '*.ts'") };
    expect(expectToSurvive(onDisk({ ...WITNESS, ...slow }, { git: false }))).toEqual([]);
  });

  test("may be broken", () => {
    const disk = onDisk(PROJECT);
    disk.write(".git/index", "garbage");
    expect(expectToSurvive(disk)).toEqual([]);
  });

  test("runs no monitor that the repository names", () => {
    const disk = onDisk(PROJECT);
    disk.git("add", "-A");
    disk.git("config", "core.fsmonitor", `touch ${disk.at("ran")}`);
    expectToSurvive(disk);
    expect(disk.exists("ran")).toBe(false);
  });

  test("does not count a tracked file that was deleted", () => {
    const disk = onDisk({ ".claude/rules/a.md": "---\npaths: cmd/**\n---\nText.\n", "cmd/main.go": "" });
    disk.git("add", "-A");
    disk.remove("cmd");
    expect(findingsOf(disk)).toEqual([".claude/rules/a.md dead-glob"]);
  });

  const ABOUT_LIBRARY = {
    ...WITNESS,
    "CLAUDE.md": "See `lib/src/a.ts` and @lib/notes.md\n",
    ".claude/rules/a.md": "---\npaths: lib/src/**\n---\nText.\n",
  };

  test("raises no alarm about a submodule that is not checked out", () => {
    const disk = onDisk({ ...ABOUT_LIBRARY, ".gitmodules": '[submodule "lib"]\n\tpath = lib\n\turl = ../lib\n' });
    fs.mkdirSync(disk.at("lib"));
    disk.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
    expect(expectToSurvive(disk)).toEqual([]);
  });

  test("raises no alarm about what a sparse checkout leaves out", () => {
    const disk = onDisk({
      ...ABOUT_LIBRARY,
      "lib/src/a.ts": "",
      "lib/notes.md": "Text.\n",
      "lib/CLAUDE.md": "Text.\n",
    });
    disk.git("add", "-A");
    disk.git("commit", "-qm", "Start");
    disk.git("sparse-checkout", "set", "ok", ".claude");
    expect(disk.exists("lib")).toBe(false);
    expect(expectToSurvive(disk)).toEqual([]);
  });
});

describe("an edit leaves no file half written", () => {
  const FILES = {
    "CLAUDE.md": "# Shop\n\n@Notes.md\n\n## Routes\n\nOne handler a file.\n",
    "web/CLAUDE.md": "@../Notes.md\n",
    "notes.md": "Text.\n",
    "api/a.ts": "",
  };
  const MOVE = "move CLAUDE.md:5 --to rule --paths api/** --name routes --managed-dir none";
  const RULE = ".claude/rules/routes.md";

  test("on a full disk", () => {
    const disk = onDisk(FILES);
    const options = interfering(
      disk,
      `let writes = 0;
      wrap("writeFileSync", ([path, data], real) => { if (++writes === 2) { real(path, data.subarray(0, 3)); fail("ENOSPC"); } });`,
    );
    expect(rulelens(disk, "check --fix", options)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/ENOSPC.*Nothing was changed/),
    });
    expect(Object.keys(FILES).map(disk.read)).toEqual(Object.values(FILES));
    expect(disk.git("ls-files", "--others").toString()).not.toContain(".tmp");
  });

  test.each([1, 2, 3, 4])("when it is killed at step %i", (step) => {
    const killing = (disk) =>
      interfering(
        disk,
        `let steps = 0;
      for (const name of ["writeFileSync", "linkSync", "renameSync"]) wrap(name, () => ++steps === ${step} && process.kill(process.pid, "SIGKILL"));`,
      );
    const [fixed, moved] = [onDisk(FILES), onDisk(FILES)];
    expect(rulelens(fixed, "check --fix", killing(fixed)).signal).toBe("SIGKILL");
    for (const file of ["CLAUDE.md", "web/CLAUDE.md"])
      expect(fixed.read(file).replace("notes", "Notes")).toBe(FILES[file]);
    expect(rulelens(moved, MOVE, killing(moved)).signal).toBe("SIGKILL");
    expect(moved.read("CLAUDE.md")).toBe(FILES["CLAUDE.md"]);
    if (moved.exists(RULE)) expect(moved.read(RULE)).toContain("One handler a file.");
  });

  test("and stops when a file has changed since it was read", () => {
    const disk = onDisk(FILES);
    const options = interfering(disk, `wrap("writeFileSync", (_, real) => real("CLAUDE.md", "Typed meanwhile.\\n"));`);
    expect(rulelens(disk, MOVE, options)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("has changed since it was read"),
    });
    expect([disk.read("CLAUDE.md"), disk.exists(RULE)]).toEqual(["Typed meanwhile.\n", false]);
  });

  test("and never overwrites one", () => {
    const disk = onDisk({ ...FILES, [RULE]: "Mine.\n" });
    expect(rulelens(disk, MOVE)).toMatchObject({ status: 1, stderr: expect.stringContaining("routes.md") });
    expect([disk.read("CLAUDE.md"), disk.read(RULE)]).toEqual([FILES["CLAUDE.md"], "Mine.\n"]);
  });
});
