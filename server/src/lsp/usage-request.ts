/** The request for the report on past conversations. */
import { outlineAsMarkdown, outlineAsText } from "../usage/outline";
import { reportOn } from "../usage/report";
import { onRequest } from "./on-request";
import type { Session } from "./session";
import { settingsFrom } from "./settings";

export function serveUsageRequest(session: Session): void {
  const { editor, projects } = session;
  onRequest(session, "rulelens/usage", async ({ uri, projectUri }) => {
    const about = uri ?? projectUri;
    const analysis = await projects.analysisFor(about === undefined ? undefined : editor.pathOf(about));
    if (!analysis) return { declined: "Open a folder first." };
    // The user may have opted in just now, and the notice of that be on its way.
    if (session.capabilities.workspace?.configuration)
      projects.settings = settingsFrom(await session.connection.workspace.getConfiguration("rulelens"));
    const { root } = analysis;
    if (!session.pastUsage.hasConsentFor(root))
      return {
        declined: `Transcripts are read only if \`rulelens.usageProjects\` lists ${root}.`,
        needsConsentFor: root,
      };
    const usage = await session.pastUsage.read(analysis);
    if (!usage) return { declined: "Transcripts are not read in Restricted Mode." };
    const report = reportOn(usage, analysis.snapshot);
    const label = (path: string) => analysis.snapshot.label(path);
    const markdown = outlineAsMarkdown(report, label, (path) => editor.closedUriOf(path));
    return { text: outlineAsText(report, label), markdown };
  });
}
