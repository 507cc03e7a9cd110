/** Whether a call of a shell breaks a ban on a command. The guard and the report on past conversations both ask here. */
import { breaks, exceptionsOf, isCallOf, type Call, type CommandRule } from "./commands";
import type { Surroundings } from "./follow";
import { pushesTo } from "./push";

export interface Ban extends CommandRule {
  readonly branches?: readonly string[];
}

export function verdictOn(line: string, ban: Ban, around: Surroundings): "yes" | "perhaps" | "no" {
  if (!breaks(line, ban)) return "no";
  // In `git push -f origin a && git push origin main`, no one push is both forced and to `main`.
  const isBanned = (call: Call) =>
    isCallOf(call, ban.command) && !exceptionsOf(ban).some((other) => isCallOf(call, other));
  return ban.branches ? pushesTo(line, isBanned, ban.branches, around) : "yes";
}
