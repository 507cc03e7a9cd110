/** The plugin, in the format of hook-cases.mjs. `npm run package` must have built it. `before` are commands of `claude` to run first. */
import { fileURLToPath } from "node:url";

const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
const SILENT = /^(?![^]*Rulelens:)/;
const at = (file) => `{ROOT}/repo/${file}`;
const read = (file) => ({ name: "Read", input: { file_path: at(file) }, answer: SILENT });
const edit = (file, old_string, new_string, answer) => ({
  name: "Edit",
  input: { file_path: at(file), old_string, new_string },
  answer,
});

export const PLUGIN_CASES = [
  {
    name: "the plugin",
    files: {
      "repo/CLAUDE.md": "Be brief.\n\nSee @docs/gone.md\n",
      // Claude Code refuses a write under .claude/ in print mode, so the rule is a link to a file that it may edit.
      "repo/rules/api.md": '---\npaths: ["api/**"]\n---\nVersion each route.\n',
      "repo/api/a.ts": "a\n",
    },
    symlinks: { "repo/.claude/rules/api.md": "../../rules/api.md" },
    before: [
      ["plugin", "validate", CHECKOUT],
      ["plugin", "validate", `${CHECKOUT}plugin`],
      ["plugin", "marketplace", "add", CHECKOUT],
      ["plugin", "install", "rulelens@rulelens"],
    ],
    refactors: [],
    told: [/- rulelens:tidy: Use when/, /- rulelens:review: Use when/],
    calls: [
      ...["CLAUDE.md", "api/a.ts", "rules/api.md"].map(read),
      edit("CLAUDE.md", "Be brief.", "Be brief.\n\nBe kind.", SILENT),
      edit("api/a.ts", "a", "b", SILENT),
      edit(
        "rules/api.md",
        "api/**",
        "apis/**",
        /Rulelens: this edit has brought 1 problem[^]*dead-glob(?![^]*dead-import)/,
      ),
      { name: "Skill", input: { skill: "rulelens:review" }, answer: /node "\/[^"]*\/dist\/cli\.js" review/ },
    ],
  },
];
