/** The bans on code that somebody has confirmed, as the lists of the hook have them. */
import type { CodeRule } from "../../../../hooks/code/code-rule";
import { derived } from "../../base/memo";
import { join, type AbsolutePath } from "../../base/paths";
import { stringsOf } from "../../ecosystems/data";
import type { Snapshot } from "../../snapshot/snapshot";
import type { MemoryFile } from "../../snapshot/memory-files";
import { maskFor } from "../../syntax/hazards/mask";
import type { Statement } from "../../syntax/statements";
import { listOf } from "../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf } from "../settings/places";

/** An item of check-code.json. */
export interface CodeItem extends CodeRule {
  readonly reason: string;
  /** The sentence that it was made from, where the reason says more than that. */
  readonly sentence?: string;
  readonly warn?: true;
}

export interface ConfirmedCodeRule extends CodeItem {
  readonly list: AbsolutePath;
}

/** With globs that start from the root. In a list they start from the launch folder. */
export const confirmedCodeRules = derived((snapshot: Snapshot): readonly ConfirmedCodeRule[] => {
  const folder = snapshot.inProject(snapshot.loader.folders.launchDir) ?? "";
  const fromRoot = (globs: readonly string[]) => globs.map((glob) => (folder === "" ? glob : `${folder}/${glob}`));
  return PLACE_NAMES.map((name) => settingsPlaceOf(snapshot, name)).flatMap((place) =>
    listOf(snapshot, place, "check-code").map((item) => {
      const paths = stringsOf(item.paths);
      return {
        ...codeRuleOf({
          code: stringsOf(item.code),
          imports: stringsOf(item.imports),
          paths: fromRoot(paths.length === 0 && folder !== "" ? ["**"] : paths),
          except: fromRoot(stringsOf(item.except)),
        }),
        reason: typeof item.reason === "string" ? item.reason : "",
        ...(typeof item.sentence === "string" && { sentence: item.sentence }),
        ...(item.warn === true && { warn: true }),
        list: join(place.hooksFolder, "check-code.json"),
      };
    }),
  );
});

/** Without its empty lists, and without any other field. */
export const codeRuleOf = ({ code = [], imports = [], paths = [], except = [] }: CodeRule): CodeRule =>
  Object.fromEntries(Object.entries({ code, imports, paths, except }).filter(([, list]) => list.length > 0));

/** Those that were made from this sentence. */
export function confirmedFor(statement: Statement, file: MemoryFile, snapshot: Snapshot): ConfirmedCodeRule[] {
  const confirmed = confirmedCodeRules(snapshot);
  if (confirmed.length === 0) return [];
  const text = maskFor(file.document).over(statement.text);
  return confirmed.filter(({ reason, sentence = reason }) => sentence === text);
}

export const sharePatterns = (a: CodeRule, b: CodeRule): boolean =>
  patternsOf(a).some((pattern) => patternsOf(b).includes(pattern));

export const patternsOf = ({ code = [], imports = [] }: CodeRule): string[] => [...code, ...imports];
