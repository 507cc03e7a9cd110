/** Where a ban on code holds, as its sentence says: "in tests", "from `src/core/`", "in production code". */
import { splitAt } from "../../base/collections";
import { PROGRAMMING_LANGUAGES } from "../../ecosystems";
import { isPath } from "../../syntax/path-spelling";
import { hasRole, isListed, type Term } from "./terms";

export type Area =
  | { readonly kind: "tests" }
  /** All that is not a test, unless the word is the name of a layer: "Application code". */
  | { readonly kind: "production"; readonly word: string }
  | { readonly kind: "language"; readonly id: string }
  | { readonly kind: "path"; readonly path: string }
  /** Words that may name a folder. Unless `isCode` says that they name a part of the code, they may be a condition: "hot paths". */
  | { readonly kind: "words"; readonly words: readonly string[]; readonly isCode: boolean };

const MAX_WORDS = 3;

/** Undefined if some of the terms name no place. None if they name the whole project. */
export function areasIn(terms: readonly Term[]): Area[] | undefined {
  const areas = splitAt(terms, (term) => hasRole(term, "or", "and", "comma")).map(areaIn);
  return areas.every((area) => area !== undefined) ? areas.flat() : undefined;
}

function areaIn(terms: readonly Term[]): Area[] | undefined {
  const isCode = terms.some((term) => isListed(term, "partNouns", "targetNouns", "codeAreas"));
  const telling = terms.filter(
    (term) =>
      isListed(term, "shippedCode") ||
      !(
        hasRole(term, "filler", "every", "within", "closesWithin", "write") ||
        isListed(term, "partNouns", "targetNouns", "codeAreas")
      ),
  );
  if (
    telling.some(
      (term) => !term.isCode && !hasRole(term, "action", "thing", "qualifier", "unknown", "literal", "title"),
    )
  )
    return undefined;
  const paths = telling.filter(({ text, word }) => word.role === "literal" && isPath(text) && !/[()]$/.test(text));
  if (paths.length > 0) return paths.map(({ text }) => ({ kind: "path", path: text }));
  if (telling.length === 0) return [];
  if (telling.length > MAX_WORDS) return undefined;
  if (telling.every((term) => isListed(term, "shippedCode")))
    return [{ kind: "production", word: telling[0]?.text ?? "" }];
  if (telling.at(-1)?.word.id === "test" || /^tests?\b/.test(telling.at(-1)?.text ?? "")) return [{ kind: "tests" }];
  const language = telling.find(({ word }) => PROGRAMMING_LANGUAGES.has(word.id));
  if (language) return [{ kind: "language", id: language.word.id }];
  return [{ kind: "words", words: telling.map(({ text }) => text), isCode }];
}
