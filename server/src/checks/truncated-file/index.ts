import { uniqueBy } from "../../base/collections";
import { FILE_START } from "../../base/span";
import { grouped } from "../../base/wording";
import type { Entry } from "../../loading/entry";
import { MEMORY_INDEX_LIMITS, NESTED_AGENTS_CHARACTERS, ON_DEMAND_CHARACTERS } from "../../loading/entry-text";
import { sentTextOf } from "../../loading/sent-text";
import { isInView } from "../../project/project";
import type { Document } from "../../syntax/document";
import type { Check, Finding, Fix } from "../check";
import { codexCutsIn } from "./codex-cuts";

const lines = (times: number) => ({
  repeat: "- The orders endpoint answers with the order, its lines and its totals.\n",
  times,
});

export const truncatedFile: Check = {
  id: "truncated-file",
  severity: "error",
  summary: "Claude Code or Codex loads only the start of a file.",
  explanation: `Only the first 200 lines or 25,000 characters of MEMORY.md load. A file that loads on demand is truncated after 40,000 characters with a 200k
context window, and after 150,000 with a 1M window; where only the smaller window truncates it, this is a warning. Of a nested
AGENTS.md over 100,000 characters, only the first 2,000 load. Apart from MEMORY.md, files that load at launch are not truncated.

The finding marks the text that is lost, and the fix splits the file.

[Codex](agents.md) reads 32,768 bytes of the AGENTS.md files from the root down to the folder in which it starts, or as many as
\`project_doc_max_bytes\` in \`.codex/config.toml\` says. Text that it loses is a warning where the project has a \`.codex\` folder, and otherwise info.
If the project has that settings file, a fix raises the limit.`,
  example: { bad: { "api/CLAUDE.md": lines(2400) }, good: { "api/CLAUDE.md": lines(150) } },

  *inProject(snapshot) {
    yield* codexCutsIn(snapshot);
    const cut = snapshot.inventory().entries.filter((entry) => snapshot.sentOf(entry).cutAt !== undefined);
    if (cut.length === 0) return;
    const whole = new Set(
      snapshot.loader.atLaunch().entries.flatMap((entry) => (snapshot.sentOf(entry).cutAt ? [] : entry.realPath)),
    );
    for (const entry of uniqueBy(cut, ({ realPath }) => realPath)) {
      const [{ realPath: path, scope }, document] = [entry, snapshot.documentOf(entry)];
      if (whole.has(path) || !isInView(snapshot.project, path)) continue;
      const span = { start: snapshot.sentOf(entry).cutAt ?? 0, end: document.text.trimEnd().length };
      const split: Fix = { title: "Split this file", refactor: "split-file", target: { path, span: FILE_START } };
      const canSplit = scope !== "auto-memory" && snapshot.memoryFileAt(path) !== undefined;
      yield { path, span, ...wordingOf(entry, document), fixes: canSplit ? [split] : [] };
    }
  },
};

const LOST = "Claude never gets the text from here on";

function wordingOf({ limit }: Entry, document: Document): Pick<Finding, "message" | "severity"> {
  if (limit === "memory-index") {
    const { lines, characters } = MEMORY_INDEX_LIMITS;
    return {
      message: `${LOST}: only the first ${lines} lines or ${grouped(characters)} characters of MEMORY.md load. Move details into topic files, and keep one line for each.`,
    };
  }
  if (limit === "nested-agents") {
    const { whole, preview } = NESTED_AGENTS_CHARACTERS;
    return {
      message: `${LOST}: if a nested AGENTS.md or its import has over ${grouped(whole)} characters, only the first ${grouped(preview)} load. Split it.`,
    };
  }
  const [small, large] = [ON_DEMAND_CHARACTERS["200k"], ON_DEMAND_CHARACTERS["1m"]];
  const rule = `a file that loads on demand is truncated at ${grouped(small)} characters`;
  return sentTextOf(document).text.length > large
    ? { message: `${LOST}: ${rule} with a 200k context window, and at ${grouped(large)} with 1M. Split it.` }
    : { message: `With a 200k context window, ${LOST}: ${rule}. Split it.`, severity: "warning" };
}
