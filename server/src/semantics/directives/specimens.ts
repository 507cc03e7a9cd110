import { words } from "../../language/advice-words";
import { byText } from "../../language/by-text";
import { ancestorsOf } from "../../syntax/block";
import type { Statement } from "../../syntax/statements";

const OPENS_QUOTATION = /^[*_]*["“'‘「«]/;
const CROSS = /[❌✗✘🚫]/u;

const announcesSpecimens = byText((label) => words("specimen").foundIn(label) || CROSS.test(label));

/** Whether it is shown and not meant: a quotation, or an example of what to write or not to write. */
export function isSpecimen({ text, leadIns, section, block }: Statement): boolean {
  if (OPENS_QUOTATION.test(text) || CROSS.test(text)) return true;
  const labels = [...leadIns.map((leadIn) => leadIn.text), section?.title ?? ""];
  if (labels.some(announcesSpecimens)) return true;
  return ancestorsOf(block).some(({ kind }) => kind === "quote") && /["”]$/.test(text);
}
