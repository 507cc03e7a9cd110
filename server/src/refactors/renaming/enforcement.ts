/** Says which deny rules and hooks a rename leaves behind. What is allowed is not ours to change as a side effect. */
import { covers } from "../../../../hooks/code/code-rule";
import { commandsIn } from "../../../../hooks/shell";
import { isInside, join, relative, resolve } from "../../base/paths";
import { code } from "../../base/wording";
import { unescapeGlob } from "../../loading/glob-parts";
import { PatternList } from "../../loading/pattern-list";
import { pathFilter, type Permission } from "../../loading/permissions";
import type { Snapshot } from "../../snapshot/snapshot";
import { isRealFolder } from "../../workspace/files-under";
import { listOf } from "../settings/hooks";
import type { SettingsPlace } from "../settings/places";
import { launchesOf, listPathOf, projectPlacesOf } from "./hook-lists";
import type { Renaming } from "./renaming";

const STILL_NAMES = "still names the old path";

export function weakenedEnforcement(renaming: Renaming, after: Snapshot): string[] {
  return launchesOf(renaming.snapshot).flatMap((launch) => {
    const { folders } = launch.loader;
    return [
      ...launch.loader.permissions("deny").flatMap((rule) => {
        const fault = faultOfDenyRule(rule, folders.launchDir, renaming);
        return fault
          ? `The deny rule ${code(rule.setting.value)} in ${renaming.named([rule.setting.file.path])} ${fault}.`
          : [];
      }),
      ...projectPlacesOf(launch).flatMap((place) => [
        ...staleGuards(place, folders.launchDir, renaming),
        ...staleAfterEdits(place, folders.launchDir, renaming, after),
        ...staleCodeRules(place, folders.launchDir, renaming, after),
      ]),
    ];
  });
}

function faultOfDenyRule(rule: Permission, launchDir: string, renaming: Renaming): string | undefined {
  const { workspace } = renaming.snapshot;
  const { tool, specifier, base, pattern } = rule;
  if (specifier === undefined || !["Bash", "Read", "Edit"].includes(tool)) return undefined;
  if (tool === "Bash") return faultOfCommand(specifier.replace(/:\*$/, ""), launchDir, renaming);
  if (isMovedWithout(base, join(base, unescapeGlob(pattern.replace(/^\//, ""))), renaming)) return STILL_NAMES;
  const [old, fresh] = [pathFilter([rule]), pathFilter([{ ...rule, base: renaming.after(base) }])];
  const left = renaming.movedLeaves().filter((path) => {
    // A pattern such as `secrets/` covers only what is in a folder.
    const inside = isRealFolder(workspace, path) ? "/*" : "";
    return old(path + inside) && !fresh(renaming.after(path) + inside);
  });
  return left.length > 0 ? `will no longer cover ${renaming.named(left)}` : undefined;
}

function staleGuards(place: SettingsPlace, launchDir: string, renaming: Renaming): string[] {
  return listOf(renaming.snapshot, place, "guard")
    .flatMap(({ command, except }) => [...stringsIn(command), ...stringsIn(except)])
    .flatMap((command) => {
      const fault = faultOfCommand(command, launchDir, renaming);
      return fault ? `${code(command)} in ${renaming.named([listPathOf(place, "guard")])} ${fault}.` : [];
    });
}

/** What is still wrong once the list has been edited. */
function staleAfterEdits(place: SettingsPlace, launchDir: string, renaming: Renaming, after: Snapshot): string[] {
  const edited = listOf(after, { ...place, hooksFolder: renaming.after(place.hooksFolder) }, "after-edit");
  return listOf(renaming.snapshot, place, "after-edit").flatMap((item, at) => {
    const [old, fresh] = [afterEditOf(item, launchDir), afterEditOf(edited[at] ?? item, renaming.after(launchDir))];
    const subject = `${code(old.words.join(" "))} in ${renaming.named([listPathOf(place, "after-edit")])}`;
    const left = [...renaming.movedFiles()].flatMap(([from, to]) =>
      old.runsFor(from) && !fresh.runsFor(to) ? from : [],
    );
    if (left.length > 0) return `${subject} will no longer run for ${renaming.named(left)}.`;
    const unchanged = old.words.filter((word) => fresh.words.includes(word)).join(" ");
    const fault = faultOfCommand(unchanged, old.cwd, renaming);
    return fault ? `${subject} ${fault}.` : [];
  });
}

/** A glob that starts with a wildcard cannot follow, and a file may move across the edge of a rule's scope. */
function staleCodeRules(place: SettingsPlace, launchDir: string, renaming: Renaming, after: Snapshot): string[] {
  const edited = listOf(after, { ...place, hooksFolder: renaming.after(place.hooksFolder) }, "check-code");
  const isCovered = ({ paths, except }: Record<string, unknown>, folder: string, path: string) =>
    isInside(folder, path) && covers({ paths: stringsIn(paths), except: stringsIn(except) }, relative(folder, path));
  return listOf(renaming.snapshot, place, "check-code").flatMap((item, at) => {
    const left = [...renaming.movedFiles()].flatMap(([from, to]) =>
      isCovered(item, launchDir, from) && !isCovered(edited[at] ?? item, renaming.after(launchDir), to) ? from : [],
    );
    const [subject = ""] = [...stringsIn(item.code), ...stringsIn(item.imports)];
    const list = renaming.named([listPathOf(place, "check-code")]);
    return left.length > 0
      ? `The ban on ${code(subject)} in ${list} will no longer cover ${renaming.named(left)}.`
      : [];
  });
}

function afterEditOf({ run, folder, paths }: Record<string, unknown>, launchDir: string) {
  const cwd = resolve(launchDir, stringsIn(folder)[0] ?? ".");
  const globs = new PatternList(stringsIn(paths).map((glob) => `/${glob}`));
  const isMatched = (path: string) => paths === undefined || globs.indexFor(relative(launchDir, path)) >= 0;
  return { words: stringsIn(run), cwd, runsFor: (path: string) => isInside(cwd, path) && isMatched(path) };
}

/** A bare word need not be a path: `npm test` says nothing of a folder `test`. */
function faultOfCommand(command: string, cwd: string, renaming: Renaming): string | undefined {
  const words = commandsIn(command)
    .flatMap((one) => one.words.flatMap((word) => word.split("=")))
    .filter((word) => isMovedWithout(cwd, resolve(cwd, word), renaming));
  if (words.length === 0) return undefined;
  return words.some((word) => /[./]/.test(word)) ? STILL_NAMES : "may still name the old path";
}

/** A path that starts from a folder stays right if the two move together. */
function isMovedWithout(folder: string, path: string, renaming: Renaming): boolean {
  const rename = renaming.of(path);
  return rename !== undefined && rename !== renaming.of(folder);
}

const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");
