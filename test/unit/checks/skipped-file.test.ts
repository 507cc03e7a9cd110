import vm from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { deadImport } from "../../../server/src/checks/dead-import";
import { vagueRule } from "../../../server/src/checks/vague-rule";
import { filesMatching } from "../../../server/src/project/glob-search";
import { analyse } from "../../support/fixture";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const LONG_LINE = `${"data ".repeat(5000)}\n`;

async function findings(files, wanted) {
  const all = (await analyse(files)).diagnostics();
  return all.filter(({ check }) => wanted.includes(check));
}

test("a hang is an error whatever the configuration says, and leaves the checks that need no parse", async () => {
  onTestFinished(() => void vi.restoreAllMocks());
  // The guard stops the first group of checks after an hour on the processor, and lets the second end.
  vi.spyOn(process, "cpuUsage").mockReturnValue({ user: 3.6e9, system: 0 });
  const files = {
    "CLAUDE.md": `@gone.md\n\n${"Some data.\n\n".repeat(1000)}`,
    ".rulelens.json": '{ "checks": { "skipped-file": "off" } }',
  };
  const analysis = (await analyse(files, { checks: [vagueRule, deadImport] })).with(new Map());
  vi.spyOn(vm.Script.prototype, "runInContext")
    .mockImplementationOnce(() => {
      throw Object.assign(new Error(), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
    })
    .mockImplementationOnce(({ work }) => work());
  expect(analysis.diagnostics()).toMatchObject([
    { check: "dead-import" },
    { check: "skipped-file", severity: "error", message: expect.stringContaining("has not checked all") },
  ]);
});

test("a parse that hangs is an error in a file that is past a limit too", async () => {
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(process, "cpuUsage").mockReturnValue({ user: 3.6e9, system: 0 });
  vi.spyOn(vm.Script.prototype, "runInContext").mockImplementationOnce(() => {
    throw Object.assign(new Error(), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
  });
  const found = await findings({ "CLAUDE.md": `@a.md ${LONG_LINE}`, "a.md": "" }, ["skipped-file"]);
  expect(found.map(({ severity }) => severity)).toEqual(["warning", "error"]);
});

test.each([
  ["dead-glob", "paths: gone/**"],
  ["broken-frontmatter", 'paths:\n  - "src/**'],
  ["ignored-scope", "globs: src/**"],
])("a rule past a limit still gets %s", async (check, frontmatter) => {
  const files = { ".claude/rules/a.md": `---\n${frontmatter}\n---\n${LONG_LINE}`, "src/a.ts": "" };
  expect(await findings(files, [check, "skipped-file"])).toHaveLength(2);
});

test.each([
  ["nests more than 64", `a: ${"[".repeat(70)}${"]".repeat(70)}`],
  ["more than 100 aliases", `a: &a x\n${times(101, (index) => `b${index}: *a`).join("\n")}`],
  ["more than 250,000 characters", times(3000, (index) => `a${index}: ${"x".repeat(90)}`).join("\n")],
])("valid frontmatter that %s is skipped, and not called broken", async (reason, yaml) => {
  const files = { ".claude/rules/a.md": `---\npaths: src/**\n${yaml}\n---\nText.\n` };
  expect(await findings(files, ["broken-frontmatter", "skipped-file"])).toMatchObject([
    { check: "skipped-file", message: expect.stringContaining(reason) },
  ]);
});

test.each([
  ["emphasis", "*a_ ".repeat(2000)],
  ["nested images", `${"![".repeat(2000)}a${"](b)".repeat(2000)}`],
  ["unclosed comments", `a ${"<!--".repeat(2000)}`],
])("a block of %s is refused by its shape", async (_, text) => {
  expect(await findings({ "CLAUDE.md": text }, ["skipped-file"])).toMatchObject([
    { severity: "warning", message: expect.stringContaining("so much markup") },
  ]);
});

test.each([
  ["table", "| `user_id` | *Who placed the order, as the gateway has it* | [Schema](docs/a.md) |\n".repeat(1000)],
  ["fence", `~~~json\n${'  "a": [[1], [2]],\n'.repeat(3000)}~~~\n`],
])("a long %s is no such block", async (_, text) => {
  expect(await findings({ "CLAUDE.md": text }, ["skipped-file"])).toEqual([]);
});

test("too many patterns on too many files are refused before any is tried", async () => {
  const files = {
    ...Object.fromEntries(times(6000, (index) => [`src/${index}.ts`, ""])),
    ".claude/rules/a.md": `---\npaths:\n${times(9000, (index) => `  - "*.e${index}"\n`).join("")}---\nText.\n`,
  };
  const { snapshot } = await analyse(files);
  const [{ trigger }] = snapshot.memoryFiles()[0].entries;
  expect(() => filesMatching(snapshot.index, "", trigger.paths)).toThrow("too many patterns");
});

test("a secret is found in a file that is past a limit", async () => {
  const token = ["ghp", "R8kq2LmZ7vXw4TbN9cYd3FhJ6sPa1GeU5oKi"].join("_");
  const all = (await analyse({ "CLAUDE.md": `${LONG_LINE}${token}\n` })).diagnostics();
  expect(all.map(({ check }) => check)).toEqual(["skipped-file", "secret"]);
});
