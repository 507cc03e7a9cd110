import { diffText } from "../../server/src/semantics/text-diff/text-diff";
import { cautionInWords, plainStyle } from "../../server/src/semantics/text-diff/wording";
import { analyse, at } from "./fixture";

/** Compares some files with an overlay of changes, in which `null` deletes a file. Each result is one line. */
export async function textDiffOf(files, changes, renames = {}) {
  const { snapshot } = await analyse(files, { checks: [] });
  const after = snapshot.with(new Map(Object.entries<string | null>(changes).map(([path, text]) => [at(path), text])));
  const diff = diffText(snapshot, after, new Map(Object.entries(renames)));
  const nameOf = (path) => after.label(path);
  const rangeOf = ({ path, line, endLine }) => `${nameOf(path)}:${line}-${endLine}`;
  const cautions = (kind) =>
    diff.cautions.filter((caution) => caution.kind === kind).map((one) => cautionInWords(one, plainStyle(nameOf)));
  return {
    diff,
    removed: diff.removed.map(
      (text) => rangeOf(text) + (text.reworded ? ` like ${nameOf(text.reworded.path)}:${text.reworded.line}` : ""),
    ),
    moved: diff.moved.map((text) =>
      [rangeOf(text), nameOf(text.to), text.loads, "because" in text && text.because].filter(Boolean).join(" "),
    ),
    orders: cautions("orders"),
    scopes: cautions("scope"),
    references: cautions("reference"),
    links: cautions("link"),
  };
}
