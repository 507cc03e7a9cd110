// Writes docs/checks.md and the schema of .rulelens.json from the checks' own files.
import { build } from "esbuild";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import prettier from "prettier";
import { bundling } from "./build.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The text that each generated file should have, by its path from the root. */
export async function generatedFiles() {
  const source = await loadSource();
  const texts = {
    "docs/checks.md": checksPage(source),
    "schemas/rulelens.schema.json": JSON.stringify(schemaOf(source)),
  };
  for (const [file, text] of Object.entries(texts)) {
    const filepath = path.join(ROOT, file);
    // The examples are wrong on purpose, and must stay as they are written.
    const options = { ...(await prettier.resolveConfig(filepath)), filepath };
    texts[file] = await prettier.format(
      text.replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, "<!-- prettier-ignore -->\n$&"),
      options,
    );
  }
  return texts;
}

async function loadSource() {
  const contents = ["checks", "checks/manual", "config/config"].map((file) => `export * from "./${file}";`).join("\n");
  const stdin = { contents, resolveDir: path.join(ROOT, "server/src") };
  const { outputFiles } = await build({ ...bundling, absWorkingDir: ROOT, stdin, write: false });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

function checksPage({ CHECKS, manualOf }) {
  const rows = CHECKS.map(
    ({ id, severity, summary }) => `| [\`${id}\`](#${id}) | ${severity} | ${summary.replaceAll("|", "\\|")} |`,
  );
  const related = CHECKS.filter(({ readsRelated }) => readsRelated).map(({ id }) => `\`${id}\``);
  return `<!-- Generated from server/src/checks/ by \`npm run generate\`. -->

# Checks

Errors and warnings have proof: from how Claude Code loads, from git, or from a manifest. Info and hints are likely faults and advice. \`rulelens explain CHECK\` prints a
section of this page, and [Configuration](configuration.md) shows how to change a severity or silence a finding.

\`rulelens check --fix\` applies only safe fixes: those that respell what the author plainly meant. The editor offers all of them.
A Markdown file that is only imported, such as a README, gets the errors, the warnings, \`duplicate\` and stale references, but no other advice.
A third party's text or a backup, as under \`vendor/\`, gets only errors and \`hidden-characters\`, unless it loads at launch.
In the examples, "Not reported" shows only the files that differ.

| Check | Severity | Finds |
|---|---|---|
${rows.join("\n")}

## Beyond the memory files

These checks also read the files below: ${related.join(", ")}. They give no error there, whatever the configuration says.

| File | Left alone |
|---|---|
| A skill in \`.claude/skills/\`, with the pages in its folder that it names; a command; a subagent | A third party's: one that \`skills-lock.json\` or \`prpm.lock\` lists, that has a licence file, or whose frontmatter gives a licence or an origin. One that git ignores |
| A Markdown page that a memory file links to, or names in backticks | Pages a second hop away. Records of the past, by their names: change logs, decisions, plans, migration guides, and dated or numbered pages. A journal, with dates on three lines or more. A record still gets \`secret\`, and its links follow a rename |
| \`.cursor/rules/\`, \`.cursorrules\`, \`.github/copilot-instructions.md\`, \`.github/instructions/\`, \`GEMINI.md\` and \`AGENTS.override.md\` | |

A skill or a page is often copied from another project. So a reference there is a warning only if it is a dead link (but for a long one into folders that never were), is wrong in letter case, or history
shows it going. Even then, a bare file name, the mere end of a path, a local variable's name, and a skill that is only listed are info. Without history, a missing task or test, a version, an installation
with another package manager and a file's path with its folder are info. Code samples, settings, the project's own version and names outside backticks are not judged.

${CHECKS.map(manualOf).join("\n\n")}
`;
}

function schemaOf({ CHECKS, CONFIG_VERSION, DEFAULT_CONFIG, LEVELS }) {
  const object = (properties, more) => ({ type: "object", additionalProperties: false, properties, ...more });
  const strings = (description, more) => ({
    description,
    type: "array",
    items: { type: "string", minLength: 1 },
    ...more,
  });
  const budget = (key, description) => ({
    description,
    type: "integer",
    minimum: 1,
    default: DEFAULT_CONFIG.budgets[key],
  });
  const levels = CHECKS.map(({ id, severity, summary }) => [
    id,
    { description: summary, enum: LEVELS, default: severity },
  ]);
  const checks = { $ref: "#/definitions/checks" };
  const override = object(
    { files: strings("Globs from the project root. One that names a folder covers all below it."), checks },
    { required: ["files", "checks"] },
  );
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Rulelens configuration",
    allowComments: true,
    ...object({
      $schema: { type: "string" },
      version: { description: "The version of this file's format.", const: CONFIG_VERSION },
      checks,
      overrides: { description: "Other severities for some files. A later one wins.", type: "array", items: override },
      ignore: strings("Globs of files that get no findings, from the project root."),
      budgets: object({
        fileLines: budget("fileLines", "The lines that one file may send (line-budget)."),
        launchLines: budget("launchLines", "The lines that the project may send at launch (context-budget)."),
        launchTokens: budget(
          "launchTokens",
          "The estimated tokens that the project may send at launch (context-budget).",
        ),
      }),
      launchDirs: strings("The folders in which people start Claude Code, from the project root.", {
        minItems: 1,
        default: DEFAULT_CONFIG.launchDirs,
      }),
    }),
    definitions: { checks: object(Object.fromEntries(levels), { description: "Each check's severity, or off." }) },
  };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const [file, text] of Object.entries(await generatedFiles())) {
    fs.mkdirSync(path.dirname(path.join(ROOT, file)), { recursive: true });
    fs.writeFileSync(path.join(ROOT, file), text);
  }
}
