/** Ways to fix a rule's frontmatter. Each is offered only if Claude Code then reads the globs that were meant. */
import { lineBreakOf, withLineBreaks } from "../base/line-index";
import { textAt, type Span } from "../base/span";
import { rulePathsOf } from "../loading/rule-paths";
import { frontmatterFaultOf } from "../semantics/frontmatter-faults";
import { parseDocument, type Document } from "../syntax/document";
import { parseFrontmatter } from "../syntax/frontmatter";
import { looseFieldsOf, looseGlobsOf, type LooseField } from "../syntax/loose-yaml";
import { yamlString } from "./paths-frontmatter";
import { applyEdits, type TextEdit } from "./plan";

const LIST_ITEM = /^([ \t]*-[ \t]+)(\S(?:[ \t]*[^\s#]|#)*)(.*)$/gm;

/** Puts quotes where they are missing, and changes nothing else. */
export function quoting(document: Document): TextEdit[] | undefined {
  const { text, frontmatter } = document;
  const edits = (frontmatter ? looseFieldsOf(text, frontmatter.yaml) : []).flatMap((field) => {
    const quoted = field.name === "paths" || !parses(textAt(text, field)) ? quotedValue(field) : field.value;
    return quoted === field.value ? [] : { start: field.end - field.value.length, end: field.end, text: quoted };
  });
  return ifRepairing(document, edits);
}

function quotedValue({ name, value }: LooseField): string {
  if (value.includes("\n")) {
    return value.replace(LIST_ITEM, (line, marker: string, item: string, comment: string) => {
      const isSound = /^[\w./"']/.test(item) && parses(`key:\n- ${item}`);
      return isSound ? line : marker + yamlString(item.replace(/^["'`“”‘’]|["'`“”‘’]$/g, "")) + comment;
    });
  }
  if (name !== "paths") return ` ${yamlString(value.trim())}`;
  const isList = /^\s+[["'“‘`]/.test(value) && !/\s#/.test(value);
  return isList ? ` [${looseGlobsOf(value).map(yamlString).join(", ")}]` : value;
}

/** Writes `paths` again as a list of quoted globs. Its comments go above it. */
export function relisting(document: Document, paths: LooseField): TextEdit[] | undefined {
  const comments = paths.value.match(/(?<=\s)# .*/g) ?? [];
  const globs = looseGlobsOf(paths.value.replace(/^\s+includes?:/, ""));
  if (globs.some((glob) => /:(?:\s|$)|^\d+$|^(?:true|false)$/.test(glob))) return undefined;
  const text = withLineBreaks([...comments, pathsList(globs)].join("\n"), lineBreakOf(document.text));
  return ifRepairing(document, [{ start: paths.start, end: paths.end, text }]);
}

export const pathsList = (globs: readonly string[]): string =>
  ["paths:", ...globs.map((glob) => `  - ${yamlString(glob)}`)].join("\n");

/** Takes keys that stand elsewhere to the top, between proper dashes, or into the frontmatter that is there. */
export function hoisting(document: Document, yaml: Span, whole: Span): TextEdit[] | undefined {
  const { text, frontmatter } = document;
  const keys = `${textAt(text, yaml)
    .replace(/^([\w-]+)[ \t]*=/gm, "$1:")
    .trimEnd()}\n`;
  const at = frontmatter?.yaml.end ?? 0;
  const inserted = withLineBreaks(frontmatter ? keys : `---\n${keys}---\n`, lineBreakOf(text));
  return ifRepairing(document, [
    { start: at, end: at, text: inserted },
    { ...whole, text: "" },
  ]);
}

function parses(yaml: string): boolean {
  return !parseFrontmatter(`---\n${yaml}\n---\n`)?.error;
}

function ifRepairing({ text }: Document, edits: TextEdit[]): TextEdit[] | undefined {
  const after = parseDocument(applyEdits(text, edits));
  return rulePathsOf(after) && !frontmatterFaultOf(after, "rule") ? edits : undefined;
}
