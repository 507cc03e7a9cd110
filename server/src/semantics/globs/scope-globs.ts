import { globsOf, type WrittenGlob } from "../../loading/rule-paths";
import type { MemoryFile } from "../../snapshot/memory-files";

const KEYS: Partial<Record<MemoryFile["kind"], readonly string[]>> = {
  rule: ["paths"],
  skill: ["paths"],
  instructions: ["applyTo", "globs"],
};

/** The globs by which a file's frontmatter says what it is for, under Claude Code's key, Copilot's or Cursor's. */
export const scopeGlobsOf = ({ kind, document }: MemoryFile): WrittenGlob[] =>
  (KEYS[kind] ?? []).flatMap((key) => globsOf(document, key));
