/** The requests that are about a whole project. */
import { diffSince } from "../comparison";
import { diffAsLinkedMarkdown } from "../ide/diff-report";
import { mapPageOf } from "../ide/map-page";
import { usageAsText } from "../usage/report";
import { branchesOf, NoRevision } from "../workspace/revision";
import { onRequest } from "./on-request";
import { sceneOf } from "./scene";
import type { Session } from "./session";
import { settingsFrom } from "./settings";

export function serveReportRequests(session: Session): void {
  const { editor, projects } = session;
  const analysisFor = (uri: string | undefined) =>
    projects.analysisFor(uri === undefined ? undefined : editor.pathOf(uri));

  onRequest(session, "rulelens/map", async (params) => {
    const { snapshot } = (await sceneOf(session, params)) ?? {};
    if (!snapshot) return null;
    const { html, sources } = mapPageOf(snapshot);
    return { html, root: editor.closedUriOf(snapshot.root), sources: sources.map((path) => editor.uriOf(path)) };
  });

  onRequest(session, "rulelens/usage", async ({ uri, projectUri }) => {
    const analysis = await analysisFor(uri ?? projectUri);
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
    return { text: usageAsText(usage, analysis.snapshot, (path) => analysis.snapshot.label(path)) };
  });

  onRequest(session, "rulelens/branches", async ({ uri }) => {
    const analysis = await analysisFor(uri);
    return analysis ? branchesOf(analysis.workspace.sources, analysis.root) : [];
  });

  onRequest(session, "rulelens/diff", async ({ uri, ref }) => {
    const analysis = await analysisFor(uri);
    if (!analysis) return { declined: "Open a folder first." };
    try {
      const diff = await diffSince(analysis, ref);
      return { markdown: diffAsLinkedMarkdown(diff, ref, analysis.snapshot, (path) => editor.uriOf(path)) };
    } catch (error) {
      if (error instanceof NoRevision) return { declined: error.message };
      throw error;
    }
  });
}
