/** Every notification goes through here, so that text from the user's files stays text, and so that it is recorded. */
import { window } from "vscode";
import { messageOf, Refusal } from "./refusal";
import { withoutBackticks, withoutIcons, withoutLinks } from "./wording";

const DONE_MESSAGE_MS = 5000;
const RECORDED_MESSAGES = 100;

export interface Message {
  readonly text: string;
  readonly buttons: readonly string[];
  /** Goes on as if the user had pressed this button. */
  readonly answer: (button: string) => void;
}

const recorded: Message[] = [];

/** The latest notifications, oldest first. The editor offers no way to read them back. */
export const messages: readonly Message[] = recorded;

function record(text: string, buttons: readonly string[], shown: Thenable<string | undefined>) {
  return new Promise<string | undefined>((answer, fail) => {
    if (recorded.push({ text, buttons, answer }) > RECORDED_MESSAGES) recorded.shift();
    shown.then(answer, fail);
  });
}

export const asText = (message: string): string => withoutLinks(withoutBackticks(message));

export const inform = (message: string, ...buttons: string[]): Promise<string | undefined> =>
  record(message, buttons, window.showInformationMessage(asText(message), ...buttons));

export const warn = (message: string, ...buttons: string[]): Promise<string | undefined> =>
  record(message, buttons, window.showWarningMessage(asText(message), ...buttons));

/** For a change that is mostly out of sight. */
export const showDone = (message: string): void =>
  void window.setStatusBarMessage(`$(check) ${withoutIcons(withoutBackticks(message))}`, DONE_MESSAGE_MS);

export function showError(error: unknown): void {
  const text = `Rulelens: ${messageOf(error)}`;
  // A notification without a button shows only its first line.
  if (error instanceof Refusal) void warn(error.message, "OK");
  else void record(text, [], window.showErrorMessage(asText(text)));
}
