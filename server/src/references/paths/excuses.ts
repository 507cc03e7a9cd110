/** What the text around a missing path may say in its defence. */
import { textAt } from "../../base/span";
import {
  doubtAbout,
  isElsewhere,
  isIndefinite,
  isMade,
  isSample,
  mayBeElsewhere,
  type Doubt,
} from "../../prose/assertions";
import { denialOf } from "../../prose/denials";
import { endsWith, has, startsWith } from "../../prose/phrases";
import type { Surroundings } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import type { Mention } from "../../syntax/mentions";
import { isInPlace, type UnresolvedPath } from "./path-evidence";

/** History settles that it was this project's, and not what the sentence asks: "no `utils.ts`". */
export function isDeniedDespiteProof({ form, path, block }: Mention, around: Surroundings): boolean {
  if (form === "link" || !around.isRead) return false;
  // Even under "Legacy", a block of commands is there to be run.
  if (form === "script" && block.kind === "code") return denialOf(around) === "negated";
  if (endsWith(around.opening, "creations")) return true;
  if (path.slice(0, -1).includes("/")) return denialOf(around) !== undefined;
  return doubtAbout(around) !== undefined || isIndefinite(around);
}

/** Why a path may be missing without the text being wrong. */
export type Excuse = Doubt | "indefinite" | "created";

/** Undefined if the text says that the path is here, today. */
export function excuseInText(unresolved: UnresolvedPath): Excuse | undefined {
  const { mention, kind, hasParent, miscased, siblings } = unresolved;
  const around = unresolved.around();
  if (mention.form === "link" && isLabelledExample(around)) return "example";
  if (mention.form === "link") return !hasParent && isElsewhere(around) ? "elsewhere" : undefined;
  if (!around.isRead && mention.block.kind === "code") return undefined;
  if (!around.isRead) {
    // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
    const isEntry = countWords(around.before) === 0 && (around.after[0]?.word?.role ?? "colon") === "colon";
    return miscased !== undefined || (isEntry && siblings.mostlyExist(unresolved)) ? undefined : "unread-language";
  }
  if (!mention.path.includes("/") && isListedUnderHome(mention, unresolved.document)) return "elsewhere";
  if (isInQuotation(mention, unresolved.document)) return "example";
  if (mayBeElsewhere(around) && !isInPlace(unresolved)) return "elsewhere";
  if (isSample(around) && !siblings.mostlyExist(unresolved)) return "example";
  return (
    doubtAbout(around) ??
    (isIndefinite(around) ? "indefinite" : isMade(around, kind !== "file") && !isCopied(around) ? "created" : undefined)
  );
}

/** "Example: [a](b)" may show how to write a link, where "for example, see [a](b)" gives one to follow. */
const isLabelledExample = ({ before }: Surroundings): boolean =>
  countWords(before) === 1 && before.at(-1)?.word?.role === "colon" && has(before, "example");

/** In the midst of what somebody might say. A name in quotes of its own is only marked. */
function isInQuotation({ block, holder }: Mention, { text }: Document): boolean {
  const before = block.kind === "code" ? "" : text.slice(block.start, holder.start).replace(/`[^`]*`/g, "");
  return before.split('"').length % 2 === 0 && / "[^"]{20,}$/.test(before);
}

/** In "copy `a` to `b`", only `b` is made. */
const isCopied = ({ after }: Surroundings): boolean => after[1]?.kind === "code" && startsWith(after, "destinations");

/** In a list that gives a folder in the user's home, bare names are the files there. */
function isListedUnderHome({ block }: Mention, { text }: Document): boolean {
  const list = block.parent?.parent;
  return list !== undefined && /`(?:~|\$HOME)\/[^`]*\/`/.test(textAt(text, list));
}
