import { basename, dirname, extname, isInside, join, relative } from "../base/paths";
import { code, counted } from "../base/wording";
import { freeName, markdownFileName, ruleStemOf } from "../edits/file-names";
import { pathsFrontmatter } from "../edits/paths-frontmatter";
import { Refused } from "../edits/plan";
import { isInUse, PlanBuilder, requireFree } from "../edits/plan-builder";
import { roleOf, RULES_FOLDER } from "../loading/locations";
import { RulePaths } from "../loading/rule-paths";
import { filesMatching } from "../project/glob-search";
import type { Option } from "../protocol";
import { escapeGlob, fileGlob, folderGlob } from "../semantics/globs/literal-glob";
import type { Snapshot } from "../snapshot/snapshot";
import { isWithheld, requireShared } from "./move/destination";
import { largestFolders, matchesNoFile } from "./move/globs";
import { PERSONAL_ENDING } from "./move/rule-destination";
import { listAnswer, textAnswer, type Refactor } from "./refactor";

/** A folder such as `.claude` holds instructions for the folder around it. */
const FROM_HIDDEN_FOLDER = /(?:^|\/)\..*/;

/** Its target is any file or folder of the project, so it is a command and no code action. */
export const newRule: Refactor = {
  id: "new-rule",
  title: "New rule…",
  kind: "extract",

  availability: () => "hidden",

  questions(target, snapshot, answers) {
    const base = baseFor(target.path, snapshot);
    const path = subjectOf(target.path, base, snapshot);
    if (answers.name !== undefined) chosenPath(snapshot, base, textAnswer(answers, "name"));
    const folder = snapshot.workspace.kindOf(path) === "folder" ? path : dirname(path);
    const stem = ruleStemOf(folder !== base ? basename(folder) : path === base ? "" : extname(path));
    const initial = freeName(
      stem,
      (name) => !isInUse(snapshot, pathOfRule(base, name)),
      (name) => isWithheld(snapshot, pathOfRule(base, name), "team"),
    );
    return [
      {
        key: "paths",
        kind: "many",
        prompt: "For which files should the rule load?",
        options: globsFor(path, base, snapshot),
        allowsOther: true,
      },
      { key: "name", kind: "text", prompt: "The rule's name", initial },
    ];
  },

  plan({ path }, snapshot, answers) {
    const base = baseFor(path, snapshot);
    const rule = chosenPath(snapshot, base, textAnswer(answers, "name"));
    const globs = listAnswer(answers, "paths")
      .map((glob) => glob.trim())
      .filter(Boolean);
    const title = basename(rule)
      .replace(/\.md$/, "")
      .replaceAll("-", " ")
      .replace(/^./u, (first) => first.toUpperCase());
    const plan = new PlanBuilder(snapshot).create(rule, `${pathsFrontmatter(globs)}# ${title}\n`);
    if (RulePaths.of(globs).isUnconditional) plan.note("Without `paths` to narrow it, this rule loads at launch.");
    for (const glob of globs) {
      if (!glob.startsWith("!") && matchesNoFile(snapshot, base, [glob]))
        plan.note(`${code(glob)} matches no file yet.`);
    }
    return plan.build(`Create ${snapshot.label(rule)}`);
  },
};

const pathOfRule = (base: string, name: string): string => join(base, `${RULES_FOLDER}/${markdownFileName(name)}`);

/** A rule is for the team, unless its name says otherwise. Throws `Refused`. */
function chosenPath(snapshot: Snapshot, base: string, name: string): string {
  const path = pathOfRule(base, name);
  requireFree(snapshot, path);
  if (!path.endsWith(PERSONAL_ENDING))
    requireShared(snapshot, path, "file", "end the name in `.local` to keep it to yourself");
  return path;
}

/** The folder whose `.claude` gets the rule. Nothing loads for a file outside the launch folder. */
function baseFor(path: string, snapshot: Snapshot): string {
  if (snapshot.inProject(path) === undefined)
    throw new Refused(`${code(snapshot.label(path))} is outside the project.`);
  const { launchDir } = snapshot.loader.folders;
  return isInside(launchDir, path) && isInside(snapshot.root, launchDir) ? launchDir : snapshot.root;
}

/** What the rule is likely to be about. Whoever has instructions open means the code that they are for, and not Markdown. */
function subjectOf(path: string, base: string, snapshot: Snapshot): string {
  const kind = snapshot.checkedFileAt(path)?.kind;
  const isInstructions = kind === undefined ? roleOf(path) !== undefined : kind !== "page" && kind !== "record";
  return isInstructions ? join(base, relative(base, dirname(path)).replace(FROM_HIDDEN_FOLDER, "")) : path;
}

function globsFor(path: string, base: string, snapshot: Snapshot): Option[] {
  const { index, root, workspace } = snapshot;
  const isFolder = workspace.kindOf(path) === "folder";
  const folder = relative(base, isFolder ? path : dirname(path));
  const kind = isFolder || extname(path) === "" ? undefined : `**/*${escapeGlob(extname(path))}`;
  const globs = [
    folder && kind && `${escapeGlob(folder)}/${kind}`,
    folder && folderGlob(index, relative(root, base), folder),
    kind,
    !isFolder && fileGlob(index, relative(root, base), relative(base, path)),
  ].filter((glob): glob is string => Boolean(glob));
  // Nothing tells which part of a whole project is meant, so its folders are offered and none is chosen.
  return (path === base ? largestFolders(snapshot, base) : globs).map((glob, at) => ({
    value: glob,
    label: glob,
    description: counted(countFor(glob, base, snapshot), "file"),
    picked: at === 0 && path !== base,
  }));
}

const countFor = (glob: string, base: string, { index, root }: Snapshot): number =>
  filesMatching(index, relative(root, base), RulePaths.of([glob])).length;
