import { closest } from "../base/closest";
import { dirname, join } from "../base/paths";
import { textAt } from "../base/span";
import { code, counted } from "../base/wording";
import { isInView } from "../project/project";
import { fold } from "../prose/tokens";
import { CITED_LINES } from "../references/cited-lines";
import { readerOfText } from "../snapshot/file-traits";
import { anchorLinksIn, anchorsIn } from "../syntax/anchors";
import { documentOf } from "../syntax/document";
import { unescapedLink } from "../syntax/mentions";
import type { Check } from "./check";

export const deadAnchor: Check = {
  id: "dead-anchor",
  severity: "warning",
  summary: "A link names a heading that its file lacks, or a path cites a line that has moved.",
  explanation: `Claude opens the file and looks for a section that has been renamed or removed. Headings are matched as GitHub
makes their anchors, but emoji, accents and hyphens make no difference, since they do not mislead a reader.

A cited line, as in \`src/till.ts:12\`, is a warning if the file once reached it and now ends before it, and info if the name just before the path is
declared far from it. The fixes point at a heading that is nearly the same, or at the line that declares the name.`,
  example: {
    bad: {
      "CLAUDE.md": "Follow [the checklist](docs/release.md#checklist).\n",
      "docs/release.md": "## Before tagging\n",
    },
    good: {
      "CLAUDE.md": "Follow [the checklist](docs/release.md#before-tagging).\n",
      "docs/release.md": "## Before tagging\n",
    },
  },

  readsRelated: true,
  queriesIn: CITED_LINES.queriesIn,

  *inFile(file, snapshot, facts) {
    const { workspace, project } = snapshot;
    for (const { target, moved, lineCount, ...span } of CITED_LINES.resultsIn(file, snapshot, facts)) {
      const cause = moved ? `has ${code(moved.name)} at line ${moved.line}` : `has ${counted(lineCount, "line")}`;
      yield {
        span,
        severity: moved && "info",
        message: `${readerOfText(file)} will read line ${textAt(file.document.text, span)} of ${code(target)}, which ${cause}. Update the number, or leave it out.`,
        fixes: moved && [
          { title: `Change to ${moved.line}`, edit: (plan) => plan.replace(file.path, span, String(moved.line)) },
        ],
      };
    }
    for (const { path, anchor, end } of file.document.text.includes("#") ? anchorLinksIn(file.document) : []) {
      const target = path === "" ? file.path : join(dirname(file.path), unescapedLink(path));
      const read =
        target.endsWith(".md") && !/^(?:l\d+|top$)/.test(anchor) && (path === "" || isInView(project, target))
          ? workspace.read(target)
          : undefined;
      if (!read || "problem" in read || documentOf(read).limit()) continue;
      const anchors = [...anchorsIn(documentOf(read))];
      if (anchors.some((other) => lettersOf(other) === lettersOf(unescapedLink(anchor)))) continue;
      const span = { start: end + 1, end: end + 1 + anchor.length };
      const meant = closest(unescapedLink(anchor), anchors);
      yield {
        span,
        message:
          `${readerOfText(file)} will look for the section ${code(`#${anchor}`)}, which ${path === "" ? "this file" : code(snapshot.label(target))} does not have. ` +
          (meant ? `Did you mean ${code(`#${meant}`)}?` : "Update the link, or remove it."),
        fixes: meant
          ? [
              {
                title: `Change to #${meant}`,
                edit: (plan) => plan.replace(file.path, span, meant),
              },
            ]
          : [],
      };
    }
  },
};

const lettersOf = (anchor: string): string => fold(anchor).replace(/[^\p{L}\p{N}]/gu, "");
