/** Every notification goes through here, so that text from the user's files stays text. */
import { ProgressLocation, window, type Command } from "vscode";
import type { Declined } from "../../server/src/protocol";
import { withoutBackticks, withoutIcons, withoutLinks } from "./wording";

const DONE_MESSAGE_MS = 5000;

export const asText = (message: string): string => withoutLinks(withoutBackticks(message));

export const inform = (message: string, ...buttons: string[]): Thenable<string | undefined> =>
  window.showInformationMessage(asText(message), ...buttons);

export const warn = (message: string, ...buttons: string[]): Thenable<string | undefined> =>
  window.showWarningMessage(asText(message), ...buttons);

/** For a change that is mostly out of sight. */
export const showDone = (message: string): void =>
  void window.setStatusBarMessage(`$(check) ${withoutIcons(withoutBackticks(message))}`, DONE_MESSAGE_MS);

/**
 * Offers a command, and "Cancel", until `end` settles. An extension cannot close a notification with buttons, but it
 * can end one that shows progress.
 */
export function offerUntil(end: Promise<unknown>, message: string, offer: Command, onCancel: () => void): void {
  // The link comes first, since the editor cuts a long message.
  const title = `[${offer.title}](command:${offer.command}): ${asText(message)}`;
  void window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, (_, token) => {
    token.onCancellationRequested(onCancel);
    return end;
  });
}

/** Something that cannot be done, for a reason that the user should hear. */
export class Refusal extends Error {}

export function accepted<Result extends object>(result: Result | Declined): Result {
  if ("declined" in result) throw new Refusal(result.declined);
  return result;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function showError(error: unknown): void {
  // A notification without a button shows only its first line.
  if (error instanceof Refusal) void warn(error.message, "OK");
  else void window.showErrorMessage(asText(`Rulelens: ${messageOf(error)}`));
}
