/** Tells a skill, a command or a subagent that was copied in from elsewhere from one that the project wrote. */
import { derived, memoize } from "../base/memo";
import { basename, join } from "../base/paths";
import { foldersUpFrom, parentOf, type ProjectPath } from "../base/project-paths";
import { dataAt, entriesAt, parseData, stringsOf } from "../ecosystems/data";
import type { Document } from "../syntax/document";
import { textOf } from "../workspace/workspace";
import type { Project } from "./project";

/** Only a text that is handed around says in its frontmatter where it comes from, or on what terms. An author may be the team itself. */
const PROVENANCE = /^(?: {0,4}(?:license|origin|upstream|homepage|generatedBy|github-repo):| {2,4}source: *\S+\/)/m;
const LICENCE_FILE = /^licen[cs]e(?:\.\w+)?$/i;

/** The installers of skills record each in a lock file: one by its name, and the other by its path. */
const LOCKS = {
  "skills-lock.json": (data: unknown) =>
    entriesAt(data, "skills").flatMap(([name, entry]) => (dataAt(entry, "sourceType") === "local" ? [] : name)),
  "prpm.lock": (data: unknown) =>
    entriesAt(data, "packages").flatMap(([, entry]) =>
      stringsOf(dataAt(entry, "installedPath")).flatMap((path) => /\bskills\/([^/]+)/.exec(path)?.[1] ?? []),
    ),
};

const lockedSkillsOf = derived(({ workspace, root }: Project) =>
  memoize((folder: ProjectPath) =>
    Object.entries(LOCKS).flatMap(([name, namesIn]) => {
      const text = textOf(workspace, join(join(root, folder), name));
      return text === undefined ? [] : namesIn(parseData(text, "json"));
    }),
  ),
);

export const declaresProvenance = ({ text, bodyStart }: Document): boolean => PROVENANCE.test(text.slice(0, bodyStart));

/** Whether the files around a skill's folder show that it is a third party's. */
export const isInstalledSkill = (project: Project, folder: ProjectPath): boolean =>
  project.workspace.list(join(project.root, folder)).some((name) => LICENCE_FILE.test(name)) ||
  foldersUpFrom(parentOf(folder)).some((above) => lockedSkillsOf(project)(above).includes(basename(folder)));
