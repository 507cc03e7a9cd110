/** Which fixes run unasked. test/cli/recorded-renames.test.ts has those that take git. */
import { expect, test } from "vitest";
import { CHECKS } from "../../../server/src/checks";
import { analyse } from "../../support/fixture";

const SOURCES = { "src/a.ts": "", "app/[id]/page.ts": "" };
const rule = (yaml) => ({ ...SOURCES, ".claude/rules/a.md": `---\n${yaml}\n---\nValidate all input.\n` });

/** Of the fixes that edit. */
async function warrantsOf(files, options = {}) {
  const fixes = (await analyse(files, options)).diagnostics().flatMap((found) => found.fixes);
  return fixes.filter(({ edit }) => edit).map(({ warrant }) => warrant);
}

test.each([
  ['globs: "src/**/*.ts"', "declared-scope"],
  ['applyTo: "./src/**"', "declared-scope"],
  ['globs: "**/*.ts, **/*.tsx"', "declared-scope"],
  ['path: "src/**"', "declared-scope"],
  ['paths: "app/[id]/**"', "declared-scope"],
  ['paths: "/repo/src/**"', "declared-scope"],
  ["paths:\n  - **/*.ts", "respelling"],
  ['globs: "lib/**/*.ts"', undefined],
  ['globs: "**/*.vue"', undefined],
  ['path: "lib/**"', undefined],
  ['globs: "src/**, lib/**"', undefined],
  ['globs: "!src/**"', undefined],
  ['globs: "**/*.ts, !**/*.ts"', undefined],
  ['globs: "/Users/kim/other/src/**"', undefined],
  ['paths: "../src/**"', undefined],
  ['paths: "@(lib|pkg)/**"', undefined],
  ["paths:\n  - **/*.vue", undefined],
  ["description: a: b: [\npaths:\n  - *.vue", undefined],
])("the first fix for %j has the warrant %s", async (yaml, warrant) =>
  expect((await warrantsOf(rule(yaml))).slice(0, 1)).toEqual([warrant]),
);

test("without history, only these checks mend their own example unasked", async () => {
  const mending = [];
  for (const check of CHECKS) {
    const warrants = await warrantsOf(check.example.bad, { checks: [check], userFiles: true });
    if (warrants.some(Boolean)) mending.push(check.id);
  }
  expect(mending.sort()).toEqual(["ignored-import", "ineffective-setting", "misread-glob", "unignored-local-file"]);
});
