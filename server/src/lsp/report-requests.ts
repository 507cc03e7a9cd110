/** The requests that are about a whole project. */
import { diffSince } from "../comparison";
import { diffAsLinkedMarkdown } from "../ide/diff-report";
import { mapPageOf } from "../ide/map-page";
import { branchesOf, NoRevision } from "../workspace/revision";
import { onRequest } from "./on-request";
import { sceneOf } from "./scene";
import type { Session } from "./session";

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
