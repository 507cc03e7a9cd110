/** Whether a call of a shell breaks a ban on a command. The guard and the report on past conversations both ask here. */
import { breaks, type CommandRule } from "./commands";
import type { Surroundings } from "./follow";
import { pushesTo } from "./push";

export interface Ban extends CommandRule {
  readonly branches?: readonly string[];
}

export function verdictOn(line: string, ban: Ban, around: Surroundings): "yes" | "perhaps" | "no" {
  if (!breaks(line, ban)) return "no";
  return ban.branches ? pushesTo(line, ban.branches, around) : "yes";
}
