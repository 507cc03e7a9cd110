/** Why an entry loads, or why the files that Claude has opened do not trigger it. */
import { derived, memoize } from "../../base/memo";
import { isInside } from "../../base/paths";
import { spanOf } from "../../base/span";
import { code, counted, listed } from "../../base/wording";
import type { Entry, Trigger } from "../../loading/entry";
import { MANAGED_SETTING_PATH, roleOf, type Scope } from "../../loading/locations";
import { pathForRulesOf } from "../../loading/on-demand";
import type { Snapshot } from "../../snapshot/snapshot";
import { matchesNoFile } from "../../snapshot/triggering-files";
import type { Document } from "../../syntax/document";
import { frontmatterFaultOf } from "../frontmatter-faults";
import { foreignScopeOf } from "../globs/foreign-scope";
import { findMisreadGlobs } from "../globs/misread-globs";
import { importCause, settingCause, startOf } from "./causes";
import type { Explanation } from "./reasons";

type Triggered = Entry & { readonly trigger: Trigger };

export const isTriggered = (entry: Entry): entry is Triggered => entry.trigger !== undefined;

const MAX_LISTED = 5;

const LAUNCH_ROLES: Record<Scope, string> = {
  managed: "a file that your organization manages",
  user: "one of your own files for all projects",
  project: "a project file",
  local: "your private file for this project",
  "auto-memory": "the index of auto memory",
};

export function explainLoading(view: Snapshot, entry: Entry): Explanation {
  const { via, trigger, matchedGlob } = entry;
  const sent = view.sentOf(entry);
  const cut =
    sent.cutAt === undefined ? "" : ` It is too long, so Claude gets only its first ${counted(sent.lines(), "line")}.`;
  const glob = trigger?.paths?.globs.find(({ text }) => text === matchedGlob);
  if (glob) {
    const cause = { path: entry.realPath, span: spanOf(glob) };
    return { reason: "glob-match", detail: `It loads on demand, since ${code(glob.text)} matches.${cut}`, cause };
  }
  const when = trigger ? `when Claude opens a file in ${code(view.label(trigger.folder))}` : "at launch";
  if (via) {
    const detail = `It loads ${when}, imported by ${code(view.label(via.importer.path))}.${cut}`;
    return { reason: "imported", detail, cause: importCause(view, via) };
  }
  if (trigger) return { reason: "in-folder", detail: `It loads ${when}.${cut}` };
  const setting = entry.path === MANAGED_SETTING_PATH ? view.loader.settings.managedText() : undefined;
  const detail = `It loads at launch, as ${LAUNCH_ROLES[entry.scope]}.${lostScopeOf(entry.path, view.documentOf(entry))}${cut}`;
  return { reason: "at-launch", detail, cause: setting && settingCause(setting) };
}

/** Why a rule that its author has narrowed loads all the same. */
function lostScopeOf(path: string, document: Document): string {
  if (roleOf(path)?.kind !== "rule") return "";
  if (frontmatterFaultOf(document, "rule")) return " Its frontmatter is broken, so no `paths` narrows it.";
  const key = foreignScopeOf(document)?.field.name;
  return key ? ` Only \`paths\` narrows a rule, and ${code(key)} does not.` : "";
}

/** Gives a function that says, of each entry which waits for a trigger, why these files are none. */
export function untriggeredBy(view: Snapshot, files: readonly string[]): (entry: Triggered) => Explanation {
  const { folders, deniedBy } = view.loader;
  const name = namesOf(view);
  const inLaunchFolder = files.filter((file) => view.loader.isInLaunchFolder(file));
  const opened = some(files.map(name), "or");

  return (entry) => {
    const { folder, paths } = entry.trigger;
    const { globs, wanted, ...advice } = waitsOf(view.base)(entry);
    if (files.length === 0)
      return { reason: "on-demand", detail: `It loads only when Claude opens ${wanted}.`, ...advice };
    if (inLaunchFolder.length === 0) {
      return {
        reason: "file-outside-launch-folder",
        detail: `It loads only for files in ${startOf(view)}, and not for ${opened}.`,
        remedy: "Start Claude Code in a folder that holds the file.",
      };
    }
    const inFolder = inLaunchFolder.filter((file) => isInside(folder, file));
    const denied = inFolder.find(
      (file) => deniedBy(file) && (!paths || paths.matches(pathForRulesOf(folders, folder, file))),
    );
    const rule = denied === undefined ? undefined : deniedBy(denied);
    if (denied !== undefined && rule) {
      return {
        reason: "file-denied",
        detail: `The deny rule ${code(rule.value)} in ${name(rule.file.path)} keeps Claude from opening ${name(denied)}.`,
        remedy: "Remove that rule, or narrow it.",
        cause: settingCause(rule),
      };
    }
    if (!paths || inFolder.length === 0) {
      const detail = `It is for files in ${name(folder)}, and not for ${opened}.`;
      return { reason: "other-folder", detail, remedy: advice.remedy, matchesNoFile: advice.matchesNoFile };
    }
    const tried = inFolder.map((file) => code(pathForRulesOf(folders, folder, file)));
    const from = folder === view.root ? "" : `, taken from ${name(folder)}`;
    return {
      reason: "glob-mismatch",
      detail: `Its \`paths\` (${globs}) do not match ${some(tried, "or")}${from}.`,
      ...advice,
    };
  };
}

const namesOf = derived((view: Snapshot) => memoize((path: string) => code(view.label(path))));

/** What an entry waits for, whichever file is open. The view asks this of every memory file each time. */
const waitsOf = derived((view: Snapshot) =>
  derived((entry: Triggered) => {
    const { folder, paths } = entry.trigger;
    const name = namesOf(view);
    const globs = some(paths?.globs.map(({ text }) => code(text)) ?? [], "or");
    const below = folder === view.root ? "" : ` in ${name(folder)}`;
    const wanted = paths ? `a file${below} that matches ${globs}` : `a file in ${name(folder)}`;
    const field = paths && view.documentOf(entry).frontmatter?.fields.get("paths");
    const [misread] = findMisreadGlobs(view.project, folder, paths?.globs ?? []);
    // The rules of a user or an organization are for other projects too.
    const isDead = entry.scope !== "user" && entry.scope !== "managed" && matchesNoFile(view.project, entry.trigger);
    const remedy = misread?.rewrite
      ? `Write ${code(misread.rewrite)}, since Claude Code does not read ${code(misread.glob.text)} as it is meant.`
      : isDead
        ? "Change its `paths`, which match no file of the project."
        : `Have Claude open ${wanted}, or ${paths ? "change its `paths`" : "move its text to a file that loads at launch"}.`;
    return {
      globs,
      wanted,
      remedy,
      matchesNoFile: isDead || undefined,
      cause: field && { path: entry.realPath, span: field.value },
    };
  }),
);

function some(items: readonly string[], conjunction: "and" | "or"): string {
  const rest = items.length - MAX_LISTED;
  return listed(rest > 1 ? [...items.slice(0, MAX_LISTED), `${rest} more`] : items, conjunction);
}
