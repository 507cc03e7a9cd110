import { errorCode, errorMessage } from "../base/errors";
import { masked } from "../syntax/hazards/mask";
import { CachedWorkspace } from "../workspace/cached-workspace";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { fromNative } from "../workspace/platform";
import { EXIT } from "./command";
import { run } from "./run";
import { printableLines } from "./style";

/** Node would print a line of the bundle, and exit with the code that means findings. */
function fail(error: unknown): void {
  // A system error names its cause. Anything else is our own fault, and its stack belongs in the report.
  const detail = error instanceof Error && !("syscall" in error) ? error.stack : undefined;
  process.stderr.write(`rulelens: ${printableLines(masked(detail ?? errorMessage(error)))}\n`);
  process.exitCode = EXIT.failure;
}

// A reader that has had enough, such as `head`, is no error.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") fail(error);
});
process.stderr.on("error", () => undefined);

const terminal = {
  isInteractive: process.stdout.isTTY,
  colour: process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  out: (text: string) => void process.stdout.write(text),
  error: (text: string) => void process.stderr.write(text),
};

async function runCommand(input: string | undefined): Promise<void> {
  const workspace = new CachedWorkspace(new DiskWorkspace());
  const cwd = fromNative(workspace.platform.os, process.cwd());
  const exitCode = await run(process.argv.slice(2), workspace, workspace.realPath(cwd) ?? cwd, { ...terminal, input });
  process.exitCode ??= exitCode;
}

export const main = (input?: string): void => void runCommand(input).catch(fail);
