/** Keeps relative imports and links pointing at their targets when their text, or a target, moves. */
import { dirname, isAbsolute, join, relative } from "../base/paths";
import { textAt, withoutOverlaps, type Span } from "../base/span";
import { importTarget } from "../loading/import-target";
import type { Snapshot } from "../snapshot/snapshot";
import { anchorLinksIn, anchorsIn } from "../syntax/anchors";
import { parseDocument, type Document } from "../syntax/document";
import { withFootnotesAsItems } from "../syntax/footnotes";
import { spellImport, type Import } from "../syntax/imports";
import { mentionsIn } from "../syntax/mentions";
import { textOf } from "../workspace/workspace";
import { applyEdits, type TextEdit } from "./plan";

const UNSAFE_IN_LINK = /[\s%#?()<>]/g;
const PATH_IN_ATTRIBUTE = /(?<=\s(?:src|href)=["'])[^"'#?\n]+/g;

/** The import, with its `@`, by which a file reaches a target. Both paths are absolute, and the file's is real. */
export const importFrom = (file: string, target: string): string => spellImport(relative(dirname(file), target));

/** The destination of a link from a file to a target. */
export const linkFrom = (file: string, target: string): string => escapeLink(relative(dirname(file), target) || ".");

export function escapeLink(path: string): string {
  const escaped = (character: string) => ({ "(": "%28", ")": "%29" })[character] ?? encodeURIComponent(character);
  return path.replace(UNSAFE_IN_LINK, escaped);
}

/** Markdown from one file, as it must read in another. Both paths are real. */
export function rebased(snapshot: Snapshot, text: string, from: string, to: string, importer = to): string {
  return applyEdits(text, rebaseEdits(snapshot, text, from, to, importer));
}

/** Sorted. `importer` stands in for the new file where its imports start from another folder than its links. */
function rebaseEdits(snapshot: Snapshot, text: string, from: string, to: string, importer = to): TextEdit[] {
  const { workspace, root } = snapshot;
  const document = parseDocument(withFootnotesAsItems(text));
  const anchors = anchorEdits(snapshot, document, from, to);
  if (dirname(from) === dirname(to)) return anchors;
  // To Claude Code a footnote's further paragraphs are code, which imports nothing.
  const imports = parseDocument(text)
    .imports()
    .flatMap((found) => {
      const target = importTarget(workspace.platform, from, found.path);
      const isMeant = workspace.kindOf(target) === "file" || looksLikeFile(found);
      return isMeant && isRelative(found.path) && dirname(from) !== dirname(importer)
        ? [{ ...found, text: importFrom(importer, target) }]
        : [];
    });
  const links = mentionsIn(document).flatMap((mention) => {
    if (mention.form !== "link" || !isRelative(mention.path)) return [];
    const target = join(dirname(from), mention.path);
    // A link that works only from the root was written from there, and reads the same anywhere.
    if (!workspace.kindOf(target) && workspace.kindOf(join(root, mention.path))) return [];
    return [{ ...mention, text: linkFrom(to, target) + (textAt(text, mention).endsWith("/") ? "/" : "") }];
  });
  // A list item is scanned twice, so two imports can start at one `@`.
  return withoutOverlaps([...imports, ...links, ...anchors, ...attributeEdits(snapshot, document, from, to)]);
}

/** A link to a heading that stays behind gets the name of its file. */
function anchorEdits({ workspace }: Snapshot, document: Document, from: string, to: string): TextEdit[] {
  const links = anchorLinksIn(document).filter(({ path }) => path === "");
  if (links.length === 0 || from === to) return [];
  const [here, there] = [anchorsIn(document), anchorsIn(parseDocument(textOf(workspace, from) ?? ""))];
  return links
    .filter(({ anchor }) => there.has(anchor) && !here.has(anchor))
    .map(({ start, end }) => ({ start, end, text: linkFrom(to, from) }));
}

/** Such as the path in `<img src="logo.png">`, if it names a file. */
function attributeEdits({ workspace }: Snapshot, document: Document, from: string, to: string): TextEdit[] {
  const tags = document
    .allBlocks()
    .flatMap((block): readonly Span[] =>
      block.kind === "html" ? [block] : block.inlines.filter(({ kind }) => kind === "html"),
    );
  return tags.flatMap((tag) =>
    [...textAt(document.text, tag).matchAll(PATH_IN_ATTRIBUTE)].flatMap(({ 0: path, index }) => {
      const [start, target] = [tag.start + index, join(dirname(from), path)];
      const isMeant = isRelative(path) && workspace.kindOf(target) === "file";
      return isMeant ? [{ start, end: start + path.length, text: linkFrom(to, target) }] : [];
    }),
  );
}

const isRelative = (path: string): boolean => !isAbsolute(path) && !path.startsWith("~/");

/** Unlike a package scope, a decorator or a handle, which must stay as it is written. */
const looksLikeFile = ({ path, inSourceOnly }: Import): boolean => !inSourceOnly && /^\.\.?\/|\.md$/i.test(path);
