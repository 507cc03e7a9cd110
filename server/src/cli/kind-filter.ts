import type { Analysis, Diagnostic } from "../analysis";
import { levelsOf } from "../config/config";

export type KindFilter = (diagnostic: Pick<Diagnostic, "check" | "severity">) => boolean;

/** With only the checks that could give a finding that is asked for. The configuration can raise a check's severity. */
export const withChecksFor = (analysis: Analysis, isAsked: KindFilter): Analysis =>
  analysis.withChecks(({ id, severity }) =>
    [severity, ...levelsOf(analysis.config.config, id)].some(
      (level) => level !== "off" && isAsked({ check: id, severity: level }),
    ),
  );
