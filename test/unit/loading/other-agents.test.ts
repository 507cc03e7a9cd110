/** What the recordings of the other agents do not show. */
import { expect, test } from "vitest";
import { entriesOf } from "../../../server/src/loading/context";
import { otherAgentOf } from "../../../server/src/loading/other-agents";
import { agentContextOf } from "../../../server/src/loading/other-agents/context";
import { at, parseFixture, ROOT, workspaceOf } from "../../support/fixture";

function entriesFor(id, files, { cwd = ".", read = [], confinedTo } = {}) {
  const workspace = workspaceOf(parseFixture(files).tree);
  return entriesOf(agentContextOf(otherAgentOf(id), workspace, { launchDir: at(cwd), confinedTo }, read.map(at)));
}

const CONFIG = ".codex/config.toml";
const SETTINGS = ".gemini/settings.json";
const naming = (fileName) => JSON.stringify({ context: { fileName } });
const rule = (pattern) => `---\napplyTo: ${pattern}\n---\nRule.\n`;
const RULE = ".github/instructions/a.instructions.md";

test.each([
  ["an empty override hides its AGENTS.md", "codex", { "AGENTS.override.md": "", "AGENTS.md": "A" }, {}, []],
  [
    "the user's empty override does not",
    "codex",
    { "~/.codex/AGENTS.override.md": "\n", "~/.codex/AGENTS.md": "A" },
    {},
    ["~/.codex/AGENTS.md"],
  ],
  ["a lower-case name is not read", "codex", { "agents.md": "A" }, {}, []],
  [
    "the nearest settings decide",
    "codex",
    {
      [`~/${CONFIG}`]: "project_doc_max_bytes = 1",
      [CONFIG]: "project_doc_max_bytes = 2",
      [`a/${CONFIG}`]: "project_doc_max_bytes = 4",
      "AGENTS.md": "AAA",
      "a/AGENTS.md": "B",
    },
    { cwd: "a" },
    ["AGENTS.md", "a/AGENTS.md"],
  ],
  ["broken settings count as none", "codex", { [CONFIG]: "= [", "AGENTS.md": "A" }, {}, ["AGENTS.md"]],
  [
    "the user's files and settings can be left out",
    "codex",
    { [`~/${CONFIG}`]: "project_doc_max_bytes = 0", "~/.codex/AGENTS.md": "U", "AGENTS.md": "A" },
    { confinedTo: ROOT },
    ["AGENTS.md"],
  ],
  [
    "an import reaches up from the launch folder, and a cycle ends",
    "copilot",
    { "a/AGENTS.md": "@../b.md", "b.md": "@a/AGENTS.md, or write to me@c.md", "c.md": "C" },
    { cwd: "a" },
    ["a/AGENTS.md", "b.md"],
  ],
  [
    "a nested .claude/CLAUDE.md loads on demand, with its import",
    "copilot",
    { "a/.claude/CLAUDE.md": "@b.md", "a/.claude/b.md": "B" },
    { read: ["a/x.ts"] },
    ["a/.claude/CLAUDE.md", "a/.claude/b.md"],
  ],
  ["a rule loads once", "copilot", { [RULE]: rule("[a/**, b/**]") }, { read: ["b/x.ts", "a/x.ts"] }, [RULE]],
  ["an unquoted pattern is read", "copilot", { [RULE]: rule("**/*.py") }, { read: ["x.ts"] }, []],
  ["a file outside the repository adds nothing", "copilot", { [RULE]: rule('"*.ts"') }, { read: ["/x.ts"] }, []],
  [
    "a list of names is read, and a symlink once",
    "gemini",
    { [SETTINGS]: naming(["A.md", "B.md"]), "A.md": "A", "B.md": "B", "GEMINI.md": { link: "A.md" } },
    {},
    ["A.md", "B.md"],
  ],
  [
    "the launch folder's own settings count, with comments",
    "gemini",
    { [`a/${SETTINGS}`]: `// Ours.\n${naming("AGENTS.md")}`, "AGENTS.md": "A" },
    { cwd: "a" },
    ["AGENTS.md"],
  ],
  [
    "CRLF ends an import",
    "gemini",
    { "GEMINI.md": "\ufeff@a.md\r\n\r\n```\r\n@b.md\r\n```\r\n", "a.md": "A", "b.md": "B" },
    {},
    ["GEMINI.md", "a.md"],
  ],
])("%s (%s)", (_, id, files, options, expected) =>
  expect(entriesFor(id, files, options).map(({ path }) => path)).toEqual(expected.map(at)),
);

test.each([
  ["ééé", "éé"],
  ["a\r\nbcd", "a\r\nbc"],
  ["\ufeffabcd", "ab"],
  ["abcde\n\n", "abcde"],
])("Codex counts the bytes of %j", (text, sent) => {
  const [entry] = entriesFor("codex", { [CONFIG]: "project_doc_max_bytes = 5", "AGENTS.md": text });
  expect([entry.sent.text, entry.sent.cutAt !== undefined]).toEqual([sent, sent !== text.trim()]);
});
