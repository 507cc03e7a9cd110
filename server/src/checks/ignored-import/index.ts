import { basename, extname, join } from "../../base/paths";
import { textAt } from "../../base/span";
import { code } from "../../base/wording";
import type { TextEdit } from "../../edits/plan";
import { importFaultsOf } from "../../semantics/file-faults";
import { pathToImport, type Miswritten } from "../../semantics/imports/import-faults";
import { loadsWith } from "../../semantics/imports/import-graph";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { isEnvironmentFile } from "../../syntax/hazards/credentials";
import { spellImport } from "../../syntax/imports";
import type { Check, Finding, Fix, Warrant } from "../check";
import { obstaclesOf, type Obstacle, type Obstacles } from "./import-obstacles";

const MAX_FILES_FOR_FOLDER = 20;

const CAUSES: Record<Obstacle, string> = {
  glued: "an import needs white space on both sides",
  keyword: "the path must follow the `@` at once, with no keyword",
  label: "the path must follow the `@` at once, not in a link",
  gap: "the path must follow the `@` at once, with no space",
  quoted: "a path cannot be in quotes or brackets",
  variable: "variables in a path are not expanded",
  space: "a path ends at the first space that has no backslash before it",
  encoded: "`%20` is not read as a space",
  backslash: "a path ends at a backslash, on Windows too",
  "wide-sign": "a full-width `＠` does not start an import",
  "first-character": "a path that starts with this character needs `./` before it",
  html: "imports are not read inside an HTML block, which runs to the next blank line",
  link: "the destination of a link is not an import",
  markup: "Markdown reads part of the path as emphasis",
  extension: "it does not import files of this type",
  folder: "it imports files, not folders",
  glob: "it does not expand wildcards",
};

const ADVICE: Partial<Record<Obstacle, string>> = {
  html: "Put a blank line before it.",
  markup: "Put the import in a list item, or rename the file.",
  extension: "Name the file in backticks, and Claude can read it when it needs to.",
  folder: "Import each file, or name the folder in backticks.",
  glob: "Import each file, or name the pattern in backticks.",
};

const REWRITES: Partial<Record<Obstacle, typeof freed>> = { html: outOfHtml, link: outOfLink, label: afterLabel };

export const ignoredImport: Check = {
  id: "ignored-import",
  severity: "warning",
  summary: "A file exists and is meant to be imported, but does not load.",
  explanation: `An import is an \`@\` after white space, and its path runs to the next white space. Punctuation at its end is dropped only
after \`.md\`. So \`(@a.md)\`, \`@package.json,\` and \`参见@a.md\` load nothing. Nor do paths in quotes, paths with a bare space,
\`@import a.md\`, imports inside an HTML block, folders, globs, and files of some types, such as \`.mdx\` and \`.prisma\`.

The check keeps quiet on code and comments, and is a hint where the file loads anyway. The fix rewrites the import so
that it loads. It is safe where it only escapes a space, or separates the import from the text that touches it.`,
  example: {
    bad: { "CLAUDE.md": "Scripts are in @package.json, so look there.\n", "package.json": "{}\n" },
    good: { "CLAUDE.md": "Scripts are in @package.json so look there.\n", "package.json": "{}\n" },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    for (const fault of importFaultsOf(file, snapshot.project))
      if (fault.kind === "miswritten") yield finding(fault, file, snapshot);
  },
};

