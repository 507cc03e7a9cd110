import type { ShellCommand } from "../commands/shell-commands";
import type { Document } from "../syntax/document";
import { doubtAbout, type Doubt } from "./assertions";
import { startsWith } from "./phrases";
import { NEGATIONS } from "./polarity";
import { says, tokensOf } from "./sentence";
import { surroundingsOf, type Surroundings } from "./surroundings";

/** A comment in a code block speaks for its command as a sentence would. */
export function surroundingsOfCommand(document: Document, { holder, block, comment }: ShellCommand): Surroundings {
  const around = surroundingsOf(document, holder, block);
  if (block.kind !== "code") return around;
  const remark = tokensOf(comment.replaceAll("#", ""));
  return { ...around, sentence: remark, clauseAfter: remark };
}

export function doubtAboutCommand({ block, comment }: ShellCommand, around: Surroundings): Doubt | undefined {
  // Words that cannot be read may forbid the command. A block of commands seldom does.
  if (!around.isRead && block.kind === "code") return undefined;
  // "# in the app that embeds it".
  if (startsWith(tokensOf(comment), "containers") && says(comment, "projects")) return "elsewhere";
  return startsWith(tokensOf(comment), ...NEGATIONS, "example", "otherTimeTitles") ? "example" : doubtAbout(around);
}
