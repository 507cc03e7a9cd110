/** What stands between a miswritten import and its file. */
import { hasImportableExtension } from "../../loading/extensions";
import type { Miswritten } from "../../semantics/imports/import-faults";
import type { Flaw } from "../../syntax/at-signs";
import { spellImport } from "../../syntax/imports";

export type Obstacle =
  Flaw | "folder" | "glob" | "extension" | "html" | "link" | "markup" | "first-character" | "glued";

export interface Obstacles {
  /** The one to tell. */
  readonly main: Obstacle;
  /** Whether a space is missing on either side. */
  readonly isGluedBefore: boolean;
  readonly isGluedAfter: boolean;
}

const DROPPED_AFTER_MARKDOWN = /^[.,;:!?)\]}]*(?:\s|$)/;

export function obstaclesOf(text: string, fault: Miswritten): Obstacles {
  const { sign, reading, meant } = fault;
  const after = text.slice(reading.end, Math.min(Math.max(reading.end, sign.run.end), reading.end + 20));
  const isGluedBefore = sign.start > sign.run.start && /\S/.test(text[sign.start - 1] ?? "");
  const isGluedAfter = /^[^\s#]/.test(after) && !(/\.md$/i.test(meant) && DROPPED_AFTER_MARKDOWN.test(after));
  return { main: mainObstacle(fault), isGluedBefore, isGluedAfter };
}

function mainObstacle({ sign, reading, meant, meantKind }: Miswritten): Obstacle {
  if (meantKind !== "file") return meantKind;
  if (!hasImportableExtension(meant)) return "extension";
  if (sign.block.kind === "html") return "html";
  if (sign.isInLink) return "link";
  if (reading.flaw) return reading.flaw;
  if (reading.end > sign.run.end) return "markup";
  return spellImport(reading.path).startsWith("@./") && !reading.path.startsWith("./") ? "first-character" : "glued";
}
