import { allMatches } from "../base/matches";
import { isWholly } from "./phrases";
import { says, tokensOf } from "./sentence";

/** `[name]`, `$HOME`, `...`, `SPEC-XXX`, `NNNN`, `YYYY-MM-DD`, `vX.Y.Z`, `pulls/N`. */
const SLOT = /[[$]|\.\.\.|\(\)|XX|NN(?![A-Z])|YYYY|yyyy|X\.Y|[xX]xx|(?:^|[/_-])[NXx](?=$|[/._-])/;

/** `a/b.ts`, and a task such as `TASK`. */
const STAND_IN = /^(?:[a-z]\/)+[a-z]\.[\w.]+$|^[A-Z]+_[A-Z_]+$|^(?:TASK|SCRIPT|TARGET|RECIPE|COMMAND|CMD)$/;
/** `REPORT_NAME`, `TICKET-ID`, `SLUG`. */
const SHOUTED_SLOT = /(?<![A-Za-z])(?:NAME|ID|SLUG|DATE|DIR|NUMBER|TIMESTAMP)(?![A-Za-z])/;
/** The "example" of `actions/example.ts`. */
const STEM = /(?:^|\/)([a-z]+)\.[\w.]+$/;
const AFTER_NUMBER = /\d ([^\d./]+)/;
/** The "my" of `myWidget` and `useMyHook`. */
const PREFIX = /(?:^|[/:])(?:use)?([A-Z]?[^A-Z_/:-]+)(?=[A-Z_-])/g;
const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|[-_]/g;

/** Whether a path or a task has a part that stands for any name. */
export function isPlaceholder(name: string): boolean {
  if ([SLOT, STAND_IN, SHOUTED_SLOT].some((pattern) => pattern.test(name))) return true;
  const spaced = name.replace(WORD_BREAK, " ");
  const parts = [...spaced.split("/").slice(0, -1), ...(AFTER_NUMBER.exec(spaced)?.slice(1) ?? [])];
  const prefixes = allMatches(PREFIX, name).map(([, prefix = ""]) => prefix);
  return (
    says(spaced.replace(/[./:]/g, " "), "placeholders") ||
    isWholly(tokensOf(STEM.exec(name)?.[1] ?? "-"), "example") ||
    parts.some((part) => isWholly(tokensOf(part), "slots")) ||
    prefixes.some((prefix) => isWholly(tokensOf(prefix), "placeholderPrefixes"))
  );
}

/** `test_name`, `TestClass`, `test_specific_file`. */
export const isSampleTest = (name: string): boolean =>
  /^test_?(?:\w*name|func(?:tion)?|method|class|case|file|specific\w*|x+|my\w*)$/i.test(name);
