import { code, counted } from "../base/wording";
import type { Entry } from "../loading/entry";
import type { SentText } from "../loading/sent-text";
import type { Snapshot } from "../snapshot/snapshot";

/** "~140", "~1.4k". */
export function approximately(tokens: number): string {
  return tokens < 1000 ? `~${tokens}` : `~${(tokens / 1000).toFixed(tokens < 10_000 ? 1 : 0)}k`;
}

export const sizeInWords = (sent: SentText): string =>
  `${counted(sent.lines(), "line")}, ${approximately(sent.tokens())} tokens`;

/** Completes "Loads …". */
export function whenInWords({ trigger }: Entry, snapshot: Snapshot): string {
  if (!trigger) return "at launch";
  const folder = trigger.folder === snapshot.root ? "" : ` in ${code(`${snapshot.label(trigger.folder)}/`)}`;
  if (!trigger.paths) return `for files${folder}`;
  const [first, ...rest] = trigger.paths.globs;
  return `for ${code(first?.text ?? "", 60)}${rest.length > 0 ? ` and ${counted(rest.length, "more glob")}` : ""}${folder}`;
}

/** For places that show no Markdown. */
export const plain = (words: string): string => words.replaceAll("`", "");
