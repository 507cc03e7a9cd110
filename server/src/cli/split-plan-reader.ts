/** Reads the plan that `--apply` is given. A row is either one that `--plan` printed, or any range of lines. */
import { isRecord } from "../base/collections";
import { parseJson, valueOf } from "../base/json-tree";
import { LineIndex } from "../base/line-index";
import { relative } from "../base/paths";
import { counted, listed } from "../base/wording";
import { stringsOf } from "../ecosystems/data";
import type { Size } from "../protocol";
import { originOf } from "../refactors/move/origin";
import { textInRange, withLinesKept } from "../refactors/split/range-rows";
import { endLineOf, isOfWholeFile, PLACES, type Choice, type MovableText } from "../refactors/split/row";
import { findSavedRow } from "../refactors/split/saved-rows";
import type { SplitPlan } from "../refactors/split/split-plan";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { HIDDEN } from "../syntax/hazards/mask";
import { realPathToBe } from "../workspace/real-path";
import { ConfigError, type Call } from "./command";
import { PLAN_VERSION, STAY } from "./split-plan-json";

/** What the plan is applied to. */
interface Subject {
  readonly snapshot: Snapshot;
  readonly plan: SplitPlan;
  /** The file that is split, which a row need not name. */
  readonly path?: string;
}

const FIELDS = ["file", "endLine", "paths", "dir", "keep", "name", "heading", "pointer", "description"];

type Fields = Readonly<Record<string, unknown>>;

/** Throws `ConfigError`. */
export function readPlan(call: Call, file: string, subject: Subject): Choice[] {
  const wrong = (problem: string) => new ConfigError(`${file}: ${problem}`);
  const read = call.workspace.read(call.existingPath(file));
  if ("problem" in read) throw wrong("it cannot be read.");
  const text = read.intended ?? read.text;
  const { tree, error } = parseJson(text, { allowTrailingComma: true });
  if (error) throw wrong(`it is not a plan, as on line ${new LineIndex(text).lineAt(error.start) + 1} ${error.cause}.`);
  const saved = valueOf(tree);
  if (
    !isRecord(saved) ||
    saved.version !== PLAN_VERSION ||
    !Array.isArray(saved.sections) ||
    !saved.sections.every(isRecord)
  )
    throw wrong(
      `it is not a plan of version ${PLAN_VERSION}: JSON with "version": ${PLAN_VERSION} and a list of "sections".`,
    );
  const lines = sizeFrom(saved.before)?.lines;
  const isSameLength = lines === undefined ? undefined : lines === subject.plan.sizeIn(subject.snapshot).lines;
  const rows = saved.sections.flatMap((fields, at) => {
    if (fields.to === STAY) return [];
    const reader = new RowReader(fields, at, call, { ...subject, isSameLength }, wrong);
    return { shown: reader.shown, choice: reader.choice(), keep: reader.keptLines() };
  });
  const moved = new Set<unknown>();
  return rows.map(({ shown, choice }) => {
    const { file: own } = choice.row.source;
    // A kept lead-in keeps its list, which may be in another row.
    const keep = rows.flatMap((other) => (other.choice.row.source.file === own ? other.keep : []));
    const row = withLinesKept(choice.row, keep);
    const parts = isOfWholeFile({ row, to: choice.to }) ? [`${own.path} ${row.title}`] : row.source.pieces;
    if (parts.some((part) => moved.has(part))) throw wrong(`${shown} is moved twice. Keep one of its rows.`);
    for (const part of parts) moved.add(part);
    return { ...choice, row };
  });
}

class RowReader {
  /** The row as a message names it. */
  readonly shown: string;

  constructor(
    private readonly fields: Fields,
    place: number,
    private readonly call: Call,
    /** `isSameLength` is undefined for a plan that does not say how long its subject was. */
    private readonly subject: Subject & { readonly isSameLength?: boolean },
    private readonly wrong: (problem: string) => ConfigError,
  ) {
    const { title, id, line } = fields;
    const start = typeof line === "number" ? ` (from line ${line})` : "";
    this.shown = id === undefined ? `row ${place + 1}${start}` : JSON.stringify(title ?? id);
  }

