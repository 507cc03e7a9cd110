import { posix } from "node:path";
import type { Editor, Rename, TextChange } from "./editor";
import { nextChange } from "./files";
import { isWithin, type RefactoredFile } from "./refactoring";

/** The editor gives no sign when it finds no link to update. */
const UPDATE_LIMIT_MS = 3000;
/** The editor may ask the user first. A change to a link that comes later than this is the user's own. */
const QUESTION_LIMIT_MS = 120_000;

/** What follows the label of a link or of a definition. */
const DESTINATION = /(?<=\]\(|\]:[ \t]{0,9})(?:<[^>\n]*>|[^\s)]+)/g;

const withoutDestinations = (text: string): string => text.replace(DESTINATION, "");

/**
 * VS Code can update Markdown links itself after a rename. It does so a moment later, without saving, and at the places
 * where it first saw them. So its edit has to come before ours, or else be saved when it comes.
 */
export class EditorLinks {
  /** By URI, the texts that we have saved after the last rename, until they are next changed. */
  private savedTexts = new Map<string, string>();

  constructor(private readonly editor: Editor) {}

  /** Call it as soon as the renames are done. It waits if the editor is about to change one of these files. */
  async untilUpdated(renames: readonly Rename[], files: readonly RefactoredFile[]): Promise<void> {
    const linking = files.filter((file) => renames.some((rename) => mayHaveLinkTo(rename, file)));
    if (linking.length === 0) return;
    const updated = nextChange(
      this.editor,
      linking.map(({ uri }) => uri),
      UPDATE_LIMIT_MS,
    );
    if (await this.editor.updatesLinksUnasked(renames)) await updated;
  }

  /** Call it once our own edits after a rename are saved. */
  expectLateUpdates(files: readonly RefactoredFile[]): void {
    const savedTexts = new Map(files.map(({ uri }) => [uri, this.editor.bufferOf(uri)?.text ?? ""]));
    this.savedTexts = savedTexts;
    void this.editor.delay(QUESTION_LIMIT_MS).then(() => savedTexts.clear());
  }

  /** Takes every change. */
  isLateUpdate({ uri, text, reason }: TextChange): boolean {
    const saved = this.savedTexts.get(uri);
    this.savedTexts.delete(uri);
    return saved !== undefined && reason === "edit" && withoutDestinations(saved) === withoutDestinations(text);
  }
}

function mayHaveLinkTo({ oldUri, newUri }: Rename, { uri, texts }: RefactoredFile): boolean {
  const names = [oldUri, newUri].map((end) => posix.basename(end)).flatMap((name) => [name, decodeURIComponent(name)]);
  const destinations = texts.before?.match(DESTINATION) ?? [];
  return destinations.some((written) => isWithin(newUri, uri) || names.some((name) => written.includes(name)));
}
