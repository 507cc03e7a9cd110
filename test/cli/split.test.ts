import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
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
  expect(apply("{")).toMatchObject({ status: 2, stderr: expect.stringContaining("not a plan, as on line 1") });
  expect(apply(JSON.stringify(plan).replace('"to":"doc"', '"to":"moon"')).stderr).toContain(
    "must be rule, nested, skill, doc, delete or stay",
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
  const { stdout } = rulelens(disk, [
    "move",
    "CLAUDE.md:3",
    "--to",
    "hook",
    "--command",
    "make wipe",
    "--as",
    "ban",
    "--diff",
  ]);
  expect(stdout).toMatch(/^diff --git a\/\.claude\/settings\.json[^]*"command": "make wipe"/);
  expect(rulelens(disk, ["move", "CLAUDE.md:179", "--to", "doc", "--description", "When lost."]).status).toBe(0);
  expect(read("CLAUDE.md")).toContain("(docs/architecture.md): When lost.");
});

test("a plan that is applied unedited does what the default does", () => {
  const disk = onDisk({ "CLAUDE.md": `${TEXT}\n## Web\n\nIt is in \`web/\`.\n\n${TREE}`, "web/a.ts": "" });
  for (const operand of ["CLAUDE.md", "--launch"]) {
    disk.write("plan.json", rulelens(disk, `split ${operand} --plan`).stdout);
    const { stdout } = rulelens(disk, `split ${operand} --diff`);
    expect(stdout).toContain("docs/web.md");
    expect(rulelens(disk, `split ${operand} --apply plan.json --diff`).stdout).toBe(stdout);
  }
});

test("a row cannot go to two places", () => {
  const { plan, apply } = planned();
  plan.sections.push({ ...plan.sections[0], to: "skill" });
  expect(apply()).toMatchObject({ status: 2, stderr: expect.stringContaining("moved twice") });
});

test("a row for a section's own text is refused once a paragraph is put into it", () => {
  const text = `# Shop\n\n## Notes\n\nFirst.\n\nSecond.\n\nThird.\n\n### Layout\n\n${TREE}`;
  const disk = onDisk({ "CLAUDE.md": text });
  const plan = JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
  disk.write("plan.json", JSON.stringify({ ...plan, sections: [{ ...plan.sections[0], to: "doc" }] }));
  expect(rulelens(disk, "split CLAUDE.md --apply plan.json --diff").stdout).toContain("-Second.");
  disk.write("CLAUDE.md", text.replace("Third.", "Never do that on production.\n\nThird."));
  const stderr = expect.stringContaining('"Notes" has changed');
  expect(rulelens(disk, "split CLAUDE.md --apply plan.json")).toMatchObject({ status: 2, stderr });
});

describe("a plan that version 0.1.0 printed", () => {
  const { files, plans } = JSON.parse(fs.readFileSync("test/support/released-plans.json", "utf8"));
  function applying(operand, changed = {}) {
    const disk = onDisk({ ...files, ...changed, "plan.json": JSON.stringify(plans[operand]) });
    return { disk, ...rulelens(disk, `split ${operand} --apply plan.json`) };
  }

  test.each(Object.keys(plans))("for %s moves the same text", (operand) => {
    const { disk, status } = applying(operand);
    expect(status).toBe(0);
    expect(
      disk
        .read("CLAUDE.md")
        .split("## Further reading")[0]
        .match(/^(?:- )?[\w ]+\.$/gm),
    ).toEqual(["NEVER echo a token.", "- Never skip a layer.", "- Never cache a price."]);
    expect(disk.read("CLAUDE.md")).not.toMatch(/```|Bump/);
    expect(disk.read(".claude/rules/backend.md")).toMatch(/"backend\/\*\*"[^]*Log once/);
    expect(disk.read(".claude/skills/release-process/SKILL.md")).toContain("Bump");
  });

  test("scopes a rule and links an import", () => {
    const { disk } = applying("--launch");
    expect(disk.read(".claude/rules/python.md")).toMatch(/^---\npaths:/);
    expect(disk.read("CLAUDE.md")).toContain("](docs/api.md)");
  });

  test.each([
    ["holds items", "holds goods"],
    ["- The shelf", "- That is not so for refunds.\n- The shelf"],
  ])("is refused once a part of a section has changed: %s", (text, replacement) => {
    const changed = { "CLAUDE.md": files["CLAUDE.md"].replace(text, replacement) };
    expect(applying("CLAUDE.md", changed)).toMatchObject({ status: 2, stderr: expect.stringContaining("has changed") });
  });
});
