import { textAt } from "../base/span";
import type { Check } from "./check";

const SWALLOWED = /^(?:#{2,6} +\S|@[\w./~-]+\.md\s*$)/m;

export const unclosedFence: Check = {
  id: "unclosed-fence",
  severity: "warning",
  summary: "A code fence runs to the end of the file, and swallows headings or imports.",
  explanation: `Claude reads the rules below it as a code sample, and Claude Code follows no import there. A stray fence further
up can be the cause, since it turns each later opening into a closing. The fix closes the fence before the first heading or import.`,
  example: {
    bad: { "CLAUDE.md": "```sh\nmake test\n\n## Style\n\n- Keep prices in cents.\n" },
    good: { "CLAUDE.md": "```sh\nmake test\n```\n\n## Style\n\n- Keep prices in cents.\n" },
  },

  *inFile({ path, document }) {
    const block = document.blocks().at(-1);
    if (block?.kind !== "code" || block.language === undefined) return;
    const text = textAt(document.text, block).trimEnd();
    const fence = /`{3,}|~{3,}/.exec(text)?.[0] ?? "";
    const isClosed = new RegExp(`\\n {0,3}${fence}+$`).test(text);
    const at = isClosed ? -1 : text.search(SWALLOWED);
    if (at < 0) return;
    const lines = document.lines();
    const end = block.start + text.slice(0, at).trimEnd().length;
    yield {
      span: { start: block.start, end: lines.spanOf(lines.lineAt(block.start)).end },
      message: `This fence is never closed, so Claude reads line ${lines.lineAt(block.start + at) + 1} and everything below it as code, and no import there loads. Close it.`,
      fixes: [{ title: "Close the fence", edit: (plan) => plan.insert(path, end, `\n${fence}`) }],
    };
  },
};
