import { allMatches } from "../base/matches";
import { textAt, type Span } from "../base/span";
import { says } from "../prose/sentence";
import { readerOfText } from "../snapshot/file-traits";
import type { Document } from "../syntax/document";
import type { Check } from "./check";

/** A line of `=` proves nothing by itself, since it also underlines a heading. */
const MARKER = /^(?:<{7}|>{7})(?: [^\r\n]*)?(?=\r?$)/gm;
const DIVIDER = /^={7}[ \t]*\r?$/m;
/** Git names each side. Some tools ask for edits in the same form, with names in capitals such as SEARCH. */
const NAMED_BY_GIT = /^.{7} (?:HEAD|.*[^A-Z\s])/;

export const conflictMarker: Check = {
  id: "conflict-marker",
  severity: "warning",
  summary: "The markers of a merge conflict were left in a file.",
  explanation: `An agent reads both sides of the conflict as instructions, and cannot tell which one applies. A marker whose partner
was removed is reported too.

The check keeps quiet on a line of \`=\` alone, and on a code block in a section that speaks of conflicts or gives an example.`,
  example: {
    bad: { "CLAUDE.md": `${"<".repeat(7)} HEAD\n- Round up.\n=======\n- Round down.\n${">".repeat(7)} rates\n` },
    good: { "CLAUDE.md": "- Round down.\n" },
  },
  readsRelated: true,

  *inFile(file) {
    const { document } = file;
    const { text } = document;
    const markers = allMatches(MARKER, text).map(({ 0: line, index }) => ({
      line,
      start: index,
      end: index + line.length,
    }));
    for (let at = 0, marker; (marker = markers[at]); at++) {
      const next = markers[at + 1];
      const isWhole =
        marker.line.startsWith("<") && next?.line.startsWith(">") && DIVIDER.test(text.slice(marker.end, next.start));
      const last = (isWhole && next) || marker;
      if (isWhole) at++;
      const block = document.blockAt(marker.start);
      const isInCode = block?.kind === "code" && last.end <= block.end;
      const isNamed = NAMED_BY_GIT.test(marker.line);
      if (isInCode ? !isWhole || !isNamed || isShown(document, block) : !isWhole && !isNamed) continue;
      yield {
        span: marker,
        message: isWhole
          ? `${readerOfText(file)} reads both sides of this merge conflict, down to line ${document.lines().lineAt(last.start) + 1}. Keep one, and remove the markers.`
          : "This marker is left over from a merge conflict. Check that the text around it is the version you want, and remove the marker.",
      };
    }
  },
};

/** Git also writes its markers into code blocks, so only the words around one tell an example from a real conflict. */
function isShown(document: Document, block: Span): boolean {
  const section = document.sectionAt(block.start);
  const around = document.statements().filter((statement) => statement.section === section);
  const comments = textAt(document.text, block).match(/^\s*(?:#|\/\/).*/gm) ?? [];
  const titles = [section, section?.parent].map((each) => each?.title ?? "");
  return [...titles, ...around.map(({ text }) => text), ...comments].some((text) => says(text, "merging", "example"));
}
