/** The `@path` imports of the other agents. Unlike Claude Code's, they count anywhere but in code. */
import { countLeading } from "../../base/collections";
import { derived } from "../../base/memo";
import { dirname, isAbsolute, isInside, resolve } from "../../base/paths";
import type { Span } from "../../base/span";
import type { Document } from "../../syntax/document";
import { fromNative } from "../../workspace/platform";
import { entryTextOf } from "../entry-text";
import type { AgentEntry, AgentEnvironment } from "./environment";

export interface ImportSyntax {
  /** Global. It matches from the `@` to the end of the path. */
  readonly pattern: RegExp;
  readonly maxHops: number;
  readonly takesAbsolutePaths: boolean;
  /** Whether the imports of a file that the agent looks for are followed. By default they all are. */
  readonly startsFrom?: (path: string) => boolean;
  /** Which imports it follows, as a sentence. */
  readonly rule: string;
}

/** A file and, depth first, its imports, each of them once. */
export function withImports(environment: AgentEnvironment, top: AgentEntry, syntax?: ImportSyntax): AgentEntry[] {
  if (!syntax || syntax.startsFrom?.(top.path) === false) return [top];
  const { workspace } = environment;
  const boundary = top.scope === "user" ? dirname(top.path) : environment.root;
  const seen = new Set([top.realPath]);

  const follow = (importer: AgentEntry): AgentEntry[] => [
    importer,
    ...importsIn(entryTextOf(workspace, importer).document, syntax).flatMap(({ written, span }, position) => {
      const path = fromNative(workspace.platform.os, written);
      const target = resolve(dirname(importer.path), path);
      if (!isInside(boundary, target) || (isAbsolute(path) && !syntax.takesAbsolutePaths)) return [];
      const [entry] = environment.open([target], top.scope);
      if (!entry || seen.has(entry.realPath)) return [];
      const [hops, importedAt] = [importer.hops + 1, { path: importer.realPath, span }];
      if (hops > syntax.maxHops) {
        const detail = `It is ${hops} imports deep, and only ${syntax.maxHops} are followed.`;
        const remedy = "Import it from a file nearer the top.";
        environment.skip({ path: target, reason: "too-deep", detail, remedy, cause: importedAt });
        return [];
      }
      seen.add(entry.realPath);
      const via = { importer, import: { path: written, inSourceOnly: false, position } };
      return follow({ ...entry, hops, via, importedAt, trigger: top.trigger });
    }),
  ];
  return follow(top);
}

function importsIn(document: Document, { pattern }: ImportSyntax): { written: string; span: Span }[] {
  return [...document.text.matchAll(pattern)].flatMap(({ 0: text, index: start }) => {
    const code = codeIn(document);
    const isInCode = start < (code[countLeading(code, (span) => span.start <= start) - 1]?.end ?? 0);
    return isInCode ? [] : { written: text.slice(1), span: { start, end: start + text.length } };
  });
}

/** The fences and the code spans, in source order. */
const codeIn = derived((document: Document): readonly Span[] =>
  document
    .allBlocks()
    .flatMap((block): readonly Span[] =>
      block.language === undefined ? block.inlines.filter(({ kind }) => kind === "code") : [block],
    ),
);
