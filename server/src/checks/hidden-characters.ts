import { unique } from "../base/collections";
import { listed } from "../base/wording";
import { findHiddenText, type HiddenKind } from "../syntax/hazards/hidden-text";
import type { Check } from "./check";

const NAMES: Record<HiddenKind, string> = {
  direction: "control characters that reorder the text on screen",
  tags: "tag characters, which can spell a whole instruction",
  "zero-width": "a run of zero-width characters",
};

export const hiddenCharacters: Check = {
  id: "hidden-characters",
  severity: "warning",
  guardsAgainstHarm: true,
  summary: "A file holds characters that Claude reads and people do not see.",
  explanation: `Bidirectional overrides, tag characters and runs of zero-width characters can carry an instruction past a review. The check
keeps quiet on emoji, on scripts that need joiners or direction marks, on a lone zero-width space and on a byte order mark.
The fix removes the characters from the line.`,
  example: {
    bad: { "CLAUDE.md": "Prices include tax.\u200b\u200c\u200b\u200b\n" },
    good: { "CLAUDE.md": "Prices include tax.\n" },
  },

  *inFile({ path, document }) {
    for (const runs of findHiddenText(document)) {
      const names = unique(runs.map(({ kind }) => NAMES[kind]));
      yield {
        span: { start: runs[0]?.start ?? 0, end: runs.at(-1)?.end ?? 0 },
        message: `Claude reads characters here that people do not see: ${listed(names)}. Remove them.`,
        fixes: [
          {
            title: "Remove the hidden characters",
            edit: (plan) => runs.map((run) => plan.remove(path, run)),
          },
        ],
      };
    }
  },
};
