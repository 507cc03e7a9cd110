/** A ban on code and its breaches in words, which the list, the questions and the preview share. */
import type { CodeRule } from "../../../../../hooks/code/code-rule";
import { unique } from "../../../base/collections";
import { code, counted, listed, shortened } from "../../../base/wording";
import type { CodeSearch } from "../../../project/code-search";

const MAX_SAMPLES = 3;
const MAX_SAMPLE_LENGTH = 100;

type Found = Pick<CodeSearch, "breaches" | "limit">;

const quoted = (texts: readonly string[], conjunction: "and" | "or") =>
  listed(
    texts.map((text) => code(text)),
    conjunction,
  );

/** "`eval(` or an import of `pickle`, in `src/**`, except `src/legacy/**`". */
export function describeCodeRule({ code: patterns = [], imports = [], paths = [], except = [] }: CodeRule): string {
  const banned = [quoted(patterns, "or"), imports.length > 0 ? `an import of ${quoted(imports, "or")}` : ""];
  const where = paths.length > 0 && !paths.includes("**") ? quoted(paths, "and") : "any source file";
  return `${banned.filter(Boolean).join(", or ")}, in ${where}${except.length > 0 ? `, except ${quoted(except, "and")}` : ""}`;
}

/** "12 breaches in 3 files". A search that reached a limit gives only the least that there are. */
export function countOf({ breaches, limit }: Found): string {
  if (breaches.length === 0) return limit ? "not wholly searched" : "no breach";
  const files = unique(breaches.map(({ file }) => file)).length;
  return `${limit ? "at least " : ""}${counted(breaches.length, "breach", "breaches")} in ${counted(files, "file")}`;
}

export const sampleOf = ({ file, line, text }: Found["breaches"][number]): string =>
  `${file}:${line}: ${shortened(text, MAX_SAMPLE_LENGTH)}`;

/** From all over the project, since the first few are often of one file. */
export function samplesOf<Breach>(breaches: readonly Breach[]): Breach[] {
  const count = Math.min(breaches.length, MAX_SAMPLES);
  return Array.from({ length: count }, (_, at) => breaches[Math.floor((at * breaches.length) / count)] as Breach);
}
