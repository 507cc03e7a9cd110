/** The same scope, for other readers. */
import { basename } from "../../base/paths";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Destination } from "./destination";
import { personalFileIn, sharedFileIn } from "./folder-destination";
import { nameForRule, ruleDestination, rulesWithScope } from "./rule-destination";
import type { Source } from "./source";

/** The file in which text loads when the source does, but for the team or for this user alone. */
export function counterpartOf(snapshot: Snapshot, source: Source, audience: "team" | "personal"): Destination {
  if (!source.paths) return audience === "team" ? sharedFileIn(snapshot, source.folder) : personalFileIn(source.folder);
  const home = { ...source, audience };
  const globs = source.paths.globs.map(({ text }) => text);
  const stem = basename(source.file.path).replace(/(?:\.local)?\.md$/, "");
  const existing = rulesWithScope(snapshot, home, globs).find((name) => name.replace(/\.local$/, "") === stem);
  return ruleDestination(snapshot, home, existing ?? nameForRule(snapshot, home, stem, globs), globs);
}
