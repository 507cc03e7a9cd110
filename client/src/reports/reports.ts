import { Disposable, ProgressLocation, Uri, window, workspace } from "vscode";
import type { Focus } from "../context/focus";
import { ask } from "../refactors/questions";
import { accepted, Refusal } from "../refusal";
import type { Server } from "../server";
import { askForConsent } from "./transcript-consent";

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
    const uri = this.focus.params.projectUri;
    const options = (await this.server.request("rulelens/branches", { uri })).map((value) => ({ value, label: value }));
    const prompt = "Compare the context with the merge base of which branch?";
    const ref = await ask({ key: "ref", kind: "one", prompt, options, allowsOther: true });
    if (typeof ref !== "string") return;
    const { markdown } = accepted(await this.server.request("rulelens/diff", { uri, ref }));
    await this.show(`Context since ${ref.replaceAll("/", " ")}.md`, markdown);
  }

  async showUsage(): Promise<void> {
    if (!workspace.isTrusted) throw new Refusal("Transcripts are not read in Restricted Mode.");
    // The user may turn to another project while the question is open.
    const { params } = this.focus;
    const progress = { location: ProgressLocation.Window, title: "Reading transcripts" };
    const read = () => window.withProgress(progress, () => this.server.request("rulelens/usage", params));
    let answer = await read();
    if ("needsConsentFor" in answer) {
      if (!(await askForConsent(answer.needsConsentFor))) return;
      answer = await read();
    }
    await this.show("Past conversations.txt", accepted<{ text: string }>(answer).text);
  }

  dispose(): void {
    this.registration.dispose();
  }

  private async show(name: string, text: string): Promise<void> {
    const query = String(this.texts.push(text) - 1);
    await window.showTextDocument(Uri.from({ scheme: SCHEME, path: `/${name}`, query }), { preview: false });
  }
}
