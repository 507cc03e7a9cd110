import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const TREE = `\`\`\`\n${"a/\n".repeat(30)}\`\`\`\n`;
const TEXT = `# Shop\n\n${"- Keep it tidy.\n".repeat(175)}\n## Architecture\n\n${TREE}\n## Tone\n\n- Be brief.\n- Be kind.\n`;

function planned() {
  const disk = onDisk({ "CLAUDE.md": TEXT, "web/a.ts": "" });
  const at = (file) => path.join(disk.root, file);
  const plan = JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
  const apply = (text = JSON.stringify(plan)) => {
    fs.writeFileSync(at("plan.json"), text);
    return rulelens(disk, "split CLAUDE.md --apply plan.json");
  };
  return { disk, at, plan, apply, read: (file) => fs.readFileSync(at(file), "utf8") };
}

test("--plan lists every section and writes nothing, and --apply takes it back edited", () => {
  const { plan, apply, read } = planned();
  expect(plan).toMatchObject({
    budget: { lines: 200 },
    sections: [
      { title: "Architecture", to: "doc", saving: { lines: 34 } },
      { title: "Tone", to: "stay" },
    ],
  });
  expect(read("CLAUDE.md")).toBe(TEXT);
  Object.assign(plan.sections[0], { name: "map", description: "Read it first." });
  Object.assign(plan.sections[1], { to: "rule", paths: ["web/**"] });
  expect(apply(`\ufeff${JSON.stringify(plan)}`).status).toBe(0);
  expect(read("CLAUDE.md")).toContain("- [Architecture](docs/map.md): Read it first.\n");
  expect(read(".claude/rules/tone.md")).toContain('"web/**"');
});

test("a plan for other text, or a broken one, changes nothing", () => {
  const { plan, apply, at, read } = planned();
  expect(apply("{")).toMatchObject({ status: 2, stderr: expect.stringContaining("not a plan") });
  expect(apply(JSON.stringify(plan).replace('"to":"doc"', '"to":"moon"')).stderr).toContain(
    "must be rule, skill, doc or stay",
  );
  fs.writeFileSync(at("CLAUDE.md"), TEXT.replace("a/", "b/"));
  expect(apply()).toMatchObject({ status: 2, stderr: expect.stringContaining("has changed since") });
  expect(read("CLAUDE.md")).toBe(TEXT.replace("a/", "b/"));
});

test("move takes a description for a page, and a command for a sentence that it cannot read", () => {
  const { disk, read } = planned();
  expect(rulelens(disk, "move CLAUDE.md:3 --to hook")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--command"),
  });
  const { stdout } = rulelens(disk, ["move", "CLAUDE.md:3", "--to", "hook", "--command", "make wipe", "--diff"]);
  expect(stdout).toMatch(/^diff --git a\/\.claude\/settings\.json[^]*"command": "make wipe"/);
  expect(rulelens(disk, ["move", "CLAUDE.md:179", "--to", "doc", "--description", "When lost."]).status).toBe(0);
  expect(read("CLAUDE.md")).toContain("(docs/architecture.md): When lost.");
});

test.each([
  [
    "one item's glob is no scope for the others",
    "## Context\n\n- Keep types strict.\n- Props have interfaces.\n- Specs are `*.test.ts`, with `describeCase` and `expectMoney`.\n- Modules are ESM.\n- Keep the lock file.\n- Prices are cents.\n- Dates are UTC.\n",
  ],
  [
    "what a heading gives for every task stays",
    `## Quick reference (every task)\n\n${"- The board has the next step.\n".repeat(12)}`,
  ],
])("%s", (_, section) => {
  const spec = "describeCase(expectMoney);\n";
  const disk = onDisk({
    "CLAUDE.md": `# Shop\n\n${"- Keep it tidy.\n".repeat(195)}\n${section}`,
    "a.test.ts": spec,
    "b.test.ts": spec,
    "c.test.ts": spec,
    "a.ts": "",
  });
  expect(JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout).sections).toMatchObject([{ to: "stay" }]);
});
