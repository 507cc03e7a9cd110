/** What each folder costs, and which files each rule covers. */
import { basename, extname, isInside } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { parentOf } from "../base/project-paths";
import { sentTextOf } from "../loading/sent-text";
import { CODE_EXTENSIONS } from "../project/file-names";
import type { ContextMap, MapFolder } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";
import { coverageOf, ruleFilesOf, tokensOfGroup } from "./coverage";
import { launchTokensOf } from "./launch-cost";

/** `paths` are those of the map's rules. A `narrower` folder limits the tree, and not the rules' counts. */
export function contextMapOf(snapshot: Snapshot, narrower?: ProjectPath): { map: ContextMap; paths: string[] } {
  // Nothing loads for what is outside the launch folder, and a rule there is not dead for that.
  const { launchDir } = snapshot.loader.folders;
  const launched = snapshot.inProject(launchDir) ?? "";
  const folder = narrower ?? launched;
  const coverage = coverageOf(snapshot.base);
  const { entriesAt } = snapshot.inventory();
  const isInReach = (path: string) =>
    launched === "" || isInside(launchDir, path) || (coverage.counts.get(path) ?? Number(entriesAt.has(path))) > 0;
  const paths = ruleFilesOf(snapshot).filter(isInReach);
  const ruleNumbers = new Map(paths.map((path, number) => [path, number]));
  const found = [...coverage.examples.keys()];
  const groupNumbers = new Map(found.map((group, number) => [group, number + 1]));
  const groups = [{ entries: [] }, ...found].map((group) => ({
    rules: group.entries.flatMap(({ realPath }) => ruleNumbers.get(realPath) ?? []),
    tokens: tokensOfGroup(snapshot, group),
  }));

  const tree = new FolderTree(folder, basename(folder || snapshot.root));
  for (const file of snapshot.index.filesUnder(folder)) {
    const group = coverage.groups.get(file);
    tree.add(file, (group && groupNumbers.get(group)) ?? 0);
  }
  addUp(tree.top, groups);

  const rules = paths.map((path) => {
    const [entry] = entriesAt.get(path) ?? [];
    const document = snapshot.memoryFileAt(path)?.document;
    const atLaunch = entry !== undefined && !entry.trigger;
    return {
      label: snapshot.label(path),
      files: atLaunch ? snapshot.index.filesUnder(launched).length : (coverage.counts.get(path) ?? 0),
      tokens: (entry ? snapshot.sentOf(entry) : document && sentTextOf(document))?.tokens() ?? 0,
      atLaunch,
    };
  });
  return { map: { launchTokens: launchTokensOf(snapshot), rules, groups, top: tree.top }, paths };
}

/** Parents come before their children. */
export const foldersIn = (top: MapFolder): MapFolder[] => [top, ...top.folders.flatMap(foldersIn)];

const emptyFolder = (path: string, name: string): MapFolder => ({
  name,
  path,
  files: 0,
  filesWithoutRules: 0,
  maxTokens: 0,
  folders: [],
  own: [],
});

class FolderTree {
  readonly top: MapFolder;
  private readonly folders = new Map<string, MapFolder>();

  constructor(path: string, name: string) {
    this.top = emptyFolder(path, name);
    this.folders.set(path, this.top);
  }

  add(file: ProjectPath, group: number): void {
    this.folderAt(parentOf(file)).own.push([basename(file), group, group === 0 && CODE_EXTENSIONS.has(extname(file))]);
  }

  private folderAt(path: string): MapFolder {
    const known = this.folders.get(path);
    if (known) return known;
    const folder = emptyFolder(path, basename(path));
    this.folders.set(path, folder);
    this.folderAt(parentOf(path)).folders.push(folder);
    return folder;
  }
}

function addUp(folder: MapFolder, groups: ContextMap["groups"]): void {
  const count = (files: number, withoutRules: number, tokens: number) => {
    folder.files += files;
    folder.filesWithoutRules += withoutRules;
    folder.maxTokens = Math.max(folder.maxTokens, tokens);
  };
  for (const [, group, lacksRules] of folder.own) count(1, Number(lacksRules), groups[group]?.tokens ?? 0);
  for (const child of folder.folders) {
    addUp(child, groups);
    count(child.files, child.filesWithoutRules, child.maxTokens);
  }
}
