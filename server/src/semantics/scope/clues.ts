/** The files, folders and globs that a document names. */
import { only } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived, memoize } from "../../base/memo";
import { startingIn, textAt, type Span } from "../../base/span";
import type { FileIndex } from "../../project/file-index";
import { resolvePath } from "../../project/resolve-path";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { mentionsIn } from "../../syntax/mentions";
import { isExtension } from "../../syntax/path-spelling";

export interface Clue {
  readonly start: number;
  readonly block: Block;
  readonly kind: "file" | "folder" | "glob";
  /** From the root. A glob is as the author wrote it. */
  readonly path: string;
}

const WRITTEN_GLOB = /^(?:\.\/)?((?=.*[./])[\p{L}\p{N}_@.*/{},-]{3,200})$/u;
const PATH_IN_PROSE = /(?<![^\s(（])[\p{L}\p{N}_.-]{1,100}\/[\p{L}\p{N}_./-]{0,200}/gu;
/** With no space on one side of it. */
const PATH_IN_CHINESE =
  /(?<=\p{Script=Han}|[，：、])[\w.-]{1,100}\/[\w./-]{0,200}|(?<!\S)[\w.-]{1,100}\/[\w./-]{0,200}(?=\p{Script=Han})/gu;
/** These are named as further reading, and not as what the text is about. */
export const READING_MATTER = /\.(?:mdx?|rst|txt)$|(?:^|\/)\.claude(?:\/|$)/i;

/** `file` is the document's path from the root. */
export const cluesWithin = (document: Document, index: FileIndex, file: string, span: Span): readonly Clue[] =>
  startingIn(cluesOf(document)(index)(file), span);

const cluesOf = derived((document: Document) =>
  derived((index: FileIndex) =>
    memoize((file: string): readonly Clue[] => {
      const resolved = (path: string, start: number, block: Block): Clue[] => {
        const found = resolvePath(index, file, { path });
        if (!found) return [];
        const target = only(found.targets);
        if (target !== undefined)
          return READING_MATTER.test(target) ? [] : [{ start, block, kind: found.kind, path: target }];
        return found.kind === "folder"
          ? [{ start, block, kind: "glob", path: `**/${path.replace(/^\.\/|\/$/g, "")}/**` }]
          : [];
      };
      const mentioned = mentionsIn(document)
        .filter(({ form }) => form !== "argument")
        .flatMap(({ path, start, block }) => resolved(path, start, block));
      const others = document.allBlocks().flatMap((block) =>
        block.inlines.flatMap((inline): Clue[] => {
          if (inline.kind === "code") {
            const glob = globIn(index, inline.value ?? "");
            return glob ? [{ start: inline.start, block, kind: "glob", path: glob }] : [];
          }
          const prose = inline.kind === "text" ? textAt(document.text, inline) : "";
          const words = prose.includes("/")
            ? [PATH_IN_PROSE, PATH_IN_CHINESE].flatMap((path) => allMatches(path, prose))
            : [];
          return words.flatMap((word) => resolved(word[0].replace(/\.+$/, ""), inline.start + word.index, block));
        }),
      );
      return [...mentioned, ...others].sort((a, b) => a.start - b.start);
    }),
  ),
);

function globIn(index: FileIndex, code: string): string | undefined {
  if (isExtension(code)) return index.filesNamed(code).length > 0 ? undefined : `**/*${code}`;
  const glob = code.includes("*") && WRITTEN_GLOB.exec(code)?.[1];
  if (!glob || READING_MATTER.test(glob) || /^[/@]|\.\./.test(glob)) return undefined;
  return glob.includes("/") ? glob : `**/${glob}`;
}
