/** Files that Claude changed through the shell, so that their rules did not load. */
import { expect, test } from "vitest";
import { writesOf } from "../../server/src/usage/shell-writes";
import { called, loaded, ran } from "../support/transcript";
import { BAN, project, SCOPED_BAN } from "./project";

const wrote = (line: string) => writesOf(line, "/repo").some(({ name }) => name === "a.ts");

test.each([
  "sed -i 's/a/b/' a.ts",
  "sed -Ei.bak -e 's/a/b/' b.ts a.ts",
  "perl -pi -e 's/a/b/' a.ts",
  "echo x >> a.ts",
  "make &> a.ts",
  "echo x | tee -a a.ts",
  "cp b.ts a.ts",
  "npm test && echo x > a.ts",
  "echo x > a.ts || true",
  "cat > a.ts <<'E'\nif (a) return 1;\nE\nnpm test",
])("%j writes the file", (line) => expect(wrote(line)).toBe(true));

test.each([
  "sed -n 's/a/b/p' a.ts",
  "sed -e's/i/b/' a.ts",
  "sed -i -f a.ts b.ts",
  "perl -Mstrict -e 1 a.ts",
  "echo '> a.ts'",
  "sort < a.ts 2>&1",
  "[[ b > a.ts ]]",
  "cp a.ts b.ts",
  "cp -n b.ts a.ts",
  "cp missing.ts a.ts; ls",
  "cd api | cat; echo x > a.ts",
  "test -f b || echo x > a.ts",
  "test -f b && echo x > a.ts; ls",
  "test -f b && echo x > a.ts &",
  "if test -f b; then ls; echo x > a.ts; fi",
  "grep -q a a.ts && echo x > a.ts && grep x a.ts",
  "f() { echo x > a.ts; }",
  "test -f b || exit 0; echo x > a.ts",
  "cd $DIR && echo x > a.ts",
  "ls | xargs sed -i s/a/b/ a.ts",
  "cat <<E\necho x > a.ts\nE",
])("%j does not prove that it was written", (line) => expect(wrote(line)).toBe(false));

const RULE = ".claude/rules/api.md";
const FILES = { "CLAUDE.md": "Be brief.\n", [RULE]: SCOPED_BAN, "api/CLAUDE.md": BAN, "api/a.ts": "", "b.ts": "" };
const SED = "cd api && sed -i s/a/b/ a.ts";

test("a write names the files that had not loaded by Claude's next call", () => {
  const p = project(FILES);
  const [rule, folder] = [loaded(p.at(RULE), BAN), loaded(p.at("api/CLAUDE.md"), BAN)];
  p.record([p.launch("CLAUDE.md"), rule, ran(SED), ran("cat a.ts"), folder]);
  p.record([p.launch("CLAUDE.md"), ran(SED), rule, folder]);
  expect(p.usage().shellEdits).toMatchObject([
    { file: "api/a.ts", means: "sed -i", missed: ["api/CLAUDE.md"], conversation: "0" },
  ]);
});

test("nothing is said of a call that was blocked or left running, a file without rules, or a scratch file", () => {
  const p = project(FILES);
  p.record([
    p.launch("CLAUDE.md"),
    called("Bash", { command: SED }, "reject"),
    called("Bash", { command: SED, run_in_background: true }),
    ran("echo x > b.ts; echo x > api/out.log"),
  ]);
  p.record([p.launch("CLAUDE.md"), '{"type":"atta', ran(SED)]);
  expect(p.usage().shellEdits).toEqual([]);
});

test("a rule that has been saved since may have had other globs", () => {
  const p = project(FILES);
  p.record([p.launch("CLAUDE.md"), ran(SED)]);
  p.write(RULE, SCOPED_BAN);
  expect(p.usage().shellEdits).toMatchObject([{ missed: ["api/CLAUDE.md"] }]);
});
