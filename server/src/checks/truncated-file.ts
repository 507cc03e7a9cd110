import { uniqueBy } from "../base/collections";
import { FILE_START } from "../base/span";
import { grouped } from "../base/wording";
import { MEMORY_INDEX_LIMITS } from "../loading/auto-memory";
import { topOf, type Entry } from "../loading/entry";
import { roleOf } from "../loading/locations";
import { NESTED_AGENTS_CHARACTERS, ON_DEMAND_CHARACTERS } from "../loading/on-demand";
import { sentTextOf } from "../loading/sent-text";
import { isInView } from "../project/project";
import type { Check, Finding, Fix } from "./check";

const lines = (times: number) => ({
  repeat: "- The orders endpoint answers with the order, its lines and its totals.\n",
  times,
});

export const truncatedFile: Check = {
  id: "truncated-file",
  severity: "error",
  summary: "Claude Code cuts a file short.",
  explanation: `MEMORY.md is cut after 200 lines or 25,000 characters. A file that loads on demand is cut after 40,000 characters with a 200k
context window, and after 150,000 with a 1M window; where only the smaller window cuts it, this is a warning. Of a nested
AGENTS.md over 100,000 characters, only the first 2,000 are sent. Files that load at launch are not cut.

The range starts at the cut, and the fix splits the file.`,
  example: { bad: { "api/CLAUDE.md": lines(2400) }, good: { "api/CLAUDE.md": lines(150) } },

  *inProject(snapshot) {
    const cut = snapshot.inventory().entries.filter(({ sent }) => sent.cutAt !== undefined);
    if (cut.length === 0) return;
    const whole = new Set(
      snapshot.loader.atLaunch().entries.flatMap(({ sent, realPath }) => (sent.cutAt ? [] : realPath)),
    );
    for (const entry of uniqueBy(cut, ({ realPath }) => realPath)) {
      const { realPath: path, scope, document, sent } = entry;
      if (whole.has(path) || !isInView(snapshot, path)) continue;
      const span = { start: sent.cutAt ?? 0, end: document.text.trimEnd().length };
      const split: Fix = { title: "Split this file", refactor: "split-file", target: { path, span: FILE_START } };
      const canSplit = scope !== "auto-memory" && snapshot.memoryFileAt(path) !== undefined;
      yield { path, span, ...wordingOf(entry), fixes: canSplit ? [split] : [] };
    }
  },
};

const LOST = "Claude never gets the text from here on";

function wordingOf(entry: Entry): Pick<Finding, "message" | "severity"> {
  if (entry.scope === "auto-memory") {
    const { lines, characters } = MEMORY_INDEX_LIMITS;
    return {
      message: `${LOST}: MEMORY.md is cut at ${lines} lines or ${grouped(characters)} characters. Move details into topic files, and keep one line for each.`,
    };
  }
  if (roleOf(topOf(entry).path)?.kind === "agents") {
    const { whole, preview } = NESTED_AGENTS_CHARACTERS;
    return {
      message: `${LOST}: past ${grouped(whole)} characters, a nested AGENTS.md or its import is cut to ${grouped(preview)}. Split it.`,
    };
  }
  const [small, large] = [ON_DEMAND_CHARACTERS["200k"], ON_DEMAND_CHARACTERS["1m"]];
  const limit = `a file that loads on demand is cut at ${grouped(small)} characters`;
  return sentTextOf(entry.document).text.length > large
    ? { message: `${LOST}: ${limit} with a 200k window, and at ${grouped(large)} with 1M. Split it.` }
    : { message: `With a 200k context window, ${LOST}: ${limit}. Split it.`, severity: "warning" };
}
