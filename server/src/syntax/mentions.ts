/** The words of a document that may be paths. Whether one is, only the files and the sentence can tell. */
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Block, Inline } from "./block";
import type { Document } from "./document";
import { isPath } from "./path-spelling";

/** The span covers the path alone: no backticks, line number, symbol or anchor. */
export interface Mention extends Span {
  /** With forward slashes and without URL escapes. A leading `./` or `/` and a final `/` are kept. */
  readonly path: string;
  /** `argument` is one word of a longer code span, such as a command. `mentionsIn` gives only the first three. */
  readonly form: "code" | "argument" | "link" | "glob" | "script" | "fenced" | "text" | "drawing" | "prefix" | "module";
  /** Whether it is the text of a link, which leads where its destination says. */
  readonly isLinkText?: boolean;
  /** Whether it is a link that starts from the root, as Cursor's do. */
  readonly isFromRoot?: boolean;
  /** The code span, link or link definition that holds it. */
  readonly holder: Span;
  readonly block: Block;
}

/** A path and its place, which may be in the frontmatter and so in no block. */
export type WrittenPath = Pick<Mention, "start" | "end" | "path" | "form">;

const PATH_WITH_SPACES = /^(?!.*(?:[/ ] | [-./]))(?=.*(?:\/|\.\w+)$)/;
/** `:12`, `:12-20`, `#L12`, `#anchor`, `:symbol`, `::test_name`. */
export const PLACE_IN_FILE = /(?<=[\p{L}\p{N}])(?:#|::?(?=[\p{L}\p{N}_~])).*/u;
const URL_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** Cursor writes `mdc:` before a path from the root. */
const DESTINATION = /^(\s*(?:mdc:)?)(?:<([^>#?]*)|([^\s#?]*))/;
const MAX_PATH_LENGTH = 400;

/** In source order, outside code blocks and comments. */
export const mentionsIn = derived((document: Document): readonly Mention[] => {
  const { text } = document;
  return document.allBlocks().flatMap((block) => {
    if (block.kind === "definition") return inDefinition(text, block);
    let linkEnd = 0;
    const mentions = block.inlines.flatMap((inline) => {
      if (inline.kind === "link") linkEnd = inline.end;
      if (inline.kind === "code")
        return inCode(text, inline, block).map((mention) => ({ ...mention, isLinkText: inline.end <= linkEnd }));
      return inline.kind === "link" || inline.kind === "image" ? inLink(text, inline, block) : [];
    });
    return mentions.sort((a, b) => a.start - b.start);
  });
});

function inCode(text: string, holder: Inline, block: Block): Mention[] {
  const words = allMatches(/[^\s`]+/g, textAt(text, holder));
  const mention = (word: string, at: number, form: Mention["form"]): Mention[] => {
    const start = holder.start + at;
    return [{ start, end: start + word.length, path: word.replaceAll("\\", "/"), form, holder, block }];
  };
  const whole = holder.value?.trim() ?? "";
  const wholeAt = textAt(text, holder).indexOf(whole);
  // `bin/rspec spec/a.rb` is a command.
  const startsAsPath =
    words.length > 1 &&
    !/^(?:\.\/)?(?:bin|scripts?)\//.test(whole) &&
    words[0]?.[0].includes("/") &&
    !/\.\w+$/.test(words[0][0]);
  if (startsAsPath && wholeAt >= 0 && isPlainPath(whole.replaceAll(" ", "")) && PATH_WITH_SPACES.test(whole)) {
    return mention(whole, wholeAt, "code");
  }
  return words.flatMap((match) => {
    const word = match[0].replace(PLACE_IN_FILE, "");
    if (!isPlainPath(word)) return [];
    return mention(word, match.index, words.length === 1 ? "code" : "argument");
  });
}

/** No glob, and no mere signs. */
export const isPlainPath = (word: string): boolean =>
  word.length <= MAX_PATH_LENGTH && isPath(word) && !/[*~{},]|^node_modules$/.test(word) && /[\p{L}\p{N}]/u.test(word);

/** As `src/cart.ts` does, and neither `./cart.ts` nor `src/`. */
export const spellsOutFolder = (path: string): boolean => /[^./]\/./.test(path);

function inLink(text: string, holder: Inline, block: Block): Mention[] {
  const opening = textAt(text, holder).lastIndexOf("](");
  return opening < 0 ? [] : destinationAt(text, holder.start + opening + 2, holder.end - 1, holder, block);
}

function inDefinition(text: string, block: Block): Mention[] {
  const source = textAt(text, block);
  // A footnote reads as a definition to CommonMark.
  if (source.startsWith("[^")) return [];
  return destinationAt(text, block.start + source.indexOf("]:") + 2, block.end, block, block);
}

function destinationAt(text: string, from: number, to: number, holder: Span, block: Block): Mention[] {
  const [, gap = "", bracketed, bare] = DESTINATION.exec(text.slice(from, to)) ?? [];
  const written = bracketed ?? bare ?? "";
  if (written === "" || written.length > MAX_PATH_LENGTH || URL_SCHEME.test(written.replace(/:\d.*/, ""))) return [];
  const start = from + gap.length + (bracketed === undefined ? 0 : 1);
  const path = written.replace(/:\d[\d:-]*$/, "");
  return [
    {
      start,
      end: start + path.length,
      path: unescapedLink(path),
      form: "link",
      isFromRoot: gap.endsWith(":"),
      holder,
      block,
    },
  ];
}

export function unescapedLink(destination: string): string {
  const path = destination.replace(/\\([()[\]_*])/g, "$1").replaceAll("\\", "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
