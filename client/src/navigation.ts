import { posix } from "node:path";
import {
  commands,
  FileType,
  Location,
  Position,
  Range,
  Uri,
  workspace,
  type TextDocument,
  type TextDocumentShowOptions,
} from "vscode";
import { CLIENT_COMMANDS, type Place, type Range as PlainRange } from "../../server/src/protocol";
import { Refusal } from "./refusal";

export const toRange = ({ start, end }: PlainRange): Range =>
  new Range(start.line, start.character, end.line, end.character);

export const toPlainRange = ({ start, end }: Range): PlainRange => ({
  start: { line: start.line, character: start.character },
  end: { line: end.line, character: end.character },
});

export const nameOf = (uri: Uri): string => posix.basename(uri.path);

export const openDocumentAt = (uri: Uri): TextDocument | undefined =>
  workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());

export async function goTo({ uri, range }: Place, options: TextDocumentShowOptions = {}): Promise<void> {
  const target = Uri.parse(uri);
  const type = await typeOf(target);
  if (type === undefined) throw new Refusal(`${workspace.asRelativePath(target)} does not exist.`);
  if (type & FileType.Directory) await commands.executeCommand("revealInExplorer", target);
  else await commands.executeCommand("vscode.open", target, { ...options, selection: range && toRange(range) });
}

/** Undefined if nothing is there. */
export async function typeOf(uri: Uri): Promise<FileType | undefined> {
  const [stat] = await Promise.allSettled([workspace.fs.stat(uri)]);
  return stat.status === "fulfilled" ? stat.value.type : undefined;
}

/** Lists places in a peek, at another place. */
export async function peek(origin: Place, places: readonly Place[]): Promise<void> {
  const startOf = ({ range }: Place) => (range ? toRange(range).start : new Position(0, 0));
  const locations = places.map((place) => new Location(Uri.parse(place.uri), startOf(place)));
  await commands.executeCommand("editor.action.showReferences", Uri.parse(origin.uri), startOf(origin), locations);
}

export const navigationCommands = {
  [CLIENT_COMMANDS.showFiles]: (origin: Place, files: readonly string[]) =>
    peek(
      origin,
      files.map((uri) => ({ uri })),
    ),
};
