import { lazy } from "../../base/memo";
import { escapeRegExp } from "../../base/wording";
import { cues, wordsFor } from "../../language/vocabulary";

/** `[name]`, `$HOME`, `...`, `SPEC-XXX`, `NNNN`, `YYYY-MM-DD`, `vX.Y.Z`, `pulls/N`. */
const SLOT = /[[$]|\.\.\.|\(\)|XX|NN(?![A-Z])|YYYY|yyyy|X\.Y|[xX]xx|(?:^|[/_-])[NXx](?=$|[/._-])/;

/** `a/b.ts`, and a task such as `TASK`. */
const STAND_IN = /^(?:[a-z]\/)+[a-z]\.[\w.]+$|^[A-Z]+_[A-Z_]+$|^(?:TASK|SCRIPT|TARGET|RECIPE|COMMAND|CMD)$/;
/** `REPORT_NAME`, `TICKET-ID`, `SLUG`. */
const SHOUTED_SLOT = /(?<![A-Za-z])(?:NAME|ID|SLUG|DATE|DIR|NUMBER|TIMESTAMP)(?![A-Za-z])/;
const AFTER_NUMBER = /\d ([^\d./]+)/;
const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|[-_]/g;

const prefixed = lazy(() => {
  const prefixes = wordsFor("placeholderPrefixes").flatMap((word) => [
    word,
    word.replace(/^./, (first) => first.toUpperCase()),
  ]);
  return new RegExp(`(?:^|[/:])(?:use)?(?:${prefixes.map(escapeRegExp).join("|")})[A-Z_-]`);
});

/** Whether a path or a task has a part that stands for any name. */
export function isPlaceholder(name: string): boolean {
  if ([SLOT, STAND_IN, SHOUTED_SLOT, prefixed()].some((pattern) => pattern.test(name))) return true;
  const spaced = name.replace(WORD_BREAK, " ");
  const parts = [...spaced.split("/").slice(0, -1), ...(AFTER_NUMBER.exec(spaced)?.slice(1) ?? [])];
  return (
    cues("placeholders").foundIn(spaced) || parts.some((part) => part !== "" && cues("slots").removedFrom(part) === " ")
  );
}
