/**
 * Writes a command as the user's shell reads it. Libraries quote for a shell that is handed a string, and none knows all
 * of these shells, or that a terminal takes a control character as a key.
 */
import { Refusal } from "../refusal";

/** The way in which a shell quotes. */
export type Dialect = "sh" | "powershell" | "cmd";

const SHELL_NAMES: readonly (readonly [Dialect, RegExp])[] = [
  ["sh", /^(?:sh|ash|bash|dash|ksh|mksh|zsh|fish)$/],
  ["powershell", /^(?:pwsh(?:-preview)?|powershell)$/],
  ["cmd", /^cmd$/],
];

/** This `bash` enters WSL, where the paths of Windows mean nothing. */
const WSL_BASH = /\\(?:system32|sysnative|windowsapps)\\bash\.exe$/i;

/** Undefined for a shell that we cannot write for. */
export function dialectOf(shellPath: string): Dialect | undefined {
  if (WSL_BASH.test(shellPath)) return undefined;
  const name = shellPath.toLowerCase().replace(/^.*[\\/]|\.exe$/g, "");
  return SHELL_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

const PLAIN_WORD = /^(?:--)?[a-z][a-z-]*$/;

/** A terminal takes these as keys, such as Enter, or shows another line than the one that would run. */
const UNTYPABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

/** No quoting keeps these from cmd. */
const LIVE_IN_CMD = /["%]/;

/** PowerShell passes words on to a batch file without quoting them for cmd, which then reads them again. */
const LIVE_IN_BATCH_FILE = /["%&|<>^]/;

const QUOTERS: Record<Dialect, (word: string) => string> = {
  // Backslashes stand outside the quotes, where fish reads them as sh does. A profile may start the one from the other.
  sh: (word) => word.replace(/(['\\])|[^'\\]+/g, (run, escaped?: string) => (escaped ? `\\${run}` : `'${run}'`)),
  // PowerShell takes curly quotes for straight ones.
  powershell: (word) => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`,
  // A program would take a final backslash as an escape of the quote.
  cmd: (word) => `"${word.replace(/\\+$/, "$&$&")}"`,
};

export const quoted = (dialect: Dialect, word: string): string =>
  PLAIN_WORD.test(word) ? word : QUOTERS[dialect](word);

export interface Program {
  /** What to type: its name, or its path if the shell would not find it by name. */
  readonly command: string;
  readonly isBatchFile: boolean;
}

/** Throws a `Refusal` if a word could do anything but reach the program as it is. */
export function commandLine(dialect: Dialect, { command, isBatchFile }: Program, args: readonly string[]): string {
  const words = [command, ...args];
  if (words.some((word) => UNTYPABLE.test(word)))
    throw new Refusal(
      "A path with a line break or a control character cannot be typed into a terminal. Rename it first.",
    );
  const live =
    dialect === "cmd" ? LIVE_IN_CMD : isBatchFile && dialect === "powershell" ? LIVE_IN_BATCH_FILE : undefined;
  const character = live?.exec(words.join(" "))?.[0];
  if (character) throw new Refusal(`A path with ${character} in it cannot be passed safely through cmd.`);
  const line = words.map((word) => quoted(dialect, word)).join(" ");
  // To PowerShell, a quoted path is only a string.
  return dialect === "powershell" && !PLAIN_WORD.test(command) ? `& ${line}` : line;
}
