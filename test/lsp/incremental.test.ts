import fc from "fast-check";
import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { eventually, serverFor } from "./start-server";

const MARKDOWN = [
  "CLAUDE.md",
  "AGENTS.md",
  "CLAUDE.local.md",
  "web/CLAUDE.md",
  ".claude/rules/a.md",
  "docs/a.md",
  "docs/b.md",
  "~/.claude/CLAUDE.md",
];
const OTHERS = {
  "web/app.ts": [""],
  "api/main.go": [""],
  ".gitignore": ["api/\n", "docs\nCLAUDE.local.md\n"],
  "package.json": ['{ "scripts": { "lint": "x" } }', '{ "packageManager": "yarn@4.0.0" }'],
  ".rulelens.json": ['{ "budgets": { "fileLines": 2 } }', '{ "checks": { "dead-import": "off" } }', "{"],
  ".claude/settings.json": ['{ "claudeMdExcludes": ["**/docs/a.md"] }', "{,}"],
};
const LINES = [
  "@docs/a.md",
  "@b.md",
  "@../docs/b.md",
  "@AGENTS.md",
  "- Use pnpm.",
  "- Use npm.",
  "- Always write tests.",
  "- Never write tests.",
  "- See `web/app.ts`.",
  "- Run `npm run lint`.",
  "<!-- rulelens-ignore-file conflict -->",
  "```",
];

const markdown = fc
  .tuple(
    fc.constantFrom("", "", "---\npaths: web/**\n---\n", "---\npaths: api/**\n---\n"),
    fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 4 }),
  )
  .map(([frontmatter, lines]) => `${frontmatter}${lines.join("\n\n")}\n`);

const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      action: fc.constantFrom("write", "write", "type"),
      file: fc.constantFrom(...MARKDOWN),
      text: markdown,
    }),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      ...Object.entries(OTHERS).flatMap(([file, texts]) => texts.map((text) => ({ action: "write", file, text }))),
    ),
  },
  fc.record({
    action: fc.constant("delete"),
    file: fc.constantFrom(...MARKDOWN, ...Object.keys(OTHERS), "docs", "web", ".claude"),
  }),
  fc.record({ action: fc.constant("close"), file: fc.constantFrom(...MARKDOWN) }),
);

const findingsOf = (client) =>
  Object.fromEntries([...client.diagnostics].filter(([, diagnostics]) => diagnostics.length > 0));

test.each([1, 2, 3, 4])(
  "after any edits, creations and deletions, the findings are those of a cold start (seed %i)",
  async (seed) => {
    const disk = onDisk({ "CLAUDE.md": "@docs/a.md\n" });
    const running = await serverFor(disk);
    const open = new Map();

    async function take({ action, file, text }) {
      const path = disk.at(file);
      if (action === "write") {
        const event = disk.exists(file) ? "changed" : "created";
        disk.write(file, text);
        await running.report(event, path);
      } else if (action === "delete" && disk.exists(file)) {
        disk.remove(file);
        await running.report("deleted", path);
      } else if (action === "type") {
        if (!open.has(path)) await running.open(path, "");
        open.set(path, text);
        await running.type(path, text);
      } else if (action === "close" && open.delete(path)) await running.close(path);
    }

    let found = 0;
    for (const steps of fc.sample(fc.array(step, { minLength: 8, maxLength: 12 }), { seed, numRuns: 3 })) {
      for (const next of steps) await take(next);
      const cold = await serverFor(disk);
      for (const [path, text] of open) {
        await cold.open(path, "");
        await cold.settledAfter(() => cold.type(path, text));
      }
      await eventually(() => findingsOf(running)).toEqual(findingsOf(cold));
      found += Object.keys(findingsOf(cold)).length;
    }
    expect(found).toBeGreaterThan(0);
  },
);
