import { errorMessage } from "../base/errors";
import { EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { newsOfEdit } from "./hook/edit";
import { hookCallIn, isTurnCall } from "./hook/hook-call";
import { newsOfTurn } from "./hook/turn";
import { printable } from "./style";

export const hookCommand: Command = {
  name: "hook",
  operands: "",
  summary: "Run as a Claude Code hook, and tell Claude of the errors and warnings that its edits cause",
  flags: LAUNCH_FLAGS,

  async run(call) {
    const hookCall = hookCallIn(call.terminal.input ?? "");
    if (!hookCall) throw new UsageError("This is for Claude Code to run, with a hook's JSON input on standard input.");
    try {
      const additionalContext = await (isTurnCall(hookCall) ? newsOfTurn(call, hookCall) : newsOfEdit(call, hookCall));
      // At a stop this keeps Claude working too. It would get the reason for a block twice, and once as an error.
      const hookSpecificOutput = { hookEventName: isTurnCall(hookCall) ? "Stop" : "PostToolUse", additionalContext };
      if (additionalContext !== "") call.terminal.out(`${JSON.stringify({ hookSpecificOutput })}\n`);
    } catch (error) {
      // Any other exit code would put our trouble in Claude's way.
      call.terminal.error(`rulelens: ${printable(errorMessage(error))}\n`);
    }
    return EXIT.clean;
  },
};
