import { unique } from "../base/collections";
import { code, listed } from "../base/wording";
import { outcomeOf, Refused } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import { importTarget } from "../loading/import-target";
import { diffLoading } from "../snapshot/diff-loading";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Availability, Refactor } from "./refactor";
import { conclude } from "./settings/conclude";
import { editSettings, settingsPlaceOf } from "./settings/places";

export const excludeForMe: Refactor = {
  id: "exclude-for-me",
  title: "Exclude this file for me",
  kind: "rewrite",

  availability({ path }, snapshot): Availability {
    const file = snapshot.memoryFileAt(path);
    if (!file?.entries.length) return "hidden";
    const disabled = obstacleTo(file);
    return disabled ? { disabled } : "available";
  },

  questions: () => [],

  plan({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    if (!file) throw new Refused(`${code(snapshot.label(path))} is not a memory file.`);
    const obstacle = obstacleTo(file);
    if (obstacle) throw new Refused(obstacle);
    const title = `Exclude ${snapshot.label(file.path)} for me`;
    const plan = new PlanBuilder(snapshot);
    if (
      snapshot.inventory().refusals.some((refusal) => refusal.reason === "excluded" && refusal.path === file.path) &&
      file.entries.length === 0
    ) {
      return conclude(plan, title);
    }

    const patterns = unique([file.path, ...linksTo(file, snapshot)]).map(literalPattern);
    const changes = patterns.map((add) => ({ keys: ["claudeMdExcludes"], add }));
    editSettings(plan, snapshot, settingsPlaceOf(snapshot, "personal"), changes);

    const { stopped, started } = diffLoading(snapshot, snapshot.with(outcomeOf(plan.build(title))));
    const nameOf = (other: string) => code(snapshot.label(other));
    if (file.entries.length > 0 && !stopped.includes(file.path))
      throw new Refused(`No pattern keeps ${nameOf(file.path)} from loading.`);
    const [lost, gained] = [stopped.filter((other) => other !== file.path).map(nameOf), started.map(nameOf)];
    if (lost.length > 0) plan.note(`${listed(lost)} will stop loading too.`);
    if (gained.length > 0) plan.preview().note(`In its place, Claude Code will load ${listed(gained)}.`);
    return conclude(plan, title);
  },
};

function obstacleTo({ scope }: MemoryFile): string | undefined {
  if (scope === "managed") return "Claude Code does not let managed files be excluded.";
  return scope === "auto-memory" ? "`claudeMdExcludes` does not cover auto memory." : undefined;
}

/** A pattern is matched against the name by which Claude Code comes to a file, which may be a symlink's. */
function linksTo(file: MemoryFile, { workspace, inventory }: Snapshot): string[] {
  const imported = file.entries.flatMap(({ via }) =>
    via ? importTarget(workspace.platform, via.importer.realPath, via.import.path) : [],
  );
  const slots = inventory().slots.map(({ path }) => path);
  return [...slots, ...imported].filter((path) => workspace.realPath(path) === file.path);
}

/**
 * The absolute path, since `**` before a relative one would take in its namesakes in other folders.
 * Claude Code reads a backslash as a slash, so a character is escaped as a class.
 */
const literalPattern = (path: string): string => path.replace(/[*?[\](){}|+]/g, "[$&]");
