import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const FILES_A_PACKAGE = 500;

const writerIn = (root) => (file, text) => {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
};

function track(root) {
  execFileSync("git", ["-C", root, "init", "-q"]);
  execFileSync("git", ["-C", root, "add", "-A"]);
}

/** One line of a memory file. No two of them disagree or repeat each other. */
export const noteOf = (pack, index) => `- In p${pack}, keep queue q${index} below ${index * 10 + pack} items.\n`;

/** A git repository with a 40-line memory file for each package. Every tenth names a path that is gone. */
export function writeMonorepo(root, packages) {
  const write = writerIn(root);
  const notes = (pack, prefix) =>
    Array.from({ length: 40 }, (_, index) =>
      index < 3 ? `- Module ${index} of p${pack} is \`${prefix}src/m${index}/f1.ts\`.\n` : noteOf(pack, index),
    ).join("") + (pack % 10 === 0 ? `- The old entry point is \`${prefix}src/m0/gone${pack}.ts\`.\n` : "");

  write(
    "package.json",
    JSON.stringify({ name: "big", private: true, workspaces: ["packages/*"], scripts: { build: "tsc" } }),
  );
  write(".gitignore", "node_modules\n");
  write("docs/style.md", "# Style\n\n- Indent with 2 spaces.\n");
  write("CLAUDE.md", "# Big\n\n@docs/style.md\n\n- Build with `npm run build`.\n");
  for (let pack = 0; pack < packages; pack++) {
    const folder = `packages/p${pack}`;
    write(`${folder}/package.json`, JSON.stringify({ name: `p${pack}` }));
    for (let file = 0; file < FILES_A_PACKAGE; file++)
      write(`${folder}/src/m${file % 20}/f${Math.floor(file / 20)}.ts`, "");
    if (pack % 4) write(`${folder}/CLAUDE.md`, `# p${pack}\n\n${notes(pack, "")}`);
    else
      write(
        `.claude/rules/p${pack}.md`,
        `---\npaths:\n  - "${folder}/**/*.ts"\n---\n\n# p${pack}\n\n${notes(pack, `${folder}/`)}`,
      );
  }
  track(root);
}

export const sharingRule = (rule) =>
  `---\npaths:\n  - "**/*.ts"\n---\n\n- Validate each request body before it reaches the database.\n${noteOf(rule, 1)}`;

/** A git repository of 5,000 files, for all of which twenty rules load that share one line. */
export function writeSharingRules(root) {
  const write = writerIn(root);
  for (let file = 0; file < 5000; file++) write(`src/m${file % 50}/f${file}.ts`, "");
  for (let rule = 0; rule < 20; rule++) write(`.claude/rules/r${rule}.md`, sharingRule(rule));
  track(root);
}

/** A memory file of so many lines, as one list or in sections of ten lines. */
export function longFile(lines, shape) {
  const lineAt = (index) =>
    shape === "sections" && index % 10 < 3 ? ["\n", `## Part ${index}\n`, "\n"][index % 10] : noteOf(1, index);
  return `# p1\n${Array.from({ length: lines - 1 }, (_, index) => lineAt(index)).join("")}`;
}
