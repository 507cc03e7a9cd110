/** Keeps the paths in the lists of our hooks on what they name. */
import { unique } from "../../base/collections";
import { itemsOf, memberOf, parseJson, spanOfJson, stringOf, type JsonNode } from "../../base/json-tree";
import { dirname, isAbsolute, isInside, join, relative, resolve } from "../../base/paths";
import type { TextEdit } from "../../edits/plan";
import type { Snapshot } from "../../snapshot/snapshot";
import { fromNative } from "../../workspace/platform";
import { textOf } from "../../workspace/workspace";
import { HOOKS, type HookName } from "../settings/hooks";
import { settingsPlaceOf, type SettingsPlace } from "../settings/places";
import type { FileEdits, Renaming } from "./renaming";

/** An option may come first, as in `--config=tools/lint.json`. A bare word such as `test` may mean anything. */
const PATH_IN_WORD = /^(-[\w-]+=)?(?!-)(.*[./].*)$/s;

/** Their items have some of `run`, `folder`, `paths` and `except`. */
const LISTS_WITH_PATHS = ["after-edit", "before-command", "before-stop", "keep-files", "check-code"] as const;

export function hookListEdits(renaming: Renaming): FileEdits[] {
  const { snapshot } = renaming;
  const inProject = launchesOf(snapshot).flatMap((launch) =>
    projectPlacesOf(launch).flatMap((place) =>
      LISTS_WITH_PATHS.flatMap((name) =>
        editList(snapshot, place, name, (item) => afterEditEdits(item, launch.loader.folders.launchDir, renaming)),
      ),
    ),
  );
  if (!snapshot.loader.folders.personal) return inProject;
  // The user's own after-edit list is about every project.
  const user = settingsPlaceOf(snapshot, "user");
  return [...inProject, ...editList(snapshot, user, "session-start", (item) => sessionStartEdits(item, renaming))];
}

/** The project as seen from each folder that may have settings of its own. */
export function launchesOf(snapshot: Snapshot): Snapshot[] {
  const { root, index, loader } = snapshot;
  const nested = index.foldersNamed(".claude").map((folder) => dirname(join(root, folder)));
  return unique([loader.folders.launchDir, root, ...nested]).map((launchDir) => snapshot.launched({ launchDir }));
}

export const projectPlacesOf = (launch: Snapshot): SettingsPlace[] => [
  settingsPlaceOf(launch, "shared"),
  settingsPlaceOf(launch, "personal"),
];

export const listPathOf = ({ hooksFolder }: SettingsPlace, name: HookName): string => join(hooksFolder, `${name}.json`);

function editList(
  { workspace }: Snapshot,
  place: SettingsPlace,
  name: HookName,
  editsOf: (item: JsonNode) => TextEdit[],
): FileEdits[] {
  const path = workspace.realPath(listPathOf(place, name));
  if (path === undefined) return [];
  const { tree } = parseJson(textOf(workspace, path) ?? "");
  return [[path, itemsOf(memberOf(tree, HOOKS[name].key)?.value).flatMap(editsOf)]];
}

function afterEditEdits(item: JsonNode, launchDir: string, renaming: Renaming): TextEdit[] {
  const field = (name: string) => memberOf(item, name)?.value;
  const cwd = resolve(launchDir, stringOf(field("folder")) ?? ".");
  const wordAfter = (word: string) =>
    word.replace(PATH_IN_WORD, (_, option: string | undefined, path: string) => {
      // Where the command's own folder moves, a word is respelled only if it is sure to be a path.
      const isPath = !renaming.of(cwd) || renaming.snapshot.workspace.kindOf(resolve(cwd, path)) !== undefined;
      const fresh = isPath ? pathAfter(cwd, path, renaming) : path;
      // Without a slash, a program would be looked for on the PATH.
      return (option ?? "") + (path.includes("/") && !fresh.includes("/") ? `./${fresh}` : fresh);
    });
  return [
    ...rewrite(field("folder"), (folder) => pathAfter(launchDir, folder, renaming)),
    ...["paths", "except"]
      .flatMap((name) => itemsOf(field(name)))
      .flatMap((node) => rewrite(node, (glob) => renaming.patternAfter(launchDir, glob))),
    ...itemsOf(field("run")).flatMap((node) => rewrite(node, wordAfter)),
  ];
}

function sessionStartEdits(item: JsonNode, renaming: Renaming): TextEdit[] {
  const { os, home } = renaming.snapshot.workspace.platform;
  return ["path", "skipIn", "skipUnder"].flatMap((name) =>
    rewrite(memberOf(item, name)?.value, (written) => {
      const path = resolve(home, fromNative(os, written).replace(/^~(?:\/|$)/, ""));
      if (!renaming.of(path)) return written;
      const newPath = renaming.after(path);
      return written.startsWith("~") && isInside(home, newPath) ? `~/${relative(home, newPath)}` : newPath;
    }),
  );
}

/** A path that starts from a folder. Either may move. */
function pathAfter(folder: string, written: string, renaming: Renaming): string {
  const [newFolder, target] = [renaming.after(folder), renaming.after(resolve(folder, written))];
  if (resolve(newFolder, written) === target) return written;
  const path = isAbsolute(written) ? target : relative(newFolder, target) || ".";
  return written.endsWith("/") ? `${path}/` : path;
}

function rewrite(node: JsonNode | undefined, change: (value: string) => string): TextEdit[] {
  const value = stringOf(node);
  const fresh = value === undefined ? value : change(value);
  return node && fresh !== value ? [{ ...spanOfJson(node), text: JSON.stringify(fresh) }] : [];
}
