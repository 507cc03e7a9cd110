import {
  CompletionItemKind,
  MarkupKind,
  type Command,
  type InlayHint,
  type TextDocumentIdentifier,
} from "vscode-languageserver";
import { LineIndex } from "../base/line-index";
import { FILE_START, touches, type Span } from "../base/span";
import { completionsAt, type Completion } from "../ide/completion";
import { absolutePathsOf, globHover, globMatchesAt, globMatchesIn, type GlobMatches } from "../ide/globs";
import { importHover, importLinkAt, importLinksIn, importsOf } from "../ide/imports";
import { pathLinksIn } from "../ide/path-links";
import { plain } from "../ide/wording";
import { CLIENT_COMMANDS } from "../protocol";
import { asMarkdown, rangeIn } from "./converter";
import { breachesOfRuleAt, ruleHintsIn } from "./rule-requests";
import { requestedFileOf, type RequestedFile, type RequestedMemoryFile, type Session } from "./session";

/** An editor's list is no place for a whole monorepo. */
const MAX_LISTED_FILES = 1000;
const TOP = rangeIn(new LineIndex(""), FILE_START);
const COMPLETION_KINDS = {
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  key: CompletionItemKind.Property,
};

export function serveLanguageFeatures(session: Session): void {
  const { connection, editor, projects, supports, hasClientCommands } = session;

  /** Other Markdown files are none of our business. */
  function inMemoryFiles<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    handle: (requested: RequestedMemoryFile, params: Params) => Result | undefined | Promise<Result>,
  ): (params: Params) => Promise<Result | null> {
    return async (params) => {
      const requested = await requestedFileOf(session, params.textDocument.uri);
      return (requested?.file && (await handle({ ...requested, file: requested.file }, params))) ?? null;
    };
  }

  const filesOf = (matches: GlobMatches, { snapshot }: RequestedFile) =>
    absolutePathsOf(matches, snapshot)
      .slice(0, MAX_LISTED_FILES)
      .map((path) => editor.closedUriOf(path));

  connection.onHover(
    inMemoryFiles(({ file, snapshot, convert }, { position }) => {
      const offset = file.document.lines().offsetAt(position);
      const matches = globMatchesAt(file, offset, snapshot);
      const hover = matches ? globHover(matches) : importHover(file, offset, snapshot);
      if (!hover) return undefined;
      const [kind, write] = supports.markdownHovers ? [MarkupKind.Markdown, asMarkdown] : [MarkupKind.PlainText, plain];
      const value = hover.paragraphs.map(write).join("\n\n");
      return { range: convert.range(file.path, hover.span), contents: { kind, value } };
    }),
  );

  connection.onDefinition(
    inMemoryFiles((requested, { position }) => {
      const { file, snapshot, convert } = requested;
      const offset = file.document.lines().offsetAt(position);
      const link = importLinkAt(file, offset, snapshot);
      if (link) return [convert.location({ path: link.target })];
      const matches = globMatchesAt(file, offset, snapshot);
      return matches && filesOf(matches, requested).map((uri) => ({ uri, range: TOP }));
    }),
  );

  // On an import, the other imports of its target. On a rule about code, its breaches. Elsewhere, the imports of this file.
  connection.onReferences(
    inMemoryFiles(async (requested, { position }) => {
      const { file, snapshot, convert } = requested;
      const offset = file.document.lines().offsetAt(position);
      const link = importLinkAt(file, offset, snapshot);
      const breaches = link ? undefined : await breachesOfRuleAt(session, requested, offset);
      return breaches ?? importsOf(link?.target ?? file.path, snapshot).map((place) => convert.location(place));
    }),
  );

  connection.onDocumentLinks(
    inMemoryFiles(({ file, snapshot, convert }) =>
      [...importLinksIn(file, snapshot), ...pathLinksIn(file, snapshot)].map((link) => ({
        range: convert.range(file.path, link),
        target: editor.uriOf(link.target),
      })),
    ),
  );

  connection.onCompletion(
    inMemoryFiles(({ file, snapshot, convert }, { position }) =>
      completionsAt(file, file.document.lines().offsetAt(position), snapshot).map((item) => ({
        label: item.label,
        kind: COMPLETION_KINDS[item.kind === "folder" && !supports.folderCompletions ? "file" : item.kind],
        detail: item.detail,
        filterText: item.text,
        textEdit: { range: convert.range(file.path, item.span), newText: item.text },
        command: hasClientCommands ? nextStepOf(item) : undefined,
      })),
    ),
  );

  connection.languages.inlayHint.on(
    inMemoryFiles(async (requested, { range }) => {
      if (!projects.settings.inlayHints) return [];
      const visible = requested.convert.span(requested.path, range);
      return [...globHintsIn(requested, visible), ...(await ruleHintsIn(session, requested, visible))];
    }),
  );

  function globHintsIn(requested: RequestedMemoryFile, visible: Span): InlayHint[] {
    const { file, snapshot, convert } = requested;
    if (visible.start > file.document.bodyStart) return [];
    return globMatchesIn(file, snapshot).flatMap((matches): InlayHint[] => {
      const { glob, summary, files } = matches;
      // After the closing quote, where that follows.
      const offset = glob.source.end - glob.end <= 1 ? glob.source.end : glob.end;
      const place = convert.location({ path: file.path, span: glob });
      const command = {
        title: "List the files",
        command: CLIENT_COMMANDS.showFiles,
        arguments: [place, filesOf(matches, requested)],
      };
      const label = hasClientCommands && files.length > 0 ? [{ value: summary, command }] : summary;
      return touches(visible, offset)
        ? [{ position: file.document.lines().positionAt(offset), label, paddingLeft: true }]
        : [];
    });
  }
}

/** After a folder or a key, there is more to choose. */
function nextStepOf({ text }: Completion): Command | undefined {
  return /[/ ]$/.test(text) ? { title: "", command: "editor.action.triggerSuggest" } : undefined;
}
