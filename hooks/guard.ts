/** The hook `guard` blocks commands. It catches slips, and is no sandbox: it cannot see into an alias or a script. */
import { breaks, type CommandRule } from "./commands";
import { git } from "./git";
import { commandLineOf, readList, tellClaude, type HookCall } from "./hook";
import { pushesTo } from "./push";

interface Ban extends CommandRule {
  readonly branches?: readonly string[];
}

export function guard(call: HookCall): void {
  const line = commandLineOf(call);
  for (const ban of readList<Ban>("guard", "rules", ({ command }) => typeof command === "string")) {
    const { command, reason = "", branches } = ban;
    if (!breaks(line, ban)) continue;
    const verdict = branches ? pushesTo(line, branches, { cwd: call.cwd ?? ".", env: process.env, git }) : "yes";
    const what = branches ? `\`${command}\` to ${branches.join(" or ")}` : `\`${command}\``;
    if (verdict === "yes") tellClaude(`A rule forbids ${what}, so nothing was run. ${reason}`);
    if (verdict === "perhaps")
      tellClaude(
        `A rule forbids ${what}. This hook cannot tell where this push goes, so nothing was run. Spell out its branch. ${reason}`,
      );
  }
}
