/** How stale paths are written anew, and which of those edits need no person. */
import { basename, dirname, join, relative } from "../../base/paths";
import { below, parentOf } from "../../base/project-paths";
import { textAt, type Span } from "../../base/span";
import { code, counted } from "../../base/wording";
import { Facts } from "../../evidence/facts";
import { followsRename, type FileInProject } from "../../references/line-history";
import type { StalePath } from "../../references/paths/removed-path";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import type { Mention } from "../../syntax/mentions";
import type { Fix, Warrant } from "../check";

interface Update {
  readonly mention: Mention;
  readonly text: string;
  readonly warrant: Warrant | undefined;
}

/** For paths with one cause. If only some of the updates are warranted, those get a fix of their own. */
export function fixesFor(paths: readonly StalePath[], holder: FileInProject, facts: Facts): Fix[] {
  const updates = paths.flatMap((stale) => updateOf(stale, holder, facts) ?? []);
  const warranted = updates.filter(({ warrant }) => warrant !== undefined);
  return (warranted.length < updates.length ? [updates, warranted] : [updates]).flatMap(([first, ...others]) =>
    first ? fixOf(first, others, holder.file) : [],
  );
}

const fixOf = (first: Update, others: readonly Update[], { path, document }: MemoryFile): Fix => ({
  title: others.length === 0 ? `Change to ${code(first.text)}` : `Update ${counted(others.length + 1, "path")}`,
  warrant: others.every(({ warrant }) => warrant === first.warrant) ? first.warrant : undefined,
  edit(plan) {
    for (const { mention, text } of [first, ...others])
      for (const span of [...labelRepeating(mention, document), mention]) plan.replace(path, span, text);
  },
});

function updateOf(stale: StalePath, holder: FileInProject, facts: Facts): Update | undefined {
  const { file, snapshot } = holder;
  const { mention, base, successor } = stale;
  const text = spellingOf(stale, file, snapshot);
  // An entry of a tree can be renamed, but a move would have to redraw it.
  const fits = mention.form !== "drawing" || parentOf(successor?.path ?? "") === below(base, `${mention.path}/..`);
  // The import path of a Go module in a subfolder is not the path from the root.
  const isAsWritten = mention.form !== "module" || textAt(file.document.text, mention) === mention.path;
  // Only code marks or a link can hold a space. In a command or a sentence it would end the path.
  const staysWhole = !text?.includes(" ") || ["code", "link", "drawing"].includes(mention.form);
  return text !== undefined && fits && isAsWritten && staysWhole
    ? { mention, text, warrant: warrantOf(stale, text, holder, facts) }
    : undefined;
}

function warrantOf(stale: StalePath, text: string, holder: FileInProject, facts: Facts): Warrant | undefined {
  const { file } = holder;
  const { mention, successor, removal, isAmbiguous } = stale;
  if (successor?.by === "letter-case") return "respelling";
  const lines = file.document.lines();
  const line = lines.spanOf(lines.lineAt(mention.start));
  const rest = [
    { ...line, end: mention.start },
    { ...line, start: mention.end },
  ];
  // A line that has both names is about the move itself, and would come to say that a file moves to where it is.
  const hasBothNames = mention.form !== "link" && rest.some((span) => textAt(file.document.text, span).includes(text));
  return stale.isProven && !isAmbiguous && !hasBothNames && followsRename(holder, mention, removal, facts)
    ? "recorded-rename"
    : undefined;
}

/** The label of a link, if it is the destination once more. */
function labelRepeating(mention: Mention, { text }: Document): Span[] {
  const { start } = mention.holder;
  const [, opening = "", label = ""] = /^(\[`?)(.+?)`?\]\(<?$/.exec(text.slice(start, mention.start)) ?? [];
  const span = { start: start + opening.length, end: start + opening.length + label.length };
  return label === textAt(text, mention) ? [span] : [];
}

/** From where the author started, if the target lies there too. A link must work from its file. */
export function spellingOf(
  { mention, base, successor, removal }: StalePath,
  file: MemoryFile,
  { root }: Snapshot,
): string | undefined {
  if (!successor) return undefined;
  const target = successor.path;
  const isLink = mention.form === "link";
  const isNameOnly = successor.by === "extension" || (removal && parentOf(removal.path) === parentOf(target));
  if (isNameOnly && !isLink) return mention.path.replace(/[^/]+(?=\/?$)/, () => basename(target));
  const isRelative = /^\.\.?\//.test(mention.path);
  const keepsBase = successor.by === "letter-case" || (!isLink && (isRelative || target.startsWith(`${base}/`)));
  const from = keepsBase
    ? join(root, base)
    : isLink && !mention.isFromRoot && !mention.path.startsWith("/")
      ? dirname(file.path)
      : root;
  const path = relative(from, join(root, target));
  const prefix = path.startsWith("../") ? "" : (/^\.?\//.exec(mention.path)?.[0] ?? "");
  const spelling = prefix + path + (mention.path.endsWith("/") ? "/" : "");
  return isLink
    ? spelling.replace(/[ ()#?%<>]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    : spelling;
}
