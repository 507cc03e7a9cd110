/** Finds blocks that only list files or tasks, each with a note at most. */
import { only, unique } from "../base/collections";
import { derived } from "../base/memo";
import { textAt } from "../base/span";
import { runnerNamed } from "../commands/programs";
import type { TaskKind } from "../ecosystems/ecosystem";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { couldBePath, isPath } from "../syntax/path-spelling";

export interface Listing {
  readonly block: Block;
  /** "files", or a kind of task. */
  readonly of: TaskKind;
  /** The last name of each path, or the name of each task. */
  readonly names: readonly string[];
  readonly lines: readonly Line[];
}

interface Line {
  readonly subject: string;
  readonly note: string;
}

const MIN_ENTRIES = 4;
const LONG_LINE = /^.{240}/m;
const TREE_BRANCH = /^[\s│├└─┬┣┗┃━╰|`+\\*-]*(?:\p{Extended_Pictographic}\ufe0f? *)?/u;
const NOTE_START = /\s+(?:#|\/\/|←|<-|→|->|—|–|--? |[(（])|\s{2}|\t/;
const MARKER = /^\s*(?:[-+*]|\d+[.)]|\|)\s*[*_]*/.source;
const BARE_SUBJECT = /[\w.-]+\/[\w./-]*|(?:npm|pnpm|yarn|bun)(?: run)? [\w-]+(?::[\w-]+)*/.source;
const OPENING = new RegExp(`${MARKER}(?:\`([^\`]+)\`|(${BARE_SUBJECT}))(.*)`);
const CLOSING_CODE = /^\s*[-+*|]([^`]+)`([^`]+)`[\s.。|]*$/;
const TASK_CALL = /^(?:\$ )?([a-z]+)(?: run)? ([\w:.-]+)$/;
const BARE_SCRIPT = /^[a-z][\w:-]*$/;
const INSTALL = /^(?:install|i|ci)$/;

export const listingsIn = derived((document: Document): readonly Listing[] =>
  document.blocks().flatMap((block): Listing[] => {
    const source = textAt(document.text, block);
    if (LONG_LINE.test(source)) return [];
    const lines = block.kind === "code" ? linesOfCode(source, block) : linesOfList(source, block);
    if (!lines || lines.length < MIN_ENTRIES) return [];
    const listing = asTasks(lines, block) ?? asFiles(lines, block, source.includes("──"));
    return listing && listing.names.length >= MIN_ENTRIES ? [listing] : [];
  }),
);

function linesOfCode(source: string, block: Block): Line[] {
  const lines = source.split(/\r?\n/).slice(...(block.language === undefined ? [0] : [1, -1]));
  return lines
    .map((line) => line.replace(TREE_BRANCH, "").trimEnd())
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .map((line) => {
      const at = line.startsWith("#") ? 0 : line.search(NOTE_START);
      return at < 0 ? { subject: line, note: "" } : { subject: line.slice(0, at), note: line.slice(at) };
    });
}

/** Undefined unless each item, or each row of a table, opens with a path or a command, or closes with code. */
function linesOfList(source: string, block: Block): Line[] | undefined {
  const isTable = block.kind === "paragraph" && source.startsWith("|");
  if (block.kind !== "list" && !isTable) return undefined;
  const lines: Line[] = [];
  for (const line of source.split(/(?:\r?\n)+/).slice(isTable ? 2 : 0)) {
    const [, inCode, bare, after = ""] = OPENING.exec(line) ?? [];
    const opening = inCode ?? bare;
    const [, before = "", closing] = opening === undefined ? (CLOSING_CODE.exec(line) ?? []) : [];
    const subject = opening ?? closing;
    if (subject === undefined) return undefined;
    lines.push({ subject, note: before + after });
  }
  return lines;
}

function asTasks(lines: readonly Line[], block: Block): Listing | undefined {
  const subjects = lines.map(({ subject }) => subject).filter(Boolean);
  const areBare = block.kind !== "code" && subjects.every((subject) => BARE_SCRIPT.test(subject));
  const calls = subjects.map((subject) => TASK_CALL.exec(subject) ?? []);
  const kind = areBare ? "script" : only(unique(calls.map(([, program = ""]) => runnerNamed(program)?.kind)));
  const names = areBare ? subjects : calls.map(([, , name = ""]) => name);
  return kind ? { block, of: kind, lines, names: names.filter((name) => !INSTALL.test(name)) } : undefined;
}

function asFiles(lines: readonly Line[], block: Block, isDrawn: boolean): Listing | undefined {
  const paths = lines.map(({ subject }) => subject).filter(Boolean);
  // With a placeholder it is a template for what is yet to be made.
  if (paths.some((path) => /[{<].*[}>]/.test(path))) return undefined;
  // A list of documents says where to read on, which no listing of the files would.
  if (paths.every((path) => /\.mdx?$/.test(path))) return undefined;
  // A drawing with no path in it shows what depends on what, and `@scope/name` is a package.
  const certain = paths.filter((path) => isPath(path) && !path.startsWith("@")).length;
  if (!paths.every(couldBePath) || certain < (isDrawn ? 1 : paths.length / 2)) return undefined;
  return { block, of: "files", lines, names: paths.flatMap((path) => path.split("/").findLast(Boolean) ?? []) };
}
