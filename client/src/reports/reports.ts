import { Disposable, Uri, window, workspace } from "vscode";
import { Focus } from "../context/focus";
import { accepted } from "../messages";
import { ask } from "../refactors/questions";
import { Server } from "../server";

const SCHEME = "rulelens-report";

/** Shows the server's reports as read-only documents. */
export class Reports implements Disposable {
  private readonly texts: string[] = [];
  private readonly registration = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) =>
      this.texts[Number(query)] ?? "Run the command again for a current report.",
  });

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {}

  async compareWithBranch(): Promise<void> {
    const { uri } = this.focus.params;
    const options = (await this.server.request("rulelens/branches", { uri })).map((value) => ({ value, label: value }));
    const prompt = "Compare the context with the merge base of which branch?";
    const ref = await ask({ key: "ref", kind: "one", prompt, options, allowsOther: true }, () =>
      Promise.resolve(undefined),
    );
    if (typeof ref !== "string") return;
    const { markdown } = accepted(await this.server.request("rulelens/diff", { uri, ref }));
    await this.show(`Context since ${ref.replaceAll("/", " ")}.md`, markdown);
  }

  dispose(): void {
    this.registration.dispose();
  }

  private async show(name: string, text: string): Promise<void> {
    const query = String(this.texts.push(text) - 1);
    await window.showTextDocument(Uri.from({ scheme: SCHEME, path: `/${name}`, query }), { preview: false });
  }
}
