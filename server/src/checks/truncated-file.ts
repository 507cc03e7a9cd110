import { uniqueBy } from "../base/collections";
import { FILE_START } from "../base/span";
import { grouped } from "../base/wording";
import { MEMORY_INDEX_LIMITS } from "../loading/auto-memory";
import { ON_DEMAND_CHARACTERS } from "../loading/loader";
import { sentTextOf } from "../loading/sent-text";
import { isInView } from "../project/faults/project-view";
import type { Check, Fix } from "./check";

const lines = (times: number) => ({
  repeat: "- The orders endpoint answers with the order, its lines and its totals.\n",
  times,
});

export const truncatedFile: Check = {
  id: "truncated-file",
  severity: "error",
  summary: "Claude Code cuts a file short.",
  explanation: `MEMORY.md is cut after 200 lines or 25,000 characters. A file that loads on demand is cut after 40,000 characters with a 200k
context window, and after 150,000 with a 1M window. Where only the smaller window cuts it, this is a warning. Files that load
at launch are not cut. The range starts at the cut, and the fix splits the file.`,
  example: { bad: { "api/CLAUDE.md": lines(2400) }, good: { "api/CLAUDE.md": lines(150) } },

  *inProject(snapshot) {
    const cut = snapshot.inventory().entries.filter(({ sent }) => sent.cutAt !== undefined);
    if (cut.length === 0) return;
    const whole = new Set(
      snapshot.loader.atLaunch().entries.flatMap(({ sent, realPath }) => (sent.cutAt ? [] : realPath)),
    );
    for (const { realPath: path, scope, document, sent } of uniqueBy(cut, ({ realPath }) => realPath)) {
      if (whole.has(path) || !isInView(snapshot, path)) continue;
      const span = { start: sent.cutAt ?? 0, end: document.text.trimEnd().length };
      if (scope === "auto-memory") {
        const { lines, characters } = MEMORY_INDEX_LIMITS;
        const message = `Claude never gets the text from here on: MEMORY.md is cut at ${lines} lines or ${grouped(characters)} characters. Move details into topic files, and keep one line for each.`;
        yield { path, span, message };
        continue;
      }
      const { "200k": small, "1m": large } = ON_DEMAND_CHARACTERS;
      const isAlwaysCut = sentTextOf(document).text.length > large;
      const effect = isAlwaysCut
        ? `Claude Code cuts this file short: one that loads on demand ends at ${grouped(small)} characters with a 200k window, and at ${grouped(large)} with 1M.`
        : `With a 200k context window, Claude never gets the text from here on: a file that loads on demand is cut at ${grouped(small)} characters.`;
      const split: Fix = { title: "Split this file", refactor: "split-file", target: { path, span: FILE_START } };
      const fixes = snapshot.memoryFileAt(path) ? [split] : [];
      yield { path, span, severity: isAlwaysCut ? undefined : "warning", message: `${effect} Split it.`, fixes };
    }
  },
};
