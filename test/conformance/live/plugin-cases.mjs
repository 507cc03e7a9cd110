/** The plugin, in the format of hook-cases.mjs. `npm run package` must have built it. `shell` and the commands of `claude` in `before` run first, and `reason` is why Claude is sent back. */
import { fileURLToPath } from "node:url";

const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
const SILENT = /^(?![^]*Rulelens:)/;
const INSTALL = [
  ["plugin", "marketplace", "add", CHECKOUT],
  ["plugin", "install", "rulelens@rulelens"],
];
const MOVE = "git mv src/rates.ts src/fees.ts";
const COMMIT = "git -c user.name=Test -c user.email=test@example.com commit -qam Change";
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
    before: [["plugin", "validate", CHECKOUT], ["plugin", "validate", `${CHECKOUT}plugin`], ...INSTALL],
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
        /Rulelens: this edit has caused 1 problem[^]*dead-glob(?![^]*dead-import)/,
      ),
      { name: "Skill", input: { skill: "rulelens:review" }, answer: /node "\/[^"]*\/dist\/cli\.js" review/ },
    ],
  },
  ...[
    ["a move", MOVE, 1],
    ["a move that is committed", `${MOVE} && ${COMMIT}`, 1],
    ["an innocent turn", `echo more >> src/cart.ts && ${COMMIT}`, 0],
  ].map(([what, command, stops]) => ({
    name: `the plugin after ${what}`,
    files: {
      "repo/CLAUDE.md": "See @docs/gone.md\n\nRates are in `src/rates.ts`.\n",
      "repo/src/rates.ts": "export const perKilo = 3;\n",
      "repo/src/cart.ts": "",
    },
    shell: `git add -A && ${COMMIT}`,
    before: INSTALL,
    refactors: [],
    calls: [{ name: "Bash", input: { command }, answer: SILENT }],
    stops,
    reason:
      stops > 0 ? /Rulelens: .* 1 problem.*\n- You moved `src\/rates\.ts`, which CLAUDE\.md:3 names/ : /Rulelens:/,
  })),
];