  choice(): Choice {
    this.requireNoMisspeltField();
    const to = PLACES.find((place) => place === this.fields.to);
    if (!to) throw this.mustBe("to", listed([...PLACES, STAY], "or"));
    const printed = this.printedRow();
    const row = printed && !this.hasOtherRangeThan(printed) ? printed : this.range(printed?.source.file);
    const [name, heading, pointer, description, dir] = ["name", "heading", "pointer", "description", "dir"].map((key) =>
      this.texts(key)?.find((text) => text.trim() !== ""),
    );
    const globs = to === "rule" ? (this.texts("paths") ?? printed?.globs) : undefined;
    if (to === "rule" && !printed && !globs) throw this.wrong(`${this.shown} goes to a rule, and so needs "paths".`);
    if (to === "nested" && dir === undefined && row.unit !== "import")
      throw this.wrong(`${this.shown} goes to a folder's CLAUDE.md, and so needs "dir".`);
    const takesDir = to === "nested" || to === "doc";
    const folder = takesDir && dir !== undefined ? realPathToBe(this.call.workspace, this.call.path(dir)) : undefined;
    return {
      row,
      to,
      globs,
      name,
      heading,
      description,
      pointer,
      dir: folder && (relative(this.subject.snapshot.root, folder) || "."),
    };
  }

  /** Other fields are the user's own, but a "keeps" that went unread would let a rule go. */
  private requireNoMisspeltField(): void {
    const stemOf = (key: string) => key.toLowerCase().replace(/[_-]|s$/g, "");
    for (const key of Object.keys(this.fields)) {
      const meant = FIELDS.find((field) => field !== key && stemOf(field) === stemOf(key));
      if (meant) throw this.wrong(`${this.shown} has "${key}". Write "${meant}".`);
    }
  }

  private printedRow(): Choice["row"] | undefined {
    const { id, checksum, saving, evidence } = this.fields;
    if (id === undefined) return undefined;
    if (typeof id !== "string" && typeof id !== "number") throw this.mustBe("id", "as --plan prints it");
    const { plan, isSameLength } = this.subject;
    const saved = { id: String(id), checksum: typeof checksum === "string" ? checksum : undefined };
    const row = findSavedRow(plan, { ...saved, saving: sizeFrom(saving), evidence, isSameLength });
    if (row) return row;
    throw saved.checksum === undefined
      ? this.wrong(
          `no row has the id ${JSON.stringify(id)}. For a range of your own, give "line" and "endLine" and no "id".`,
        )
      : this.changed();
  }

  /** The id of an import holds no line, so the import is found wherever it has got to. */
  private hasOtherRangeThan(row: MovableText): boolean {
    const { line = row.line, endLine } = this.fields;
    return row.unit !== "import" && (line !== row.line || (endLine !== undefined && endLine !== endLineOf(row)));
  }

  private range(file = this.namedFile()): MovableText {
    // Nothing else shows that the lines are still those that were meant.
    if (this.subject.isSameLength === false) throw this.changed();
    const count = file.document.lines().lineAt(file.document.text.length - 1) + 1;
    const [line, endLine] = [this.fields.line, this.fields.endLine];
    const length = `${this.call.shown(file.path)} has ${counted(count, "line")}`;
    if (!isWholeNumber(line, 1, count)) throw this.mustBe("line", `a line, counted from 1. ${length}`);
    // An editor shows an empty line after the last line break.
    if (!isWholeNumber(endLine, line, count + 1)) throw this.mustBe("endLine", `a line from ${line} on. ${length}`);
    return textInRange(originOf(this.subject.snapshot, file), { line, endLine });
  }

  private namedFile(): MemoryFile {
    const typed = this.texts("file")?.[0];
    const path = typed === undefined ? this.subject.path : realPathToBe(this.call.workspace, this.call.path(typed));
    const file = path === undefined ? undefined : this.subject.snapshot.memoryFileAt(path);
    if (!file || (file.path !== this.subject.path && this.subject.snapshot.inProject(file.path) === undefined))
      throw this.mustBe("file", "a memory file of the project, with its path from the current folder");
    return file;
  }

  keptLines(): number[] {
    const lines: unknown[] = [this.fields.keep ?? []].flat();
    if (!lines.every((line) => isWholeNumber(line, 1, Infinity))) throw this.mustBe("keep", "a list of line numbers");
    return lines;
  }

  private texts(key: string): string[] | undefined {
    const value = this.fields[key] ?? undefined;
    if (value === undefined) return undefined;
    const texts = stringsOf(value);
    if (texts.length !== [value].flat().length) throw this.mustBe(key, "text");
    if (texts.some((text) => text.includes(HIDDEN)))
      throw this.wrong(
        `"${key}" of ${this.shown} holds ${HIDDEN} in place of a secret. Write it out, or delete "${key}".`,
      );
    return texts;
  }

  private mustBe(key: string, expected: string): ConfigError {
    return this.wrong(`"${key}" of ${this.shown} must be ${expected}.`);
  }

  private changed(): ConfigError {
    return this.wrong(`${this.shown} has changed since the plan was made. Make a new one.`);
  }
}

const isWholeNumber = (value: unknown, min: number, max: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && min <= value && value <= max;

function sizeFrom(value: unknown): Size | undefined {
  const { lines, tokens } = isRecord(value) ? value : {};
  return typeof lines === "number" && typeof tokens === "number" ? { lines, tokens } : undefined;
}
