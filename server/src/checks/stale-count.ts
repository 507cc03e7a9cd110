import { code } from "../base/wording";
import { commitName } from "../evidence/history";
import { COUNTS } from "../references/values/counts";
import { readerOfText } from "../snapshot/file-traits";
import type { Check } from "./check";

const jobs = { "jobs/mail.ts": "", "jobs/label.ts": "", "jobs/refund.ts": "", "jobs/stock.ts": "" };

export const staleCount: Check = {
  id: "stale-count",
  severity: "info",
  summary: "A number disagrees with the folder or the file that it counts.",
  explanation: `Claude trusts the number, and may stop looking early. The check tries the usual ways to count: files,
folders, one kind of file, with and without subfolders. It reports the number if no way gives it, and either the number was right when
its line was written, or the line plainly counts the folder's things. A file's number of lines must be off by half.

It keeps quiet on limits and instructions, on round and approximate numbers, and where it is unclear what is counted. The fix updates the number.`,
  example: {
    bad: { "CLAUDE.md": "There are 3 jobs in `jobs/`.\n", ...jobs },
    good: { "CLAUDE.md": "The jobs are in `jobs/`.\n", ...jobs },
  },
  readsRelated: true,
  queriesIn: COUNTS.queriesIn,
  advisesImported: true,

  inFile: (file, snapshot, facts) =>
    COUNTS.resultsIn(file, snapshot, facts).map(({ place, unit, stated, actual, commit, ...span }) => ({
      span,
      message:
        `${readerOfText(file)} will expect ${stated}${unit ? ` ${unit}` : ""} in ${code(place)}, which has ${actual}${commit ? `. It had ${stated} at ${commitName(commit)}` : ""}. ` +
        "Update the number, or leave it out.",
      fixes: [
        {
          title: `Change to ${actual}`,
          edit: (plan) => plan.replace(file.path, span, String(actual)),
        },
      ],
    })),
};
