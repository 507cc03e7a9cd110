/** A rule's `paths`, as Claude Code reads and matches them: like .gitignore, ignoring case. */
import { derived, lazy } from "../base/memo";
import { shift, spanOf, textAt, type Span } from "../base/span";
import type { Document } from "../syntax/document";
import type { YamlString } from "../syntax/frontmatter";
import { BraceBudget, splitAtCommas } from "./braces";
import { PatternList } from "./pattern-list";

export const MAX_PATTERNS = 1000;

export interface Glob {
  /** As the author wrote it. */
  readonly text: string;
  /** What is matched: braces expanded, and a final `/**` dropped. */
  readonly patterns: readonly string[];
  /** Whether its braces were left as they are, for giving too many patterns. */
  readonly overflows: boolean;
}

export interface WrittenGlob extends Glob, Span {
  /** The YAML string that holds it, alone or between commas. */
  readonly source: YamlString;
}

export class RulePaths<Item extends Glob = Glob> {
  constructor(readonly globs: readonly Item[]) {}

  /** For globs that are in no file yet. */
  static of(texts: readonly string[]): RulePaths {
    const readGlob = globReader();
    return new RulePaths(
      texts.flatMap((text) => splitAtCommas(text).map(({ start, end }) => readGlob(text.slice(start, end).trim()))),
    );
  }

  /** Whether the globs amount to no condition, so that the rule loads always. */
  get isUnconditional(): boolean {
    return this.globs.every(({ patterns }) => patterns.every((pattern) => pattern === "**"));
  }

  /** Takes a path relative to the rule's base folder. */
  matches(path: string): boolean {
    return this.matcher().indexFor(path) >= 0;
  }

  /** The glob that makes the rule load for a path. */
  globFor(path: string): Item | undefined {
    if (!this.matches(path)) return undefined;
    return this.globs.find((glob) => alone(glob).matches(path));
  }

  private readonly matcher = lazy(() => new PatternList(this.globs.flatMap(({ patterns }) => patterns)));
}

/** One glob, as if the rule had no other. */
export const alone = derived((glob: Glob) => new RulePaths([glob]));

/** Undefined if the document has no condition, and so loads always. */
export const rulePathsOf = derived((document: Document): RulePaths<WrittenGlob> | undefined => {
  const paths = new RulePaths(globsOf(document));
  return paths.isUnconditional ? undefined : paths;
});

/** Other agents keep their globs under other keys. */
export function globsOf(document: Document, key = "paths"): WrittenGlob[] {
  const readGlob = globReader();
  return (document.frontmatter?.fields.get(key)?.strings ?? []).flatMap((source) => {
    const written = textAt(document.text, source);
    let from = 0;
    return splitAtCommas(source.value).flatMap((part) => {
      const text = source.value.slice(part.start, part.end).trim();
      if (text === "") return [];
      // Escapes and folded lines make the value differ from its source.
      const at = written.indexOf(text, from);
      if (at >= 0) from = at + text.length;
      const span = at >= 0 ? shift({ start: at, end: from }, source.start) : spanOf(source);
      return [{ ...readGlob(text), source, ...span }];
    });
  });
}

/** The globs of one rule share a budget of patterns. */
function globReader(): (text: string) => Glob {
  const budget = new BraceBudget(MAX_PATTERNS);
  return (text) => {
    const expanded = budget.expand(text);
    const patterns = (expanded ?? [text]).map((pattern) => pattern.replace(/\/\*\*$/, "")).filter(Boolean);
    return { text, patterns, overflows: !expanded };
  };
}
