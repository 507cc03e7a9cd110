/** All that loading needs of a file's text. While that stays the same, so does what loads. */
import { isDeepStrictEqual } from "node:util";
import { derived } from "../base/memo";
import { documentOf } from "../syntax/document";
import type { Import } from "../syntax/imports";
import type { FileText } from "../workspace/workspace";
import { rulePathsOf, type RulePaths, type WrittenGlob } from "./rule-paths";
import { sentTextOfFile } from "./sent-text";

export interface LoadSummary {
  readonly imports: readonly SummarizedImport[];
  readonly frontmatter: string;
  readonly paths: RulePaths<WrittenGlob> | undefined;
  /** Whether nothing of it would be sent. */
  readonly isEmpty: boolean;
}

/** It has no span, which would change with each keystroke above it. */
export interface SummarizedImport extends Pick<Import, "path" | "inSourceOnly"> {
  /** Among its document's imports. */
  readonly position: number;
}

export const loadSummaryOf = derived((file: FileText): LoadSummary => {
  const document = documentOf(file);
  return {
    imports: document.imports().map(({ path, inSourceOnly }, position) => ({ path, inSourceOnly, position })),
    frontmatter: document.text.slice(0, document.bodyStart),
    paths: rulePathsOf(document),
    isEmpty: sentTextOfFile(file).text === "",
  };
});

export const loadAlike = (a: LoadSummary, b: LoadSummary): boolean =>
  a.isEmpty === b.isEmpty && a.frontmatter === b.frontmatter && isDeepStrictEqual(a.imports, b.imports);
