/** The bans on code that somebody has confirmed, as the lists of the hook have them. */
import type { CodeRule } from "../../../../../hooks/code/code-rule";
import { derived } from "../../../base/memo";
import { join, type AbsolutePath } from "../../../base/paths";
import { stringsOf } from "../../../ecosystems/data";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import { maskFor } from "../../../syntax/hazards/mask";
import type { Statement } from "../../../syntax/statements";
import { isRunning, listOf } from "../../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf, type SettingsPlace } from "../../settings/places";

/** An item of check-code.json. */
export interface CodeItem extends CodeRule {
  readonly reason: string;
  readonly warn?: true;
  /** The memory file that it was made from. */
  readonly file?: string;
  /** The sentence that it was made from, where the reason says more than that. */
  readonly sentence?: string;
}

export interface ConfirmedCodeRule extends CodeItem {
  readonly place: SettingsPlace;
  readonly list: AbsolutePath;
  /** In that list. */
  readonly position: number;
  /** Whether the settings run the hook. */
  readonly isActive: boolean;
}

/** With globs that start from the root. In a list they start from the launch folder. */
export const confirmedCodeRules = derived((snapshot: Snapshot): readonly ConfirmedCodeRule[] => {
  const folder = snapshot.inProject(snapshot.loader.folders.launchDir) ?? "";
  const fromRoot = (globs: readonly string[]) => globs.map((glob) => (folder === "" ? glob : `${folder}/${glob}`));
  const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);
  const places = PLACE_NAMES.filter((name) => name !== "user" || snapshot.project.hasUserFiles);
  return places
    .map((name) => settingsPlaceOf(snapshot, name))
    .flatMap((place) =>
      listOf(snapshot, place, "check-code").map((item, position) => {
        const paths = stringsOf(item.paths);
        const rule = codeRuleOf({
          code: stringsOf(item.code),
          imports: stringsOf(item.imports),
          paths: fromRoot(paths.length === 0 && folder !== "" ? ["**"] : paths),
          except: fromRoot(stringsOf(item.except)),
        });
        return {
          ...rule,
          reason: textOf(item.reason) ?? "",
          warn: item.warn === true || undefined,
          file: textOf(item.file),
          sentence: textOf(item.sentence),
          place,
          list: join(place.hooksFolder, "check-code.json"),
          position,
          isActive: isRunning(snapshot, place, "check-code"),
        };
      }),
    );
});

/** Those that were made from this sentence. It may have moved since, but its twin in another file is another rule. */
export function confirmedFor(statement: Statement, file: MemoryFile, snapshot: Snapshot): ConfirmedCodeRule[] {
  const confirmed = confirmedCodeRules(snapshot);
  if (confirmed.length === 0) return [];
  const text = maskFor(file.document).over(statement.text);
  const isStillIn = (label: string | undefined) =>
    snapshot
      .memoryFiles()
      .find((other) => other !== file && snapshot.label(other.path) === label)
      ?.document.statements()
      .some((other) => other.text === statement.text);
  return confirmed.filter((item) => (item.sentence ?? item.reason) === text && !isStillIn(item.file));
}

/** Without its empty lists, and without any other field. */
export const codeRuleOf = ({ code = [], imports = [], paths = [], except = [] }: CodeRule): CodeRule =>
  Object.fromEntries(Object.entries({ code, imports, paths, except }).filter(([, list]) => list.length > 0));

export const patternsOf = ({ code = [], imports = [] }: CodeRule): string[] => [...code, ...imports];

export const sharePatterns = (a: CodeRule, b: CodeRule): boolean =>
  patternsOf(a).some((pattern) => patternsOf(b).includes(pattern));
