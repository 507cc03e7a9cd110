import { textAt, type Span } from "../base/span";
import type { Block } from "./block";

/** From a heading to the next one of its level or above: it includes its subsections and its last blank lines. */
export interface Section extends Span {
  readonly heading: Block;
  readonly level: number;
  /** The heading's Markdown, without its `#` signs. */
  readonly title: string;
  readonly parent?: Section;
  readonly children: readonly Section[];
}

type OpenSection = Section & { end: number; children: Section[] };

/** All of them, in source order. */
export function findSections(text: string, topLevel: readonly Block[]): Section[] {
  const sections: Section[] = [];
  const open: OpenSection[] = [];
  for (const heading of topLevel) {
    const { level, inlines } = heading;
    if (level === undefined) continue;
    const start = heading.start - indentationBefore(text, heading.start);
    for (let last; (last = open.at(-1)) && last.level >= level; open.pop()) last.end = start;
    const titleEnd = inlines.reduce((end, inline) => Math.max(end, inline.end), 0);
    const title = inlines[0] ? textAt(text, { start: inlines[0].start, end: titleEnd }) : "";
    const section = { start, end: text.length, heading, level, title, parent: open.at(-1), children: [] };
    open.at(-1)?.children.push(section);
    open.push(section);
    sections.push(section);
  }
  return sections;
}

const indentationBefore = (text: string, offset: number): number =>
  / *$/.exec(text.slice(Math.max(0, offset - 3), offset))?.[0].length ?? 0;

/** The section and those around it, from the innermost outwards. */
export function enclosingSections(section: Section | undefined): Section[] {
  return section ? [section, ...enclosingSections(section.parent)] : [];
}
