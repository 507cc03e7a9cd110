/** The marks by which a file says that a tool writes it, or a part of it, so that an edit there would be overwritten. */
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import { contains, overlaps, textAt, type Span } from "../base/span";
import type { Block } from "./block";
import type { Document } from "./document";
import { REGION_MARKER, regionsOf } from "./regions";

/** Generated text. Both names are as its mark gives them, if it does. */
export interface Generated extends Span {
  /** The file or folder to edit in its place. */
  readonly source?: string;
  readonly tool?: string;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "iu");

const MENTION = /generat|synced|managed|compiled|\.ruler\/|gerad|生成/i;
/** A header stands within this many characters of the start of the body. */
const HEAD_LENGTH = 2000;

/** What may stand before the claim in a header: signs, a label, or the plea itself. */
const PREAMBLE =
  /^(?:[^\p{L}`]|(?:warning|note|notice|important|caution|aviso|atenção|nota)\b|注意|警告|(?:do not|don't|never) (?:edit|modify)(?: this file)?(?: directly| manually| by hand)?(?=\s*[^\s\p{L}`])|não edite(?: este arquivo)?(?: manualmente)?|(?:请勿|不要)(?:手动|直接)?(?:编辑|修改)(?:[本此]文件)?)*/iu;
/** A claim without a subject is about the file: "Generated from x", but not "Generated files are in x". */
const OPENING_CLAIM = anyOf(
  /^(?:it is |code |file )?(?:auto-?|automatically |machine-)?(?:generated|synced|compiled)(?: file| automatically)?(?: (?:by|from|with|via)\b|\s*(?:[^\s\p{L}`]|$)| do not\b)/u,
  /^(?:arquivo )?(?:auto-?)?gerado(?: automaticamente)?(?: (?:por|pel[oa]|a partir|de)\b|\s*(?:[^\s\p{L}`]|$))/u,
  /^(?:由[^。，]{1,60}?)?(?:自动)?生成(?:的?文件)?(?!\p{Script=Han})/u,
);
const NAMED_CLAIM = anyOf(
  /\b(?:this|the present) (?:file|document|page) (?:is|was|has been) (?:auto-?|automatically |machine-)?(?:generated|synced|compiled)/,
  /\beste (?:arquivo|documento) (?:é|foi) (?:auto-?)?gerado/,
  /[本此该]文[件档][^。，]{0,60}生成/,
);
/** "This file is generated from x" holds for the future too, while "was generated" may tell of a first draft. */
const LASTING_CLAIM = anyOf(
  /\bthis (?:file|document|page) is (?:auto-?generated|automatically generated|generated (?:by|from|automatically))/,
  /\beste (?:arquivo|documento) é gerado (?:automaticamente|por|pel[oa]|a partir)/,
  /[本此该]文[件档][^。，]{0,60}自动生成/,
);
/** It must be about this text, unlike "never change the schema". */
const PLEA = anyOf(
  /\b(?:do not|don['’]t|never|not be) (?:hand-|manually |directly )?(?:edit|modif[yi]|change)e?d?(?! (?!(?:this|it|these|directly|manually|by|below|here|between|inside|within|in place|or|and|[\w./-]+\.mdc?|the (?:generated|file|section|block|contents?|lines|text)|\p{L}+:)(?!\p{L}))[\p{L}`])\b/u,
  /\b(?:be|are|get) (?:overwritten|lost)|\bto modify, edit|\bedit .{1,80} instead/,
  /\bnão (?:edit|modifi|alter)|\bsobrescrit/,
  /(?:勿|不要|禁止)(?:手动|手工|直接)*(?:编辑|修改)|被覆盖/,
);
/** A first draft that people are meant to take over, and a mark that speaks of only a part of the file. */
const NOT_THE_WHOLE = anyOf(
  /\bcustomi[sz]e|\bfeel free|\bedit (?:freely|as needed)|\bsafe to edit|\binitially|\boriginally|\/init\b|\bby claude(?![\w.-]\w)/,
  /\b(?:this|following|next) (?:section|block|table|list)|\b(?:section|block|table|list) below|\bbelow this|\bdoctoc\b|\besta seção|本节|以下/,
);
/** This gives way to a plea. */
const INVITATION = /(?:[.!;,] |\b(?:can|may|please) )edit this file|\bmaintained (?:by hand|manually)/i;
/** People sync and compile texts too, so those words count only with a plea. */
const MAKER =
  /\b(?:generated|gerado)(?: \p{L}+)? (?:by|from|with|via|por|pel[oa]|a partir)\b|\bauto-?generated|自动生成|@generated/iu;
const MANAGED_REGION = /generated|managed|gerad[oa]|生成/i;

/** Ruler starts the text of each of its sources with one of these. */
const RULER_SOURCE = /^(?:<!-- *)?Source: *((?:\S*\/)?\.ruler\/[^\s>]+)/gm;
const SOURCE =
  /(?:\b(?:from|sources?(?: of truth)?(?: is)?|(?<!not |never |n.t )edit|partir d[eoa]|fonte|edite)\b|[由从]|根据|编辑|修改|来?源(?:文件)?)[\s:：`'"*[]*(?:the (?:files in )?`?)?([\w.*/@-]*(?:\/[\w.*/@-]*|\.(?:mdc?|ya?ml|toml|json|[jt]s|tmpl|j2)\b))/i;
const TOOL =
  /(?:\b(?:generated|synced|compiled|managed|gerado)\b.{0,60}?\b(?:by|with|via|por|pel[oa])\b|由)[\s:]*(?:`([^`]+)`|(?!(?:hand|an?|the)\b)([\w./@-]*\w))/i;
const SOURCE_FOLDERS = new Map([
  ["ruler", ".ruler/"],
  ["rulesync", ".rulesync/"],
]);

/** Set if a header says that the whole file is generated. A file that only talks of generated files is not. */
export const whollyGenerated = derived((document: Document): Generated | undefined => {
  const { text, bodyStart } = document;
  if (!MENTION.test(text.slice(0, bodyStart + HEAD_LENGTH))) return undefined;
  const whole = { start: 0, end: text.length };
  const head = headOf(document);
  const remarks = [
    ...(text.slice(0, bodyStart).match(/^(?:#|Source:).*/gm) ?? []),
    ...head.filter(({ kind }) => kind === "html").map((block) => textAt(text, block)),
  ];
  const [ruler] = allMatches(RULER_SOURCE, remarks.join("\n"));
  if (ruler) return { ...whole, source: ruler[1], tool: "Ruler" };
  const shown = head.filter(({ kind }) => kind !== "html").map((block) => textAt(text, block));
  const header = plain([...remarks, ...shown].join(" "));
  const isLasting = (remark: string) =>
    PLEA.test(remarks.join(" ")) || (MAKER.test(remark) && !INVITATION.test(remark));
  const isMarked =
    remarks.map(plain).some((remark) => claims(remark) && isLasting(remark)) ||
    shown.map(plain).some((line) => claims(line) && (LASTING_CLAIM.test(line) || PLEA.test(line)));
  return isMarked ? { ...whole, ...namesIn(header) } : undefined;
});

/** The regions that say that they are generated. Markers that only say where a region begins and ends prove nothing. */
export const generatedRegionsOf = derived((document: Document): readonly Generated[] => {
  if (!document.text.includes("<!--")) return [];
  const blocks = document.blocks();
  return regionsOf(document).flatMap(({ start, end, opening }) => {
    const next = blocks[blocks.indexOf(opening) + 1];
    const mark = plain(document.text.slice(start, next?.kind === "html" && next.end < end ? next.end : opening.end));
    return MANAGED_REGION.test(mark) || PLEA.test(mark) ? { start, end, ...namesIn(mark) } : [];
  });
});

/** The generated text that an edit of the span would change. */
export function generatedAt(document: Document, span: Span): Generated | undefined {
  const whole = whollyGenerated(document);
  if (!whole) return generatedRegionsOf(document).find((region) => overlaps(region, span));
  const part = allMatches(RULER_SOURCE, document.text).findLast(({ index }) => index <= span.start);
  return part ? { ...whole, source: part[1] } : whole;
}

/** The comments and the title at the top, and the first text after them. A mark that a later comment closes is a region's. */
function headOf(document: Document): Block[] {
  const head: Block[] = [];
  for (const block of document.blocks()) {
    const isComment = block.kind === "html";
    if (isComment && REGION_MARKER.test(textAt(document.text, block))) break;
    if (regionsOf(document).some((region) => contains(region, block))) break;
    const isTitle = block.level === 1 && head.every(({ kind }) => kind === "html");
    if (isComment || isTitle || block.kind === "paragraph" || block.kind === "quote") head.push(block);
    if (!isComment && !isTitle) break;
  }
  return head;
}

const plain = (text: string): string =>
  text
    .slice(0, HEAD_LENGTH)
    .replace(/<!--|-->|\*\*(?!\/)|^\s*>|\[!\w+\]/gm, " ")
    .replace(/\s+/g, " ")
    .trim();

const claims = (text: string): boolean =>
  (OPENING_CLAIM.test(text.replace(PREAMBLE, "")) || NAMED_CLAIM.test(text)) && !NOT_THE_WHOLE.test(text);

function namesIn(mark: string): Pick<Generated, "source" | "tool"> {
  const [, quoted, bare] = TOOL.exec(mark) ?? [];
  const tool = quoted ?? bare;
  return { tool, source: SOURCE.exec(mark)?.[1]?.replace(/\.$/, "") ?? SOURCE_FOLDERS.get(tool?.toLowerCase() ?? "") };
}
