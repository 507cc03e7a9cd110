import { MarkupKind, type ClientCapabilities } from "vscode-languageserver";

/** What a client can take. What it does not declare, it cannot. */
export type ClientSupport = ReturnType<typeof supportOf>;

export function supportOf({ textDocument = {}, workspace = {}, window = {} }: ClientCapabilities) {
  const { codeAction, completion, hover, publishDiagnostics, rename } = textDocument;
  // To resolve an action, we need its `data` back.
  const resolved = (codeAction?.dataSupport && codeAction.resolveSupport?.properties) || [];
  return {
    /** Without them, a code action is a bare command. */
    actionLiterals: Boolean(codeAction?.codeActionLiteralSupport ?? codeAction?.resolveSupport),
    preferredActions: codeAction?.isPreferredSupport === true,
    disabledActions: codeAction?.disabledSupport === true,
    resolvingEdits: resolved.includes("edit"),
    resolvingCommands: resolved.includes("command"),
    applyEdit: workspace.applyEdit === true,
    showDocument: window.showDocument?.support === true,
    hintRefresh: workspace.inlayHint?.refreshSupport === true,
    prepareRename: rename?.prepareSupport === true,
    relatedInformation: publishDiagnostics?.relatedInformation === true,
    /** The formats come in the order of the client's preference. */
    markdownHovers: hover?.contentFormat?.[0] === MarkupKind.Markdown,
    /** A client that lists its kinds copes with any. One that does not knows those up to `Reference`. */
    folderCompletions: Boolean(completion?.completionItemKind?.valueSet),
  };
}
