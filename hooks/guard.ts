/** The hook `guard` blocks commands. It catches slips, and is no sandbox: it cannot see into an alias or a script. */
import { verdictOn, type Ban } from "./ban";
import { git } from "./git";
import { readList, tellClaude, type HookCall } from "./hook";
import { commandLineOf } from "./shell";

export function guard(call: HookCall): void {
  const line = commandLineOf(call);
  const reasons = new Set<string>();
  for (const ban of readList<Ban>("guard", "rules", ({ command }) => typeof command === "string")) {
    const { command, reason = "", branches } = ban;
    const verdict = verdictOn(line, ban, { cwd: call.cwd ?? ".", env: process.env, git });
    if (verdict === "no") continue;
    const what = branches ? `\`${command}\` to ${branches.join(" or ")}` : `\`${command}\``;
    // One sentence often bans several commands.
    const why = reasons.has(reason) ? "" : reason;
    reasons.add(reason);
    tellClaude(
      verdict === "yes"
        ? `A rule forbids ${what}, so nothing was run. ${why}`
        : `A rule forbids ${what}. This hook cannot tell where this push goes, so nothing was run. Spell out its branch. ${why}`,
    );
  }
}
