import type { Message, MessageWriter } from "vscode-languageserver";
import { isRecord } from "../base/collections";
import { maskedFor } from "../snapshot/project-mask";
import type { Snapshot } from "../snapshot/snapshot";

/** The fields that an editor shows to a reader. The others are URIs, ids and answers, which must come back as they were. */
const SHOWN = new Set([
  ...["message", "title", "label", "detail", "description", "declined", "notes", "prompt", "reason", "remedy"],
  ...["why", "summary", "excerpt", "call", "command", "text", "markdown", "contents", "tooltip"],
  ...["obstacle", "enforcedBy", "subjects", "condition", "startedIn"],
]);
/** These hold what is written into the user's files, and the calls that the editor sends back. */
const EXACT = new Set(["changes", "documentChanges", "data", "arguments"]);

/** Everything that the server sends goes through this, so that no message or report can show a secret. */
export class MaskedWriter implements MessageWriter {
  readonly onError: MessageWriter["onError"];
  readonly onClose: MessageWriter["onClose"];
  private projects = (): readonly Snapshot[] => [];

  constructor(private readonly writer: MessageWriter) {
    this.onError = writer.onError;
    this.onClose = writer.onClose;
  }

  /** From now on the projects' secrets are hidden even where only a piece of one is sent. */
  learnSecretsOf(projects: () => readonly Snapshot[]): void {
    this.projects = projects;
  }

  write(message: Message): Promise<void> {
    return this.writer.write(maskedFields(message, false, this.projects()) as Message);
  }

  end(): void {
    this.writer.end();
  }

  dispose(): void {
    this.writer.dispose();
  }
}

function maskedFields(value: unknown, isShown: boolean, projects: readonly Snapshot[]): unknown {
  if (typeof value === "string") return isShown ? maskedFor(projects, value) : value;
  if (Array.isArray(value)) return value.map((item) => maskedFields(item, isShown, projects));
  if (!isRecord(value)) return value;
  // The words of a hover or of a hint's label are one level down, in `value`.
  const shows = (key: string) => SHOWN.has(key) || (isShown && key === "value");
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key,
      EXACT.has(key) ? field : maskedFields(field, shows(key), projects),
    ]),
  );
}
