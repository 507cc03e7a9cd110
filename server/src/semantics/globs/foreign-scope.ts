/** Keys with which an author narrows a file, and which Claude Code does not read. */
import { textAt } from "../../base/span";
import { splitAtCommas } from "../../loading/braces";
import type { Document } from "../../syntax/document";
import { looseFieldsOf, looseGlobsOf, type LooseField } from "../../syntax/loose-yaml";

export interface ForeignScope {
  readonly field: LooseField;
  /** None where the key only says that the rule should not always apply. */
  readonly globs: readonly string[];
}

/** In lower case and without separators: those of Cursor, Copilot, Windsurf and Kiro, and slips for `paths`. */
const SCOPE_KEYS = /^(?:globs?|applyto|appliesto|paths?|file(?:match)?patterns?)$/;
/** These have other meanings too, so they count only with a wildcard. */
const VAGUE_KEYS = /^(?:files|includes?|patterns?|match|scope)$/;
const ALWAYS = /^(?:alwaysapply:true|trigger:alwayson|inclusion:always)/;
const MATCH_ALL = /^(?:\*\*\/)*(?:\*{1,2}|\*\.\*)$|^(?:null|~)$/;

const plain = (text: string): string => text.toLowerCase().replace(/[-_\s"']/g, "");

function fieldsOf({ text, frontmatter }: Document): LooseField[] {
  return frontmatter ? looseFieldsOf(text, frontmatter.yaml) : [];
}

function narrowingGlobs({ value }: LooseField): string[] {
  const globs = looseGlobsOf(value).flatMap((list) =>
    splitAtCommas(list).flatMap((part) => textAt(list, part).trim() || []),
  );
  return globs.some((glob) => MATCH_ALL.test(glob)) ? [] : globs;
}

/** `paths` one level down, as in `metadata.paths`. */
function nestedPaths(field: LooseField): LooseField[] {
  const value = /^[ \t]+paths:(.*(?:\r?\n[ \t]+-.*)*)/m.exec(field.value)?.[1];
  const isMap = /^[ \t]*\r?\n/.test(field.value);
  return isMap && value !== undefined ? [{ ...field, name: `${field.name}.paths`, value }] : [];
}

/** For a rule. */
export function foreignScopeOf(document: Document): ForeignScope | undefined {
  const fields = fieldsOf(document);
  const settles = (field: LooseField) =>
    ALWAYS.test(plain(textAt(document.text, field))) ||
    (field.name === "paths" && looseGlobsOf(field.value).length > 0);
  if (fields.some(settles)) return undefined;

  const scopes = fields.filter(
    ({ name, value }) => SCOPE_KEYS.test(plain(name)) || (VAGUE_KEYS.test(plain(name)) && /\*[./*]/.test(value)),
  );
  const narrowing = [...scopes, ...fields.flatMap(nestedPaths)].find((field) => narrowingGlobs(field).length > 0);
  if (narrowing) return { field: narrowing, globs: narrowingGlobs(narrowing) };
  if (scopes.some(({ value }) => looseGlobsOf(value).length > 0)) return undefined;
  const optional = fields.find((field) => plain(textAt(document.text, field)).startsWith("alwaysapply:false"));
  return optional && { field: optional, globs: [] };
}

/** For a file that is no rule. */
export function idlePathsOf(document: Document): LooseField | undefined {
  return fieldsOf(document).find((field) => field.name === "paths" && narrowingGlobs(field).length > 0);
}
