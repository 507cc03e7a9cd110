import { join } from "../base/paths";
import { touches, type Span } from "../base/span";
import { counted } from "../base/wording";
import type { Refusal } from "../loading/entry";
import { hasImportableExtension } from "../loading/extensions";
import { importTarget } from "../loading/import-target";
import { MAX_HOPS } from "../loading/walk";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { Document } from "../syntax/document";
import { spellImport } from "../syntax/imports";

export interface Completion {
  readonly kind: "file" | "folder" | "key";
  readonly label: string;
  readonly detail?: string;
  /** What it replaces, and with what. */
  readonly span: Span;
  readonly text: string;
}

const MAX_ITEMS = 500;
const PARTIAL_IMPORT = /(?<=^|[\s*_>[])@((?:[^\s\\@]|\\ )*)$/;
const PARTIAL_GLOB = /[^\s"',[]*$/;

export function completionsAt(file: MemoryFile, offset: number, snapshot: Snapshot): Completion[] {
  const { document } = file;
  const lines = document.lines();
  const typed = document.text.slice(Math.max(lines.startOf(lines.lineAt(offset)), offset - 1000), offset);
  const inFrontmatter = document.frontmatter && touches(document.frontmatter.yaml, offset);
  if (!inFrontmatter) return importCompletions(file, offset, typed, snapshot);
  return file.kind === "rule" ? frontmatterCompletions(file, offset, typed, snapshot).slice(0, MAX_ITEMS) : [];
}

function importCompletions(file: MemoryFile, offset: number, typed: string, snapshot: Snapshot): Completion[] {
  const { workspace, gitIgnore } = snapshot.project;
  const partial = PARTIAL_IMPORT.exec(typed)?.[1];
  if (partial === undefined || file.scope === "auto-memory") return [];
  const span = { start: offset - partial.length - 1, end: offset };
  const isLastHop = file.entries.length > 0 && file.entries.every(({ hops }) => hops >= MAX_HOPS);
  if (isLastHop || !startsImport(file.document, span)) return [];

  const written = partial.slice(0, partial.lastIndexOf("/") + 1).replaceAll("\\ ", " ");
  const folder = importTarget(workspace.platform, file.path, written || "./");
  const candidates = workspace
    .list(folder)
    .flatMap((name) => {
      const [path, text] = [join(folder, name), spellImport(written + name)];
      const kind = workspace.kindOf(path);
      const isOffered =
        kind === "folder" || (kind === "file" && hasImportableExtension(path) && readsAs(text, written + name));
      if (!isOffered || name === ".git" || gitIgnore.ignores(path, kind) || workspace.realPath(path) === file.path)
        return [];
      return [{ kind, name, path, text }];
    })
    .slice(0, MAX_ITEMS);

  const refusals = refusalsOf(
    file,
    candidates.filter(({ kind }) => kind === "file").map(({ text }) => text),
    snapshot,
  );
  return candidates.flatMap(({ kind, name, path, text }): Completion[] => {
    if (kind === "folder") return [{ kind, label: `${name}/`, span, text: `${text}/` }];
    const reason = refusals.get(workspace.realPath(path) ?? path);
    if (reason !== undefined && reason !== "needs-approval") return [];
    return [{ kind, label: name, span, text, detail: reason && "Needs each user's approval" }];
  });
}

/** Only the loader knows what will really load, so it is given a file that imports them all. */
function refusalsOf(file: MemoryFile, imports: readonly string[], snapshot: Snapshot): Map<string, Refusal["reason"]> {
  const frontmatter = file.document.text.slice(0, file.document.bodyStart);
  const { refusals } = snapshot.with(new Map([[file.path, `${frontmatter}\n${imports.join("\n")}\n`]])).inventory();
  return new Map(
    refusals.filter(({ via }) => via?.importer.realPath === file.path).map(({ path, reason }) => [path, reason]),
  );
}

/** Not in code, a comment or an HTML block. */
function startsImport(document: Document, span: Span): boolean {
  const trial = new Document(`${document.text.slice(0, span.start)}@a${document.text.slice(span.end)}`);
  return trial.imports().some(({ start }) => start === span.start);
}

/** Markdown takes some names apart, such as `__init__.py`. */
function readsAs(text: string, path: string): boolean {
  return (
    /^@[a-z0-9./-]+$/i.test(text) ||
    new Document(text).imports()[0]?.path.replace(/^\.\//, "") === path.replace(/^\.\//, "")
  );
}

/** Reads the lines and not the YAML, which is broken for as long as one is typing. */
function frontmatterCompletions(file: MemoryFile, offset: number, typed: string, snapshot: Snapshot): Completion[] {
  const { text, frontmatter } = file.document;
  if (/^[a-z]*$/i.test(typed)) {
    const span = { start: offset - typed.length, end: offset };
    const hasPaths = /^paths:/m.test(text.slice(0, frontmatter?.yaml.end));
    return hasPaths
      ? []
      : [{ kind: "key", label: "paths", detail: "Load this rule only for matching files", span, text: "paths:\n  - " }];
  }
  const key = [...text.slice(0, offset).matchAll(/^([\w-]+):/gm)].at(-1)?.[1];
  const base = snapshot.inProject(file.folder);
  if (key !== "paths" || base === undefined || /^paths:?$/.test(typed) || /^\s*-$/.test(typed)) return [];

  const partial = PARTIAL_GLOB.exec(typed)?.[0] ?? "";
  const written = partial.slice(0, partial.lastIndexOf("/") + 1);
  const span = { start: offset - partial.length + written.length, end: offset };
  const parent = [base, ...written.replace(/^!/, "").split("/")].filter(Boolean).join("/");
  const prefix = parent === "" ? "" : `${parent}/`;
  return snapshot.index
    .folders()
    .filter((folder) => folder.startsWith(prefix) && !folder.includes("/", prefix.length))
    .map((folder) => {
      const name = folder.slice(prefix.length);
      // A bracket needs a backslash, which YAML's kinds of quotes read differently. A class of one works in all.
      const glob = `${name.replace(/[[*?]/g, "[$&]")}/**`;
      return {
        kind: "folder",
        label: `${name}/**`,
        detail: counted(snapshot.index.filesUnder(folder).length, "file"),
        span,
        text: glob,
      };
    });
}
