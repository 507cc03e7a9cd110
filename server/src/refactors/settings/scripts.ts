/** Writes the script that the build makes of hooks/, and upgrades one that is unchanged. */
import { createHash } from "node:crypto";
import source from "../../../../dist/hooks/rulelens.mjs?raw";
import { withLineBreaks } from "../../base/line-index";
import { join } from "../../base/paths";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";
import { SCRIPT_NAME } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import { isTaken, textOf } from "../../workspace/workspace";

const SIGNATURE = "// Written by Rulelens.";
/** Raise it with each release that changes the script, so that a teammate's older Rulelens does not put its own back. */
const REVISION = 3;
/** The oldest revision that reads every item that this release writes. */
const OLDEST_FIT = 3;
/** The script's last line, with the checksum of all else. */
const SEAL = /^\/\/ Revision (\d+), checksum (\w+)\n?/m;

/** Git may change a file's line breaks, so they do not count. */
export const checksumOf = (text: string): string =>
  createHash("sha256").update(withLineBreaks(text, "\n")).digest("hex").slice(0, 16);

export const sealed = (text: string, revision = REVISION): string =>
  `${text}// Revision ${revision}, checksum ${checksumOf(text)}\n`;

/** Throws `Refused`. A script that the user has changed stays as it is. */
export function writeScript(plan: PlanBuilder, snapshot: Snapshot, folder: string): void {
  const path = join(folder, SCRIPT_NAME);
  // One plan may install several hooks.
  if (plan.writes(path)) return;
  const current = sealed(`${source}\n`);
  if (!isTaken(snapshot.workspace, path)) return void plan.create(path, current);

  const text = textOf(snapshot.workspace, path) ?? "";
  const saved = withLineBreaks(text, "\n");
  const name = code(snapshot.label(path));
  if (!saved.includes(SIGNATURE))
    throw new Refused(`${name} exists, and Rulelens did not write it. Move it away first.`);
  const [, revision = "0", checksum] = SEAL.exec(saved) ?? [];
  if (checksum !== checksumOf(saved.replace(SEAL, ""))) {
    if (Number(revision) < OLDEST_FIT) throw tooOld(name);
    plan.note(`${name} has been edited, so Rulelens leaves it as it is. Delete it to get a new one.`);
  } else if (saved !== current && Number(revision) <= REVISION) {
    plan.replace(path, { start: 0, end: text.length }, current).note("The script of an earlier release is upgraded.");
  }
}

export const tooOld = (name: string): Refused =>
  new Refused(
    `${name} is from an earlier release and has been changed, so it is not upgraded, and this rule needs the new one. ` +
      "Move it away, enforce the rule, and make your change again.",
  );
