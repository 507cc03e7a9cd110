/** Finds text that only tells what was once done: a change log. */
import { groupBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { textAt } from "../../base/span";
import { isWholly } from "../../prose/phrases";
import { BANS, DEMANDS } from "../../prose/polarity";
import { says, tokensOf } from "../../prose/sentence";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";

interface ChangeLogs {
  /** Those whose title says that they are a change log. */
  readonly sections: readonly Section[];
  /** Lists of dated entries, outside those sections. */
  readonly lists: readonly Block[];
}

const MIN_ENTRIES = { titled: 2, untitled: 3 };
const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = String.raw`${YEAR} ?[-/.年] ?\d\d?|\d\d?/(?:\d\d?/)?${YEAR}|\p{L}{2,9}\.? (?:de |\d\d?, )?${YEAR}\b`;
const VERSION = String.raw`v\d+\.\d+|\d+\.\d+\.\d+`;
const STAMPED = new RegExp(String.raw`^[\s*_[(+-]{0,12}(?:${DATE}|${VERSION})`, "u");
const HAS_DATE = new RegExp(String.raw`\b${YEAR}\b`);

const instructs = (text: string): boolean => says(text, ...BANS, ...DEMANDS, "avoid");

export const changeLogsIn = derived((document: Document): ChangeLogs => {
  const bySection = groupBy(document.statements(), ({ section }) => section);
  const statementsUnder = (section: Section): Statement[] => [
    ...(bySection.get(section) ?? []),
    ...section.children.flatMap(statementsUnder),
  ];
  const logs = new Set<Section>();
  const isInLog = (section?: Section): boolean =>
    section !== undefined && (logs.has(section) || isInLog(section.parent));
  for (const section of document.sections()) {
    if (isHistoryTitle(section.title) && !isInLog(section) && isLog(section, statementsUnder(section)))
      logs.add(section);
  }

  const lists = document
    .blocks()
    .filter((block) => isDatedList(document, block) && !isInLog(document.sectionAt(block.start)));
  return { sections: [...logs], lists };
});

/** "Changelog" alone. "Changelog rules" is about how to keep one. */
const isHistoryTitle = (title: string): boolean =>
  isWholly(tokensOf(title.replace(/\([^()]*\)|\d/g, "")), "historyTitles");

function isLog(section: Section, statements: readonly Statement[]): boolean {
  const isEntry = (statement: Statement) => {
    const isStamped =
      STAMPED.test(statement.text.replace(/^\|/, "")) ||
      (statement.section !== section && STAMPED.test(statement.section?.title ?? ""));
    return isStamped || HAS_DATE.test(statement.text) || says(statement.text, "changed", "history");
  };
  const entries = statements.filter(isEntry).length;
  const instructions = statements.filter(({ text }) => instructs(text)).length;
  return entries >= MIN_ENTRIES.titled && entries * 2 >= statements.length && instructions * 5 <= statements.length;
}

function isDatedList({ text }: Document, { kind, children }: Block): boolean {
  if (kind !== "list" || children.length < MIN_ENTRIES.untitled) return false;
  if (!children.every((item) => STAMPED.test(textAt(text, item)))) return false;
  const entries = children.map((item) => textAt(text, item));
  const changes = entries.filter((entry) => says(entry, "changed"));
  return changes.length * 2 >= entries.length && !entries.some(instructs);
}
