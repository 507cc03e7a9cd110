/** The bans on code that somebody has confirmed, as the lists of the hook have them. */
import { isCodeRule, type CodeRule } from "../../../../../hooks/code/code-rule";
import { groupBy, only } from "../../../base/collections";
import { derived } from "../../../base/memo";
import { join, type AbsolutePath } from "../../../base/paths";
import { stringsOf } from "../../../ecosystems/data";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import { maskFor } from "../../../syntax/hazards/mask";
import type { Statement } from "../../../syntax/statements";
import { isRunning, listOf } from "../../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf, type SettingsPlace } from "../../settings/places";
import { allStatementsIn } from "../rules-at";

/** An item of check-code.json. */
export interface CodeItem extends CodeRule {
  readonly reason: string;
  readonly warn?: true;
  /** The memory file that it was made from. */
  readonly file?: string;
  /** That sentence's, since a file may say the same under several. */
  readonly heading?: string;
  /** The sentence that it was made from, where the reason says more than that. */
  readonly sentence?: string;
}

export interface ConfirmedCodeRule extends CodeItem {
  readonly place: SettingsPlace;
  readonly list: AbsolutePath;
  /** In that list. */
  readonly position: number;
  /** Whether the settings run the hook, and that can read the item. */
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
          heading: textOf(item.heading),
          sentence: textOf(item.sentence),
          place,
          list: join(place.hooksFolder, "check-code.json"),
          position,
          isActive: isCodeRule(item) && isRunning(snapshot, place, "check-code"),
        };
      }),
    );
});

export interface Origin {
  readonly file: MemoryFile;
  readonly statement: Statement;
}

/** The sentence that each rule was made from. It may have moved since, but its twin elsewhere is another rule. */
const originsOf = derived((snapshot: Snapshot): ReadonlyMap<ConfirmedCodeRule, Origin | undefined> => {
  const confirmed = confirmedCodeRules(snapshot);
  const all = (confirmed.length > 0 ? snapshot.memoryFiles() : []).flatMap((file) =>
    allStatementsIn(file.document).map((statement): Origin => ({ file, statement })),
  );
  const byText = groupBy(all, ({ file, statement }) => maskFor(file.document).over(statement.text));
  return new Map(
    confirmed.map((item) => {
      const twins = byText.get(item.sentence ?? item.reason) ?? [];
      const inFile = twins.filter(({ file }) => snapshot.label(file.path) === item.file);
      return [item, inFile.find((origin) => headingOf(origin) === item.heading) ?? only(inFile) ?? only(twins)];
    }),
  );
});

const headingOf = ({ file, statement: { section } }: Origin): string | undefined =>
  section && maskFor(file.document).over(section.title);

/** The fields by which an item finds its sentence again. */
export function originFieldsOf(
  origin: Origin,
  reason: string,
  snapshot: Snapshot,
): Pick<CodeItem, "file" | "sentence" | "heading"> {
  const { file, statement } = origin;
  const [sentence, heading] = [maskFor(file.document).over(statement.text), headingOf(origin)];
  return { file: snapshot.label(file.path), ...(heading && { heading }), ...(sentence !== reason && { sentence }) };
}

export const confirmedFor = ({ file, statement }: Origin, snapshot: Snapshot): ConfirmedCodeRule[] =>
  confirmedCodeRules(snapshot).filter((item) => {
    const origin = originsOf(snapshot).get(item);
    return origin?.file.path === file.path && origin.statement.start === statement.start;
  });

/** Those whose sentence has been reworded or removed. They still hold. */
export const orphanedCodeRules = (snapshot: Snapshot): ConfirmedCodeRule[] =>
  confirmedCodeRules(snapshot).filter((item) => !originsOf(snapshot).get(item));

/** Without its empty lists, and without any other field. */
export const codeRuleOf = ({ code = [], imports = [], paths = [], except = [] }: CodeRule): CodeRule =>
  Object.fromEntries(Object.entries({ code, imports, paths, except }).filter(([, list]) => list.length > 0));

export const patternsOf = ({ code = [], imports = [] }: CodeRule): string[] => [...code, ...imports];

export const sharePatterns = (a: CodeRule, b: CodeRule): boolean =>
  patternsOf(a).some((pattern) => patternsOf(b).includes(pattern));
