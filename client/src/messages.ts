/** Every notification goes through here, so that text from the user's files stays text. */
import { window } from "vscode";
import { withoutBackticks, withoutLinks } from "./wording";

const asText = (message: string): string => withoutLinks(withoutBackticks(message));

export const inform = (message: string, ...buttons: string[]): Thenable<string | undefined> =>
  window.showInformationMessage(asText(message), ...buttons);

export const warn = (message: string, ...buttons: string[]): Thenable<string | undefined> =>
  window.showWarningMessage(asText(message), ...buttons);

/** Something that cannot be done, for a reason that the user should hear. */
export class Refusal extends Error {}

export function showError(error: unknown): void {
  // A notification without a button shows only its first line.
  if (error instanceof Refusal) void warn(error.message, "OK");
  else void window.showErrorMessage(asText(`Rulelens: ${error instanceof Error ? error.message : String(error)}`));
}
