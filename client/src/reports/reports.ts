import { ProgressLocation, window, workspace } from "vscode";
import type { Focus } from "../context/focus";
import { ask } from "../refactors/questions";
import { accepted, Refusal } from "../refusal";
import type { Server } from "../server";
import type { ReportViewer } from "./report-viewer";
import { askForConsent } from "./transcript-consent";

/** The commands that ask the server for a report. */
export class Reports {
  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly viewer: ReportViewer,
  ) {}

  async compareWithBranch(): Promise<void> {
    const uri = this.focus.params.projectUri;
    const options = (await this.server.request("rulelens/branches", { uri })).map((value) => ({ value, label: value }));
    const prompt = "Show what has changed for Claude since which branch or commit?";
    const ref = await ask({ key: "ref", kind: "one", prompt, options, allowsOther: true });
    if (typeof ref !== "string") return;
    const progress = { location: ProgressLocation.Window, title: "Comparing the context" };
    const answer = await window.withProgress(progress, () => this.server.request("rulelens/diff", { uri, ref }));
    await this.viewer.show(`Context Since ${ref}`, accepted(answer).markdown);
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
    await this.viewer.show("Past Conversations", accepted<{ markdown: string }>(answer).markdown);
  }
}
