/** A `.claudeignore`, which looks as if it kept files from Claude. Claude Code does not read it. */
import { dirname, isInside, join, relative } from "../../base/paths";
import { code, counted } from "../../base/wording";
import type { PlanBuilder } from "../../edits/plan-builder";
import type { Loader } from "../../loading/loader";
import type { SettingsFile } from "../../loading/settings";
import { valueAt } from "../../loading/settings-file";
import { ownerOf } from "../../project/ownership";
import { anchored } from "../../refactors/enforcement/path-patterns";
import { denialOf, editSettings, NOT_FROM_SUBFOLDERS, settingsPlaceOf } from "../../refactors/settings/places";
import type { Snapshot } from "../../snapshot/snapshot";
import { textOf } from "../../workspace/workspace";
import type { FindingInFile } from "../check";
import { ignoreLinesOf, matcherOf, rooted, sampleOf, takesBack, type IgnoreLine } from "./ignore-lines";
import { hookScriptsOf } from "./setting-faults";
import { allSettingsFiles } from "./settings-files";

const NAME = ".claudeignore";
/** The file, or one of the hooks that are published to enforce it. */
const MENTION = /claude-?ignore/i;

interface IgnoreFile {
  readonly folder: string;
  readonly lines: readonly IgnoreLine[];
}

export function* claudeignoreFindings(snapshot: Snapshot): Iterable<FindingInFile> {
  const { root, index, workspace, loader } = snapshot;
  const paths = index
    .filesNamed(NAME)
    .filter((file) => ownerOf(file) === "project")
    .map((file) => join(root, file))
    .filter((path) => isInside(loader.folders.launchDir, path));
  if (paths.length === 0 || allSettingsFiles(snapshot).some((file) => hasHookThatReadsIt(snapshot, file))) return;
  for (const path of paths) {
    const file = { folder: dirname(path), lines: ignoreLinesOf(textOf(workspace, path) ?? "") };
    // The settings of the file's own folder count too, for whoever starts Claude Code there.
    const loaders = [loader, snapshot.launched({ launchDir: file.folder }).loader];
    const open = file.lines.filter((line) => !line.isNegated && !loaders.some((each) => denies(each, file, line)));
    const [first] = open;
    if (!first) continue;
    const others = open.length > 1 ? ` and ${counted(open.length - 1, "more pattern")}` : "";
    const isFixable = open.some((line) => !obstacleTo(snapshot, file, line));
    yield {
      path: workspace.realPath(path) ?? path,
      span: first,
      message: `Claude Code does not read a \`${NAME}\`, so Claude can still read ${code(first.pattern)}${others}. Write \`Read\` rules under \`permissions.deny\` in the settings.`,
      fixes: isFixable ? [{ title: "Write deny rules", edit: (plan) => deny(plan, snapshot, file, open) }] : [],
    };
  }
}

/** A hook's script may leave the reading to another one beside it. */
function hasHookThatReadsIt({ project, index, root, workspace }: Snapshot, file: SettingsFile): boolean {
  const hooks = valueAt(file.values, ["hooks"]);
  if (!hooks) return false;
  const beside = index.filesUnder(relative(root, join(dirname(file.path), "hooks"))).map((path) => join(root, path));
  const scripts = [...hookScriptsOf(project, file).flatMap(({ scripts }) => scripts), ...beside];
  return MENTION.test(JSON.stringify(hooks)) || scripts.some((path) => MENTION.test(textOf(workspace, path) ?? ""));
}

/** A line may name a file or a folder. */
function denies(loader: Loader, { folder }: IgnoreFile, line: IgnoreLine): boolean {
  const sample = join(folder, sampleOf(line));
  return [sample, join(sample, "x")].some((path) => loader.deniedBy(path));
}

/** Why no deny rule can stand for a line. Completes "…, because". */
function obstacleTo(snapshot: Snapshot, { folder, lines }: IgnoreFile, line: IgnoreLine): string | undefined {
  if (/\[[!^[]/.test(line.pattern)) return "a deny rule reads these brackets differently";
  const exception = lines.find((other) => takesBack(other, line));
  if (exception) return `a deny rule cannot make the exception ${code(`!${exception.pattern}`)}`;
  const matches = matcherOf(line);
  const lost = snapshot
    .inventory()
    .entries.flatMap(({ path, realPath }) => [path, realPath])
    .find((path) => isInside(folder, path) && matches(relative(folder, path)));
  return lost && `it would keep ${code(snapshot.label(lost))} from loading`;
}

function deny(plan: PlanBuilder, snapshot: Snapshot, file: IgnoreFile, lines: readonly IgnoreLine[]): void {
  const rules: string[] = [];
  for (const line of lines) {
    const obstacle = obstacleTo(snapshot, file, line);
    if (obstacle)
      plan.note(
        `${code(line.pattern)} gets no deny rule and stays readable, because ${obstacle}. Write a narrower deny rule yourself.`,
      );
    else rules.push(`Read(${anchored(file.folder, snapshot)}${rooted(line)})`);
  }
  editSettings(plan, snapshot, settingsPlaceOf(snapshot, "shared"), rules.map(denialOf));
  plan.preview().note("Claude cannot read what a deny rule covers, even when you ask it to.").note(NOT_FROM_SUBFOLDERS);
}
