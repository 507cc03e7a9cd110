/** Each name that may be one of the code's, and whether any source has it. */
import { spansMatching } from "../../base/matches";
import { spanOf, textAt, type Span } from "../../base/span";
import { SHELL_LANGUAGE } from "../../commands/shell-commands";
import { query } from "../../evidence/query";
import { isDistinctive } from "../../project/name-uses";
import type { Document } from "../../syntax/document";
import { namesIn } from "../names";
import type { CheckedFile, Suspect } from "../resolver";
import type { Reference } from "./reference";

/** A name that a sample calls, or a type: its variables are made up. */
const USED_IN_SAMPLE = /\b(?:[A-Z]\w{4,80}\b|[a-z]\w{4,80}(?=\())/g;

export function listNames({ document }: CheckedFile): Suspect<Reference>[] {
  const named = namesIn(document).map((mention) => searchedFor(mention.name, spanOf(mention), "name"));
  // A sample has so many names that only those which no source has are worth a reader's time.
  const sampled = namesInSamples(document).map((span): Suspect<Reference> => {
    const search = searchedFor(textAt(document.text, span), span, "name");
    return { ...search, judge: (facts) => search.judge(facts).filter(({ state }) => state === "missing") };
  });
  return [...named, ...sampled];
}

export function searchedFor(word: string, span: Span, kind: Reference["kind"]): Suspect<Reference> {
  const isAbsent = query(["is absent", word], (_, search) => search.isAbsent(word));
  return {
    queries: [isAbsent],
    judge(facts) {
      const answer = facts.valueOf(isAbsent);
      if (answer === undefined) return [{ ...span, kind, state: "unknown", detail: "the sources were not searched" }];
      return [{ ...span, kind, state: answer ? "missing" : "found" }];
    },
  };
}

const namesInSamples = (document: Document): Span[] =>
  document
    .allBlocks()
    .filter(({ kind, language }) => kind === "code" && !SHELL_LANGUAGE.test(language ?? ""))
    .flatMap((block) => spansMatching(USED_IN_SAMPLE, document.text, block))
    .filter((name) => isDistinctive(textAt(document.text, name)));
