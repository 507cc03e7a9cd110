/** The start of the installed script: it runs the hook that its first argument names. */
import { afterEdit } from "./after-edit";
import { beforeCommand } from "./before-command";
import { beforeStop } from "./before-stop";
import { checkCode } from "./check-code";
import { guard } from "./guard";
import { readCall, tellUser, type HookCall, type HookName } from "./hook";
import { keepFiles } from "./keep-files";
import { sessionStart } from "./session-start";

const HOOKS: Record<HookName, (call: HookCall) => void> = {
  guard,
  "check-code": checkCode,
  "keep-files": keepFiles,
  "before-command": beforeCommand,
  "before-stop": beforeStop,
  "after-edit": afterEdit,
  "session-start": sessionStart,
};

try {
  const [, hook] = Object.entries(HOOKS).find(([name]) => name === process.argv[2]) ?? [];
  if (!hook) throw new Error(`The first argument must name a hook: ${Object.keys(HOOKS).join(", ")}.`);
  hook(await readCall());
} catch (error) {
  tellUser(error instanceof Error ? error.message : String(error));
}
