import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const LINES = [
  "# Shop", // 1
  "",
  "## Sync", // 3
  "",
  "Jobs wait in a queue.", // 5
  "",
  "- Never run two imports at once.", // 7
  "  - The lock is per account.",
  "- A job has three tries.", // 9
  "",
  "### Importers", // 11
  "",
  "```", // 13
  "csv",
  "ofx",
  "```", // 16
  "",
  "---",
  "",
  "## Views", // 20
  "",
  "- Use `renderMoney` for amounts.", // 22
  "",
  "## Tone", // 24
  "",
  "- Be brief.", // 26
];
const TEXT = `${LINES.join("\n")}\n`;
const lines = (first, last) => `${LINES.slice(first - 1, last).join("\n")}\n`;
const USE = "renderMoney(1);\n";

function project(files = {}) {
  const sources = ["web/a.ts", "mail/a.ts", "mail/b.ts", "mail/c.ts"].map((file) => [file, USE]);
  const disk = onDisk({ "CLAUDE.md": TEXT, ...Object.fromEntries(sources), ...files });
  const read = (file) => {
    const at = path.join(disk.root, file);
    return fs.existsSync(at) ? fs.readFileSync(at, "utf8") : undefined;
  };
  const applyPlan = (plan, operand = "CLAUDE.md") => {
    disk.write("plan.json", JSON.stringify(plan));
    return rulelens(disk, `split ${operand} --apply plan.json`);
  };
  const apply = (...rows) => applyPlan({ version: 1, sections: rows.map((row) => ({ file: "CLAUDE.md", ...row })) });
  const printed = () => JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
  return { disk, read, apply, applyPlan, printed };
}

