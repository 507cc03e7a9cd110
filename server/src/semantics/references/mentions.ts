/** The words of a document that may be paths. Whether one is, only the files and the sentence can tell. */
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { LIKE_MAKEFILE } from "../../project/file-names";
import type { Block, Inline } from "../../syntax/block";
import type { Document } from "../../syntax/document";

/** The span covers the path alone: no backticks, line number, symbol or anchor. */
export interface Mention extends Span {
  /** With forward slashes and without URL escapes. A leading `./` or `/` and a final `/` are kept. */
  readonly path: string;
  /** `argument` is one word of a longer code span, such as a command. */
  readonly form: "code" | "argument" | "link";
  /** Whether it is the text of a link, which leads where its destination says. */
  readonly isLinkText?: boolean;
  /** The code span, link or link definition that holds it. */
  readonly holder: Span;
  readonly block: Block;
}

const NAME_CHARACTER = String.raw`[\p{L}\p{M}\p{N}_.@+$()[\]-]`;
const PATH = new RegExp(String.raw`^(?:${NAME_CHARACTER}|[/\\])+$`, "u");
const PATH_WITH_SPACES = new RegExp(String.raw`^(?:${NAME_CHARACTER}|/|(?<![/ ]) (?![-./ ]))+(?:/|\.\w+)$`, "u");
const SLASH_OR_DOT = /[/\\]|\.\p{L}/u;
/** `:12`, `:12-20`, `#L12`, `#anchor`, `:symbol`, `::test_name`. */
const PLACE_IN_FILE = /(?<=[\p{L}\p{N}])(?:#|::?(?=[\p{L}\p{N}_~])).*/u;
/** Most code is ruled out by this alone. */
const MAY_BE_PATH = /[/\\.]|file/;
const URL_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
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
  const startsAsPath = words.length > 1 && words[0]?.[0].includes("/") && !/\.\w+$/.test(words[0][0]);
  if (startsAsPath && wholeAt >= 0 && whole.length <= MAX_PATH_LENGTH && PATH_WITH_SPACES.test(whole)) {
    return mention(whole, wholeAt, "code");
  }
  return words.flatMap((match) => {
    if (match[0].length > MAX_PATH_LENGTH || !MAY_BE_PATH.test(match[0])) return [];
    const word = match[0].replace(PLACE_IN_FILE, "");
    const looksLikePath = SLASH_OR_DOT.test(word) || LIKE_MAKEFILE.test(word);
    if (!PATH.test(word) || !looksLikePath || !/[\p{L}\p{N}]/u.test(word)) return [];
    return mention(word, match.index, words.length === 1 ? "code" : "argument");
  });
}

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
  const [, gap = "", bracketed, bare] = /^(\s*)(?:<([^>#?]*)|([^\s#?]*))/.exec(text.slice(from, to)) ?? [];
  const written = bracketed ?? bare ?? "";
  if (written === "" || written.length > MAX_PATH_LENGTH || URL_SCHEME.test(written.replace(/:\d.*/, ""))) return [];
  const start = from + gap.length + (bracketed === undefined ? 0 : 1);
  const path = written.replace(/:\d[\d:-]*$/, "");
  return [{ start, end: start + path.length, path: unescaped(path), form: "link", holder, block }];
}

function unescaped(destination: string): string {
  const path = destination.replace(/\\([()[\]_*])/g, "$1").replaceAll("\\", "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
