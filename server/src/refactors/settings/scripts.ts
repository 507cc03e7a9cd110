/** Copies the scripts of hooks/ into a project, and upgrades those of an earlier release. */
import { createHash } from "node:crypto";
import afterEdit from "../../../../hooks/after-edit.mjs?raw";
import beforeCommand from "../../../../hooks/before-command.mjs?raw";
import beforeStop from "../../../../hooks/before-stop.mjs?raw";
import commands from "../../../../hooks/commands.mjs?raw";
import guard from "../../../../hooks/guard.mjs?raw";
import hook from "../../../../hooks/hook.mjs?raw";
import keepFiles from "../../../../hooks/keep-files.mjs?raw";
import programs from "../../../../hooks/programs.mjs?raw";
import project from "../../../../hooks/project.mjs?raw";
import push from "../../../../hooks/push.mjs?raw";
import sessionStart from "../../../../hooks/session-start.mjs?raw";
import shell from "../../../../hooks/shell.mjs?raw";
import { withLineBreaks } from "../../base/line-index";
import { join } from "../../base/paths";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { PlanBuilder } from "../../edits/plan-builder";
import { Snapshot } from "../../snapshot/snapshot";
import { isTaken, textOf } from "../../workspace/workspace";

const SOURCES = {
  "after-edit": afterEdit,
  "before-command": beforeCommand,
  "before-stop": beforeStop,
  commands,
  guard,
  hook,
  "keep-files": keepFiles,
  programs,
  project,
  push,
  "session-start": sessionStart,
  shell,
};

export type ScriptName = keyof typeof SOURCES;

const SIGNATURE = "// Written by Rulelens.";
/** The last line of each script. A copy that has it works with this release's other scripts, whatever was changed in it. */
const REVISION = "// Revision 2";
/** The starts of the SHA-256 sums of earlier releases' scripts. */
const RELEASED = new Set([
  "455a607c50a2b5d4", // after-edit.mjs
  "62df688acffbe3f3", // commands.mjs
  "69b37d9eb59f6c18", // guard.mjs
  "5d2869a92bfac498", // hook.mjs
  "3138a8428ac755c6", // programs.mjs
  "a138b76171fe68a9", // programs.mjs, revision 2
  "9ec336b6cba723cd", // session-start.mjs
  "289a1f116794bd3f", // shell.mjs
]);

/**
 * Throws `Refused`. A script that the user has changed stays as it is. If it is an old one, so do all the others, since they
 * import each other, and then `needsCurrent` refuses.
 */
export function writeScripts(
  plan: PlanBuilder,
  snapshot: Snapshot,
  folder: string,
  names: readonly ScriptName[],
  needsCurrent: boolean,
): void {
  const scripts = names.map((name) => {
    const path = join(folder, `${name}.mjs`);
    const text = isTaken(snapshot.workspace, path) ? (textOf(snapshot.workspace, path) ?? "") : undefined;
    const saved = text === undefined ? undefined : withLineBreaks(text, "\n");
    const isReleased = RELEASED.has(
      createHash("sha256")
        .update(saved ?? "")
        .digest("hex")
        .slice(0, 16),
    );
    return { path, shown: code(snapshot.label(path)), source: SOURCES[name], text, saved, isReleased };
  });
  const foreign = scripts.find(({ saved }) => saved !== undefined && !saved.includes(SIGNATURE));
  if (foreign) throw new Refused(`${foreign.shown} exists, and Rulelens did not write it. Move it away first.`);
  const outdated = scripts.find(
    ({ saved, isReleased }) => saved !== undefined && !isReleased && !saved.includes(REVISION),
  );
  if (outdated && (needsCurrent || scripts.at(-1)?.saved === undefined)) {
    throw new Refused(
      `${outdated.shown} is from an earlier release and has been changed, so it is not upgraded, and this rule needs the new one. ` +
        "Move it away, enforce the rule, and make your change again.",
    );
  }
  if (outdated)
    return void plan.note(
      `${outdated.shown} differs from this release's script, and stays as it is. Delete it to get a new one.`,
    );
  for (const { path, shown, source, text, saved, isReleased } of scripts) {
    // Several hooks share their modules.
    if (plan.writes(path)) continue;
    if (text === undefined) plan.create(path, source);
    else if (isReleased)
      plan
        .replace(path, { start: 0, end: text.length }, source)
        .note("The scripts of an earlier release are upgraded.");
    else if (saved !== source)
      plan.note(`${shown} differs from this release's script, and stays as it is. Delete it to get a new one.`);
  }
}
