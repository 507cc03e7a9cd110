/** The parts of a settings file that may be secret whatever they look like. */
import { createScanner } from "jsonc-parser";
import { memberOf, parseJson, spanOfJson } from "../../base/json-tree";
import { contains, textAt, type Span } from "../../base/span";

/** A shorter value is a switch or a number. */
const MIN_SECRET_LENGTH = 6;

/** The values of `env`, where Claude Code's own documentation puts keys. */
export function environmentValuesOf(json: string): Span[] {
  const variables = memberOf(parseJson(json, { allowTrailingComma: true }).tree, "env")?.value.children ?? [];
  return variables.flatMap(({ children: [, value] = [] }) => {
    if (value?.type !== "string") return [];
    const { start, end } = spanOfJson(value);
    const inside = { start: start + 1, end: end - 1 };
    return inside.end - inside.start >= MIN_SECRET_LENGTH && /\D/.test(textAt(json, inside)) ? inside : [];
  });
}

/**
 * Any value of a setting may hold a secret of any shape: `env`, a hook's command or headers, a permission rule. So all are
 * private, as are comments, but for the patterns of `claudeMdExcludes`. In broken JSON, a value can pass for a key.
 */
export function privatePartsOf(json: string): Span[] | undefined {
  const { tree, error } = parseJson(json, { allowTrailingComma: true });
  if (error) return undefined;
  const excludes = memberOf(tree, "claudeMdExcludes")?.value;
  const tokens = tokensOf(json);
  return tokens.flatMap((token, at) => {
    const { start, end } = token;
    if (json[start] !== '"') return /[\d/-]/.test(json.charAt(start)) ? token : [];
    const isKey = json[tokens[at + 1]?.start ?? end] === ":";
    return isKey || (excludes && contains(spanOfJson(excludes), token)) ? [] : { start: start + 1, end: end - 1 };
  });
}

/** With comments, and without white space. */
function tokensOf(json: string): Span[] {
  const scanner = createScanner(json);
  const tokens: Span[] = [];
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const token = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    if (textAt(json, token).trim() !== "") tokens.push(token);
  }
  return tokens;
}
