/** The parts of a settings file that may be secret whatever they look like. */
import { createScanner } from "jsonc-parser";
import { memberOf, parseJson, spanOfJson } from "../../base/json-tree";
import { contains, textAt, type Span } from "../../base/span";
import { findSecretsInCommand } from "./secrets";
import { isQuantity, isSpeltAsPath, standsIn } from "./value-spelling";

const SECRET_NAME = /key|token|secret|pass|pwd?(?![a-z])|auth(?!or)|credential|cookie|header|dsn|salt|webhook/i;
/** An address with no scheme, as in `user/password@host`. */
const LOGIN_AT_HOST = /^[\w.-]+[:/][^\s/@]+@\w/;

/** Two words with a slash between them may as well be a password. */
const isPlainlyPath = (value: string): boolean =>
  /^[.~]+\//.test(value) || (isSpeltAsPath(value) && /^\/|^\w:|\.[a-z]+$/.test(value));

/** The values of `env` whose name or shape suggests a secret. Claude Code's own documentation puts keys there. */
export function environmentSecretsOf(json: string): Span[] {
  const variables = memberOf(parseJson(json, { allowTrailingComma: true }).tree, "env")?.value.children ?? [];
  return variables.flatMap(({ children: [name, value] = [] }) => {
    if (!name || value?.type !== "string") return [];
    const { start, end } = spanOfJson(value);
    const inside = { start: start + 1, end: end - 1 };
    const text = textAt(json, inside);
    if (isQuantity(text) || standsIn(text)) return [];
    if (SECRET_NAME.test(textAt(json, spanOfJson(name)))) return isPlainlyPath(text) ? [] : inside;
    return LOGIN_AT_HOST.test(text) || (!isSpeltAsPath(text) && findSecretsInCommand(text).length > 0) ? inside : [];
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
