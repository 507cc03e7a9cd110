import { expect } from "vitest";
import { LineIndex } from "../../server/src/base/line-index";
import { pathAfter } from "../../server/src/edits/plan";
import { filesUnder } from "../../server/src/workspace/files-under";
import { analyse, applied, parseFixture, textIn } from "./fixture";

/** The ways in which people save one and the same file. */
const SAVED_AS = {
  "as written": (text) => text,
  "with CRLF and a BOM": (text) => `\ufeff${text.replace(/\r?\n/g, "\r\n")}`,
  "without a final newline": (text) => text.replace(/\n$/, ""),
};

/** Assertions about some checks. Every fixture is also tried as people save it, and every fix that it offers is applied. */
export function harnessFor(...checks) {
  const own = (analysis) => analysis.diagnostics().filter(({ check }) => checks.some(({ id }) => id === check));
  const open = (fixture, options) => analyse(fixture, { checks, ...options });

  async function expectFindings(fixture, options = {}) {
    const { tree, marks } = parseFixture(fixture);
    for (const [how, save] of Object.entries(SAVED_AS)) {
      const saved = Object.entries(tree).map(([path, file]) => [
        path,
        typeof file === "string" && /\.(md|json)$/.test(path) ? save(file) : file,
      ]);
      const analysis = await open(Object.fromEntries(saved), options);
      const found = analysis.diagnostics().map((diagnostic) => markOf(analysis, diagnostic));
      expect(found.map(describe).sort(), how).toEqual(marks.map(describe).sort());
      expectFixesToWork(analysis);
    }
  }

  /** `planFix` itself refuses a fix that brings a new error. */
  function expectFixesToWork(analysis) {
    const diagnostics = own(analysis);
    for (const fix of diagnostics.flatMap(({ fixes }) => fixes).filter((candidate) => candidate.edit)) {
      const after = applied(analysis, analysis.planFix(fix));
      expect(own(after).length, `"${fix.title}" mends a finding`).toBeLessThan(diagnostics.length);
    }
    const fixed = applied(
      analysis,
      analysis.planSafeFixes(() => true),
    );
    expect(fixed.planSafeFixes(() => true).changes, "safe fixes converge").toEqual([]);
  }

  /** Applies the first fix whose title matches, and compares all the files that it changes. Gives the new analysis. */
  async function expectFix(fixture, title, expected, options = {}) {
    const analysis = await open(fixture, options);
    const fixes = own(analysis).flatMap((diagnostic) => diagnostic.fixes);
    const fix = fixes.find((candidate) =>
      title instanceof RegExp ? title.test(candidate.title) : candidate.title.includes(title),
    );
    expect(fix, `"${title}" among ${JSON.stringify(fixes.map((candidate) => candidate.title))}`).toBeDefined();
    const plan = analysis.planFix(fix);
    expectOutcome(analysis, plan, expected);
    return applied(analysis, plan);
  }

  const findings = async (fixture, options = {}) => own(await open(fixture, options));

  return { expectFindings, expectFix, findings };
}

/** The fixture gives every file that the plan writes. Files that it deletes or renames away are not compared. */
export function expectOutcome(analysis, plan, expected) {
  const { workspace } = analysis;
  const after = analysis.after(plan);
  const written = plan.changes
    .filter(({ kind }) => kind !== "delete")
    .flatMap(({ path }) => (workspace.kindOf(path) === "folder" ? filesUnder(workspace, path) : path))
    .map((path) => pathAfter(plan, path))
    .map((path) => [path, textIn(after, path)]);
  expect(Object.fromEntries(written)).toEqual(parseFixture(expected).tree);
}

/** A finding over several lines is marked on its first. */
function markOf(analysis, { path, check, span }) {
  const lines = new LineIndex(textIn(analysis, path) ?? "");
  const { line, character } = lines.positionAt(span.start);
  return { path, check, line, start: character, end: Math.min(span.end, lines.spanOf(line).end) - lines.startOf(line) };
}

const describe = ({ path, line, start, end, check }) => `${path}:${line + 1}:${start + 1}-${end + 1} ${check}`;
