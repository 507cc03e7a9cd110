import { lazy } from "../../base/memo";
import { escapeRegExp } from "../../base/wording";
import { cues, wordsFor } from "./vocabulary";

/** `[name]`, `$HOME`, `...`, `SPEC-XXX`, `NNNN`, `YYYY-MM-DD`, `vX.Y.Z`, `pulls/N`. */
const SLOT = /[[$]|\.\.\.|\(\)|XX|NN(?![A-Z])|YYYY|yyyy|X\.Y|[xX]xx|(?:^|[/_-])[NXx](?=$|[/._-])/;

const prefixed = lazy(() => {
  const prefixes = wordsFor("placeholderPrefixes").flatMap((word) => [
    word,
    word.replace(/^./, (first) => first.toUpperCase()),
  ]);
  return new RegExp(`(?:^|[/:])(?:use)?(?:${prefixes.map(escapeRegExp).join("|")})[A-Z_-]`);
});

/** Whether a path or a task has a part that stands for any name. */
export function isPlaceholder(name: string): boolean {
  return (
    SLOT.test(name) || prefixed().test(name) || cues("placeholders").foundIn(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "))
  );
}