function finding(fault: Miswritten, file: MemoryFile, snapshot: Snapshot): Finding {
  const { path, document } = file;
  const { reading, meant, meantKind, isMisplaced } = fault;
  const obstacles = obstaclesOf(document.text, fault);
  const { main } = obstacles;
  const spell = (target: string) => spellImport(pathToImport(snapshot.project, path, target, reading.path));
  const fix = (title: string, edit: TextEdit, warrant?: Warrant): Fix => ({
    title,
    warrant,
    edit: (plan) => plan.replace(path, edit, edit.text),
  });

  const fixes: Fix[] = [];
  if (meantKind !== "file" || main === "extension") {
    const files = meantKind === "file" ? [] : markdownIn(meant, snapshot).filter((other) => other !== path);
    if (files.length > 0 && files.length <= MAX_FILES_FOR_FOLDER && fault.sign.block.kind !== "html")
      fixes.push(fix("Import each Markdown file in it", freed(document, fault, obstacles, files.map(spell).join(" "))));
    fixes.push(fix("Name it in backticks instead", { ...reading, text: `\`${reading.path}\`` }));
  } else if (main !== "markup") {
    // `@a.ts:10` may only point at a line, and `me@a.md` may be an address.
    const mayBeNoImport =
      /^:\d/.test(document.text.slice(reading.end, reading.end + 2)) ||
      /\w/.test(document.text[reading.start - 1] ?? "");
    const onlyRespells =
      ["glued", "space", "quoted"].includes(main) &&
      !isMisplaced &&
      !mayBeNoImport &&
      !isEnvironmentFile(basename(meant));
    const rewrite = REWRITES[main] ?? freed;
    fixes.push(
      fix(
        "Rewrite the import so that it loads",
        rewrite(document, fault, obstacles, spell(meant)),
        onlyRespells ? "respelling" : undefined,
      ),
    );
  }

  const cause = main === "extension" ? `it does not import ${code(extname(meant))} files` : CAUSES[main];
  const also = isMisplaced ? ", and a path starts from this file's folder" : "";
  const advice = isEnvironmentFile(basename(meant))
    ? "Remove the import, since the file may hold secrets."
    : (ADVICE[main] ?? `Write ${code(spell(meant))}${main === "glued" ? " between spaces" : ""}.`);
  const loadsAnyway = loadsWith(file, snapshot.loader, meant);
  const name = code(meantKind === "glob" ? reading.path : snapshot.label(meant));
  const effect = loadsAnyway
    ? `This import does not work, though ${name} loads anyway`
    : `Claude Code does not load ${name}`;
  return {
    span: reading,
    severity: loadsAnyway ? "hint" : undefined,
    message: `${effect}: ${cause}${also}. ${advice}`,
    fixes,
  };
}

const markdownIn = (folder: string, { workspace }: Snapshot): string[] =>
  workspace.list(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));

/** With a space on each side that needs one. Quotes around the whole import go. */
function freed({ text }: Document, { reading }: Miswritten, glue: Obstacles, spelt: string): TextEdit {
  const { start, end } = reading;
  const around = (text[start - 1] ?? "") + (text[end] ?? "");
  if (/^(?:""|''|“”|‘’)$/.test(around)) {
    const [before, after] = [text[start - 2], text[end + 1]].map((next) => (next?.trim() ? " " : ""));
    return { start: start - 1, end: end + 1, text: `${before ?? ""}${spelt}${after ?? ""}` };
  }
  const spaceAfter = glue.isGluedAfter || (glue.isGluedBefore && /^(?:\(\)|\[\])$/.test(around));
  return { start, end, text: `${glue.isGluedBefore ? " " : ""}${spelt}${spaceAfter ? " " : ""}` };
}

/** A blank line ends an HTML block. */
function outOfHtml(document: Document, fault: Miswritten, glue: Obstacles, spelt: string): TextEdit {
  const lines = document.lines();
  const line = lines.spanOf(lines.lineAt(fault.reading.start));
  const edit = freed(document, fault, glue, spelt);
  const before = document.text.slice(line.start, edit.start).trimStart();
  if (before.startsWith("<")) return { ...fault.reading, text: `\n\n${spelt}\n\n` };
  const isBeforeTag = lines
    .textOf(lines.lineAt(line.start) + 1)
    .trimStart()
    .startsWith("<");
  return {
    ...line,
    text: `\n${before}${edit.text}${document.text.slice(edit.end, line.end)}${isBeforeTag ? "\n" : ""}`,
  };
}

function afterLabel(document: Document, fault: Miswritten, glue: Obstacles, spelt: string): TextEdit {
  const label = /\[(.*?)\]/.exec(textAt(document.text, fault.reading))?.[1] ?? "";
  const saysMore = !fault.reading.path.endsWith(label);
  return freed(
    document,
    fault,
    { ...glue, isGluedAfter: /\S/.test(document.text[fault.reading.end] ?? "") },
    saysMore ? `${label}: ${spelt}` : spelt,
  );
}

function outOfLink({ text }: Document, { sign }: Miswritten, _glue: Obstacles, spelt: string): TextEdit {
  const label = textAt(text, { start: sign.run.start + 1, end: sign.start - 2 });
  const { start, end } = sign.run;
  return { start, end, text: `${label}: ${spelt}${text[end]?.trim() ? " " : ""}` };
}
