/** Moves, in the format of hook-cases.mjs. Each starts from the first heading of its file. */
const read = (file, answer) => ({ name: "Read", input: { file_path: `{ROOT}/repo/${file}` }, answer });
const skill = (answer) => ({ name: "Skill", input: { skill: "ship", args: "one two" }, answer });

const MOVED = /The moved rule/;
const NOT_MOVED = /^(?![^]*The moved rule)/;
const KEPT = "\n## Other\n\nThe kept rule.\n";

/** The text names a folder, and so gets that folder's glob by default. */
const toRule = (folder, strangers) => ({
  name: `a rule for ${folder}`,
  files: {
    "repo/CLAUDE.md": `## In \`${folder}/\`\n\nThe moved rule.\n${KEPT}`,
    ...Object.fromEntries([folder, ...strangers].map((name) => [`repo/${name}/a.ts`, "a\n"])),
  },
  refactors: [{ id: "move-to-rule", file: "repo/CLAUDE.md" }],
  told: [/The kept rule/],
  untold: [MOVED],
  calls: [...strangers.map((name) => read(`${name}/a.ts`, NOT_MOVED)), read(`${folder}/a.ts`, MOVED)],
});

const toSkill = (name, steps, calls) => ({
  name,
  files: { "repo/CLAUDE.md": `## Ship\n\n${steps}\n${KEPT}`, "repo/docs/a.md": "The imported rule.\n" },
  refactors: [{ id: "move-to-skill", file: "repo/CLAUDE.md", answers: { description: 'Ships --- "safely": yes' } }],
  told: [/- ship: Ships --- "safely": yes/],
  untold: [/Print/, /The imported rule/],
  calls,
});

export const MOVE_CASES = [
  {
    name: "a split into a skill and a page",
    files: {
      "repo/CLAUDE.md":
        `# Shop\n\n${"- Keep it tidy.\n".repeat(185)}\n## Architecture\n\n\`\`\`\n${"The moved rule\n".repeat(9)}\`\`\`\n\n` +
        "## Adding a Platform\n\n1. Create a folder.\n2. Add a manifest.\n3. Register it.\n4. Write a test.\n5. Run it.\n",
    },
    refactors: [{ id: "split-file", file: "repo/CLAUDE.md", answers: { moves: ["189", "203"] } }],
    told: [/- adding-a-platform: Use when adding a platform\./, /\[Architecture\]\(docs\/architecture\.md\)/],
    untold: [MOVED, /Add a manifest/],
    calls: [{ name: "Skill", input: { skill: "adding-a-platform" }, answer: /Add a manifest/ }],
  },
  toRule("src", ["web/src", "lib"]),
  toRule("app/[id]", ["app/i"]),
  toRule("a---b", ["a"]),
  {
    name: "a folder's CLAUDE.md beside an AGENTS.md",
    files: {
      "repo/AGENTS.md": `## Web\n\nThe moved rule.\n${KEPT}`,
      "repo/web/AGENTS.md": "The folder's rule.\n",
      "repo/web/a.ts": "a\n",
    },
    refactors: [{ id: "move-to-folder", file: "repo/AGENTS.md" }],
    told: [/The kept rule/],
    untold: [MOVED],
    calls: [read("web/a.ts", /The moved rule[^]*The folder's rule/)],
  },
  {
    name: "personal text beside an AGENTS.md",
    files: { "repo/AGENTS.md": `## Mine\n\nThe moved rule.\n${KEPT}` },
    refactors: [{ id: "make-personal", file: "repo/AGENTS.md" }],
    told: [MOVED, /The kept rule/],
  },
  toSkill("a skill", "1. Print `$1` and $ARGUMENTS.\n2. Never !`echo ran`.\n3. Follow @docs/a.md", [
    skill(/(?=[^]*Print `\$1` and \$ARGUMENTS\.\n2\. Never \\!`echo ran`)(?=[^]*The imported rule)/),
  ]),
  toSkill("a skill with text that cannot be escaped", "Print ${CLAUDE_SESSION_ID}.", [
    skill(/Read \[steps\.md\]/),
    read(".claude/skills/ship/steps.md", /Print \$\{CLAUDE_SESSION_ID\}/),
  ]),
];
