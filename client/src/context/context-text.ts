import {
  Disposable,
  DocumentLink,
  EventEmitter,
  languages,
  Uri,
  window,
  workspace,
  type DocumentLinkProvider,
  type TextDocument,
  type TextDocumentContentProvider,
} from "vscode";
import type { ContextParams, ContextText } from "../../../server/src/protocol";
import { nameOf, toRange } from "../navigation";
import type { Server } from "../server";

const SCHEME = "rulelens-context";

/** All that an agent receives, as a read-only document. Its URI holds the request, so that it outlives a reload. */
export class ContextTextProvider implements TextDocumentContentProvider, DocumentLinkProvider, Disposable {
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.changed,
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      languages.registerDocumentLinkProvider({ scheme: SCHEME }, this),
      server.onDidChange(() => {
        if (!server.isRunning) return;
        for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
      }),
    );
  }

  async open(params: ContextParams, reader: string): Promise<void> {
    const subject = params.uri === undefined ? "at launch" : `for ${nameOf(Uri.parse(params.uri))}`;
    const path = `/${params.for ? `${reader}'s context` : "Context"} ${subject}${params.afterCompact ? " after compact" : ""}.md`;
    const uri = Uri.from({ scheme: SCHEME, path, query: JSON.stringify(params) });
    await window.showTextDocument(uri, { preview: false });
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    const { text = "" } = (await this.textAt(uri)) ?? {};
    return text === "" ? "No memory files load here." : text;
  }

  async provideDocumentLinks({ uri }: TextDocument): Promise<DocumentLink[]> {
    const { parts = [] } = (await this.textAt(uri)) ?? {};
    return parts.map(({ range, source }) =>
      Object.assign(new DocumentLink(toRange(range), Uri.parse(source.uri)), { tooltip: "Open the source" }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private textAt({ query }: Uri): Promise<ContextText | null> {
    return this.server.request("rulelens/contextText", JSON.parse(query) as ContextParams);
  }
}
