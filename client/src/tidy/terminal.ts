/** The editor's terminal: what it would start, and how to leave a line typed in it. */
import { homedir } from "node:os";
import { env, window, workspace, type Event, type Terminal, type TerminalOptions } from "vscode";
import { dialectOf, type Dialect } from "./shell";

/** A shell without the editor's integration never says that it is ready. */
const SHELL_START_MS = 3000;

/** The user's default shell, or the system's own if we cannot write for that. */
export function chooseShell(): { dialect: Dialect; shellPath?: string } {
  const dialect = dialectOf(env.shell);
  if (dialect) return { dialect };
  return process.platform === "win32"
    ? { dialect: "powershell", shellPath: "powershell.exe" }
    : { dialect: "sh", shellPath: "/bin/sh" };
}

/** The `PATH` with which a terminal starts. The editor has taken its own from the user's login shell. */
export function terminalSearchPath(): string {
  const system = process.platform === "win32" ? "windows" : process.platform === "darwin" ? "osx" : "linux";
  const variables = workspace.getConfiguration("terminal.integrated.env").get<Record<string, unknown> | null>(system);
  const configured = Object.entries(variables ?? {}).find(([name]) => name.toUpperCase() === "PATH")?.[1];
  if (typeof configured !== "string") return process.env.PATH ?? "";
  return configured
    .replace(/\$\{env:(\w+)\}/g, (_, name: string) => process.env[name] ?? "")
    .replaceAll("${userHome}", homedir)
    .replaceAll("${workspaceFolder}", (variable) => workspace.workspaceFolders?.[0]?.uri.fsPath ?? variable);
}

/** Opens a terminal with `line` at its prompt. Only the user presses Enter. */
export async function openWithTyped(line: string, options: TerminalOptions): Promise<void> {
  // Python's extensions type a command and Enter into each new terminal, unless it starts out hidden.
  const terminal = window.createTerminal({ ...options, hideFromUser: true });
  const started = untilStarted(terminal);
  terminal.show();
  await started;
  if (terminal.exitStatus === undefined) terminal.sendText(line, false);
}

/** A line that comes before the prompt is shown twice, and a question in the shell's profile would take it as the answer. */
function untilStarted(terminal: Terminal): Promise<void> {
  // The editor has this event from version 1.93.
  const { onDidChangeTerminalShellIntegration: onIntegrated } = window as {
    onDidChangeTerminalShellIntegration?: Event<{ terminal: Terminal }>;
  };
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      listener?.dispose();
      resolve();
    };
    const timer = setTimeout(end, SHELL_START_MS);
    const listener = onIntegrated?.((event) => event.terminal === terminal && end());
  });
}