describe("a plan that is written from nothing", () => {
  test("moves a range to a page, and keeps a rule behind with its heading and its own list", () => {
    const { apply, read } = project();
    const row = { line: 3, endLine: 19, to: "doc", keep: [7], name: "sync", pointer: "Read it before you import." };
    expect(apply(row).status).toBe(0);
    expect(read("CLAUDE.md")).toBe(
      `${lines(1, 4)}[Sync](docs/sync.md): Read it before you import.\n${lines(6, 8)}${lines(17, 26)}`,
    );
    expect(read("docs/sync.md")).toBe(
      `# Sync\n\nJobs wait in a queue.\n\n- A job has three tries.\n\n## Importers\n\n${lines(13, 16)}`,
    );
  });

  test("gives a page its folder and its heading, and writes a pointer that names the page as it is", () => {
    const { apply, read } = project();
    const pointer = "The formats are in [the guide](notes/formats.md).";
    apply({ line: 11, endLine: 16, to: "doc", dir: "notes", name: "formats", heading: "File formats", pointer });
    expect(read("notes/formats.md")).toBe(`# File formats\n\n## Importers\n\n${lines(13, 16)}`);
    expect(read("CLAUDE.md")).toBe(`${lines(1, 12)}${pointer}\n${lines(17, 26)}`);
  });

  test("titles a page of several sections after its name, and lists them in a pointer of its own", () => {
    const { apply, read } = project();
    apply({ line: 20, endLine: 26, to: "doc", name: "house-style" });
    expect(read("docs/house-style.md")).toBe(`# House style\n\n${lines(20, 26)}`);
    expect(read("CLAUDE.md")).toContain("## Views\n\n[House style](docs/house-style.md) (Views, Tone)\n");
  });

  test("sends text to a folder's CLAUDE.md, to a skill and to nowhere", () => {
    const { apply, read } = project({ "web/CLAUDE.md": "# Web\n\nBe quick.\n" });
    apply(
      { line: 3, endLine: 18, to: "skill", name: "sync", description: "Use when importing." },
      { line: 20, endLine: 22, to: "nested", dir: "web" },
      { line: 24, endLine: 26, to: "delete" },
    );
    expect(read("CLAUDE.md")).toBe("# Shop\n");
    expect(read("web/CLAUDE.md")).toBe(`# Web\n\nBe quick.\n\n${lines(20, 22)}`);
    expect(read(".claude/skills/sync/SKILL.md")).toMatch(/description: "Use when importing\."[^]*three tries/);
  });

  test("leaves other agents a link to a folder's file", () => {
    const { disk, applyPlan, read } = project({ "AGENTS.md": TEXT });
    disk.write("CLAUDE.md", "@AGENTS.md\n");
    applyPlan({ version: 1, sections: [{ line: 20, endLine: 22, to: "nested", dir: "web" }] }, "AGENTS.md");
    expect(read("AGENTS.md")).toContain("## Views\n\n[Views](web/CLAUDE.md): Read it before you edit `web/`.\n");
  });

  test("leaves other agents a link to a skill", () => {
    const { applyPlan, read } = project({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": TEXT });
    const row = { line: 11, endLine: 16, to: "skill", description: "Use when importing." };
    applyPlan({ version: 1, sections: [row] }, "AGENTS.md");
    expect(read("AGENTS.md")).toContain("[Importers](.claude/skills/importers/SKILL.md): Use when importing.\n");
  });

  test("leaves each row's pointer in its own section, also under a lead-in or above all headings", () => {
    const { apply, read } = project({
      "CLAUDE.md": "Intro.\n\n## A\n\nIt has two parts:\n\n### Parts\n\nOne.\n\n### More\n\nTwo.\n",
    });
    const page = { to: "doc", name: "parts", heading: "Parts" };
    apply({ ...page, line: 1, endLine: 1, pointer: "First." }, { ...page, line: 7, endLine: 13, pointer: "Second." });
    expect(read("CLAUDE.md")).toBe(
      "[Parts](docs/parts.md): First.\n\n## A\n\nIt has two parts:\n\n[Parts](docs/parts.md): Second.\n",
    );
  });

  test("puts no pointer into the middle of a list", () => {
    const { apply, read } = project({ "CLAUDE.md": "## Tone\n\n- One.\n- Two.\n- Three.\n\nLast.\n" });
    apply({ line: 4, endLine: 4, to: "delete", pointer: "The README has more." });
    expect(read("CLAUDE.md")).toBe("## Tone\n\n- One.\n- Three.\n\nThe README has more.\n\nLast.\n");
  });

  test("deletes nothing outside a range, and says what it deletes", () => {
    const { apply, read } = project({ "CLAUDE.md": "## Data\n\nBilling shares these tables:\n\n- carts\n- orders\n" });
    expect(apply({ line: 5, endLine: 6, to: "delete" }).stdout).toMatch(/^CLAUDE\.md:5-6 is deleted: .*carts/m);
    expect(read("CLAUDE.md")).toBe("## Data\n\nBilling shares these tables:\n");
  });

  test("deletes an item of an inner list", () => {
    const { apply, read } = project();
    expect(apply({ line: 8, endLine: 8, to: "delete" }).status).toBe(0);
    expect(read("CLAUDE.md")).toBe(lines(1, 7) + lines(9, 26));
  });

  test("keeps a lead-in with its list, whichever row has that", () => {
    const { apply, read } = project({ "CLAUDE.md": "Old.\n\nRun these:\n\n- lint\n- test\n\nLast.\n" });
    apply({ line: 1, endLine: 3, to: "delete", keep: [3] }, { line: 5, endLine: 8, to: "doc", name: "last" });
    expect(read("CLAUDE.md")).toContain("Run these:\n\n- lint\n- test\n");
    expect(read("docs/last.md")).toBe("Last.\n");
  });

  test.each([
    ["../elsewhere", "is outside the project"],
    [".git", "belongs to a tool"],
    [".claude/commands", "belongs to a tool"],
    ["a:b", "Windows does not allow"],
  ])("puts no page into %s", (dir, reason) => {
    const { apply } = project();
    const refusal = { status: 1, stderr: expect.stringContaining(reason) };
    expect(apply({ line: 24, endLine: 26, to: "doc", dir })).toMatchObject(refusal);
  });

  test("makes one page of names that differ only in letter case, however its folder is given", () => {
    const { apply, read } = project();
    apply(
      { line: 20, endLine: 22, to: "doc", name: "style" },
      { line: 24, endLine: 26, to: "doc", name: "Style", dir: "docs" },
    );
    expect(read("docs/style.md")).toBe(`# Style\n\n${lines(20, 26)}`);
  });

  test("says that a deleted import stops loading", () => {
    const { apply } = project({ "CLAUDE.md": `${TEXT}- See @tone.md\n`, "tone.md": "Smile.\n" });
    expect(apply({ line: 27, endLine: 27, to: "delete" }).stdout).toContain(
      "imports `tone.md`, which will stop loading",
    );
  });

  test("moves no part of a block, and no generated text", () => {
    const generated = "\n<!-- BEGIN generated by scaffold -->\n\n- Use tabs.\n\n<!-- END generated by scaffold -->\n";
    const { apply, read } = project({ "CLAUDE.md": TEXT + generated });
    const { stdout } = apply(
      { line: 9, endLine: 14, to: "doc", name: "sync" },
      { line: 30, endLine: 30, to: "delete" },
    );
    expect(stdout).toContain("The block of lines 13–16 stays, since the range covers only part of it.");
    expect(stdout).toContain("(line 30) stays. A tool generates it");
    expect(read("CLAUDE.md")).toContain(`${lines(11, 26)}${generated}`);
    expect(read("docs/sync.md")).toBe("# Sync\n\n- A job has three tries.\n");
  });

  test("points the links of any page to the heading's new file", () => {
    const { apply, read } = project({ "guides/start.md": "See [sync](../CLAUDE.md#importers).\n" });
    apply({ line: 3, endLine: 18, to: "doc", name: "sync" });
    expect(read("guides/start.md")).toBe("See [sync](../docs/sync.md#importers).\n");
  });

  test("leaves a pointer in place of deleted text, and within the tags that held that", () => {
    const text = (body) => `<rules>\n\n## Setup\n\n${body}\n\n</rules>\n\n## Tone\n\nBe brief.\n`;
    const { apply, read } = project({ "CLAUDE.md": text("Install it.") });
    apply({ line: 5, endLine: 5, to: "delete", pointer: "@README.md has the steps." });
    expect(read("CLAUDE.md")).toBe(text("\\@README.md has the steps."));
  });

  test.each([
    [{ "docs/.vitepress/config.js": "" }, "agent-docs"],
    [{ "mkdocs.yml": "" }, "agent-docs"],
    [{ "doc/design.md": "" }, "doc"],
    [{ "docs/a.md": "", ".claude/docs/a.md": "" }, ".claude/docs"],
  ])("with %j a page goes to %s", (files, folder) => {
    const { apply, read } = project(files);
    apply({ line: 24, endLine: 26, to: "doc" });
    expect(read(`${folder}/tone.md`)).toBe("# Tone\n\n- Be brief.\n");
  });

  test("reports before it writes: rules that leave, uses outside a scope, and references that dangle", () => {
    const { apply } = project({ "CLAUDE.md": TEXT.replace("- Be brief.", "- Follow the rules above.") });
    const { stdout } = apply(
      { line: 3, endLine: 18, to: "doc", name: "sync", pointer: "Before you import." },
      { line: 20, endLine: 22, to: "rule", paths: ["web/**"] },
    );
    const [report] = stdout.split(/^Created /m);
    expect(report).toMatch(/at launch, and \w+ now in docs\/sync\.md.*Never run two imports at once/);
    expect(report).toContain("“renderMoney” in 3 of its 4 files");
    expect(report).toMatch(/refers to text above it.*Follow the rules above/);
  });

  test.each([
    [[{ line: 3, to: "doc" }], '"endLine" of row 1 (from line 3) must be a line from 3 on. CLAUDE.md has 26 lines.'],
    [[{ line: 3, endLine: 99, to: "doc" }], '"endLine" of row 1'],
    [[{ line: "3", endLine: 9, to: "doc" }], '"line" of row 1 must be a line'],
    [[{ line: 3, endLine: 9, to: "rule" }], 'needs "paths"'],
    [[{ line: 3, endLine: 9, to: "nested" }], 'needs "dir"'],
    [[{ line: 3, endLine: 9, to: "doc", keep: ["7"] }], '"keep" of row 1 (from line 3) must be a list of line numbers'],
    [[{ file: "web/a.ts", line: 1, endLine: 1, to: "doc" }], "must be a memory file"],
    [[{ line: 3, endLine: 9, to: "delete", keeps: [7] }], 'has "keeps". Write "keep".'],
    [[{ id: "4", to: "doc" }], 'no row has the id "4"'],
    [
      [
        { line: 3, endLine: 9, to: "doc" },
        { line: 9, endLine: 16, to: "delete" },
      ],
      "row 2 (from line 9) is moved twice",
    ],
  ])("%j is refused, and nothing is written", (rows, reason) => {
    const { apply, read } = project();
    expect(apply(...rows)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
    expect(read("CLAUDE.md")).toBe(TEXT);
  });
});

describe("a printed plan", () => {
  test("has the facts of each row", () => {
    const { printed } = project({
      "CLAUDE.md": TEXT.replace("for amounts.", "in `web/`. See @gone.md"),
      "README.md": "# Shop\n\nSee [views](CLAUDE.md#views).\n",
      ".gitignore": ".claude/\n",
    });
    expect(printed().sections.find(({ title }) => title === "Views")).toMatchObject({
      line: 20,
      endLine: 22,
      text: "## Views\n\n- Use `renderMoney` in `web/`. See @gone.md",
      tokens: expect.any(Number),
      uses: [{ name: "renderMoney", count: 4, folders: { mail: 3, web: 1 } }],
      orders: [22],
      findings: [{ check: "dead-import", line: 22 }],
      linksIn: [{ file: "README.md", line: 3, anchor: "views" }],
      generated: false,
      ignored: ["rule", "skill"],
      places: ["nested", "doc", "delete"],
      page: "docs/views.md",
    });
  });

  test("has the files that each proposed glob matches, and the tool that generates a row", () => {
    const text = "# Shop\n\n## Mail\n\nBe polite in `mail/`.\n";
    expect(project({ "CLAUDE.md": text }).printed().sections).toMatchObject([
      { couldGoTo: "rule", matches: [{ glob: "mail/**", count: 3, files: ["mail/a.ts", "mail/b.ts", "mail/c.ts"] }] },
    ]);
    const generated = `<!-- Generated by scaffold from rules.yml. Do not edit. -->\n\n${text}`;
    expect(project({ "CLAUDE.md": generated }).printed().sections).toMatchObject([
      { to: "stay", places: [], generated: { tool: "scaffold", source: "rules.yml" } },
    ]);
  });

  test("names the tags around a row, which may be a tool's", () => {
    const text = "# Shop\n\n<scaffold-rules>\n\n## Tone\n\nBe brief.\n\n</scaffold-rules>\n";
    expect(project({ "CLAUDE.md": text }).printed().sections).toMatchObject([{ within: ["<scaffold-rules>"] }]);
  });

  test("takes a row whose range has been edited by its lines", () => {
    const { printed, applyPlan, read } = project();
    const plan = printed();
    Object.assign(plan.sections[0], { line: 11, to: "doc", name: "importers" });
    expect(applyPlan(plan).status).toBe(0);
    expect(read("CLAUDE.md")).toContain(lines(3, 9));
    expect(read("docs/importers.md")).toBe(`# Importers\n\n${lines(13, 16)}`);
  });

  test("refuses a range once the file has another length", () => {
    const { disk, printed, applyPlan } = project();
    const plan = printed();
    plan.sections.push({ line: 26, endLine: 26, to: "delete" });
    disk.write("CLAUDE.md", TEXT.replace("- Be brief.", "- Be kind.\n- Be brief."));
    expect(applyPlan(plan)).toMatchObject({ status: 2, stderr: expect.stringContaining("has changed since") });
  });
});
