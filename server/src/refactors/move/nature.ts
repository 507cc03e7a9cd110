/** What a piece of text is for, which decides whether it may leave the launch. */
import { derived, memoize } from "../../base/memo";
import { contains, startingIn, type Span } from "../../base/span";
import { isCommand } from "../../ecosystems";
import { headingContextOf } from "../../language/heading-context";
import { startsWith } from "../../language/phrases";
import { BANS } from "../../language/polarity";
import { isMostlyUnread, says, tokensOf } from "../../language/sentence";
import { Document } from "../../syntax/document";
import { shellCommandsIn } from "../../syntax/shell-commands";
import type { Statement } from "../../syntax/statements";
import type { Piece } from "./outline";

/** `display` is code, a drawing or a table. `advice` is a rule that says neither "must" nor "never". */
export type Nature = "ban" | "demand" | "advice" | "command" | "display" | "prose";

export const natureOf = (document: Document, piece: Piece): Nature => naturesOf(document)(piece);

export const isFirm = (nature: Nature): boolean => nature === "ban" || nature === "demand";

const naturesOf = derived((document: Document) =>
  memoize((piece: Piece): Nature => {
    const { block, text } = piece;
    if (block.kind === "heading") return says(text, ...BANS) ? "ban" : says(text, "emphasis") ? "demand" : "prose";
    if (block.kind === "code") return commandsWithin(document, piece).length > 0 ? "command" : "display";
    const statements = startingIn(document.statements(), piece);
    if (statements.some(isBan)) return "ban";
    if (statements.some(({ tableHeader }) => tableHeader))
      return commandsWithin(document, piece).length > 2 ? "command" : "display";
    // A sentence that cannot be read may be either.
    if (statements.some(({ text }) => isMostlyUnread(document) || says(text, "emphasis"))) return "demand";
    if (statements.some(advises)) return "advice";
    return commandsWithin(document, piece).length > 0 ? "command" : "prose";
  }),
);

const isBan = (statement: Statement): boolean =>
  says(statement.text, ...BANS) || headingContextOf(statement).negation !== undefined;

const advises = ({ text }: Statement): boolean =>
  [text, text.replace(/^\*\*[^*]+\*\*[\s:：—–-]*/, "")].some((part) =>
    startsWith(tokensOf(part), "habitVerbs", "avoid", "prefer", "no", "must", "only"),
  );

export const commandsWithin = (document: Document, span: Span): string[] =>
  shellCommandsIn(document)
    .filter(({ holder }) => contains(span, holder))
    .map(({ words }) => words.map(({ text }) => text).join(" "))
    .filter((line) => isCommand(line) || line.startsWith("./"));
