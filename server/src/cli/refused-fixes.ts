import type { Analysis, Diagnostic } from "../analysis";
import { isSafe } from "../checks/check";
import { Refused } from "../edits/plan";
import type { PlanBuilder } from "../edits/plan-builder";

/** The findings whose safe fix cannot be made, each with the reason. */
export function refusedFixes(analysis: Analysis, diagnostics: readonly Diagnostic[]): Map<Diagnostic, string> {
  const fixable = diagnostics.filter(({ fixes }) => fixes.some(isSafe));
  return new Map(fixable.length > 0 ? refusalsAmong(analysis, fixable) : []);
}

/** A try checks the whole project, so fixes are tried together, and by halves if that is refused. */
function refusalsAmong(analysis: Analysis, diagnostics: readonly Diagnostic[]): [Diagnostic, string][] {
  const fixes = diagnostics.flatMap((diagnostic) => diagnostic.fixes.find(isSafe) ?? []);
  const edit = (plan: PlanBuilder) => fixes.map((fix) => "edit" in fix && fix.edit(plan));
  try {
    analysis.planFix({ title: "Apply safe fixes", safe: true, edit });
    return [];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (diagnostics.length === 1) return diagnostics.map((diagnostic) => [diagnostic, error.message]);
    const half = Math.ceil(diagnostics.length / 2);
    return [diagnostics.slice(0, half), diagnostics.slice(half)].flatMap((part) => refusalsAmong(analysis, part));
  }
}
