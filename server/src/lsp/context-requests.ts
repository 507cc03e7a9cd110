import type { Analysis } from "../analysis";
import { LineIndex } from "../base/line-index";
import { derived, memoize } from "../base/memo";
import { isInside } from "../base/paths";
import { contextViewOf, sourceOf, type Presenter } from "../ide/context-view";
import { findPhrase } from "../ide/find-phrase";
import { launchDirChoices } from "../ide/launch-dirs";
import { unsentIn } from "../ide/unsent";
import { promptOf } from "../loading/prompt";
import type { ContextParams } from "../protocol";
import { loadStatusesIn } from "../semantics/load-status/load-status";
import type { Snapshot } from "../snapshot/snapshot";
import { Converter, rangeIn } from "./converter";
import { onRequest } from "./on-request";
import { requestedFileOf, type Session } from "./session";

/** The view asks again for each file that becomes active, with the same launch folder. */
const launchesOf = derived((snapshot: Snapshot) => memoize((launchDir: string) => snapshot.launched({ launchDir })));

export function serveContextRequests(session: Session): void {
  const { editor, projects } = session;
  const pathOf = (uri: string | undefined) => (uri === undefined ? undefined : editor.pathOf(uri));

  /** `projectUri` decides the project where no file does. */
  async function sceneOf({ uri, launchDir, afterCompact }: ContextParams, projectUri = launchDir) {
    const [file, folder] = [pathOf(uri), pathOf(launchDir)];
    const analysis = await projects.analysisFor(file ?? pathOf(projectUri));
    if (!analysis) return undefined;
    const isElsewhere =
      folder !== undefined && isInside(analysis.root, folder) && folder !== analysis.snapshot.loader.folders.launchDir;
    const snapshot = isElsewhere ? launchesOf(analysis.snapshot)(folder) : analysis.snapshot;
    const context = snapshot.contextFor(file === undefined ? [] : [file], { afterCompact });
    return { analysis, snapshot, context, file, convert: new Converter(analysis.workspace, editor) };
  }

  /** Opening or closing a file gives a new analysis, so its URIs hold for as long as it does. */
  const presenterOf = derived((analysis: Analysis): Presenter => {
    const convert = new Converter(analysis.workspace, editor);
    const count = (path: string, wanted: string) =>
      analysis.diagnosticsIn(path).filter(({ severity }) => severity === wanted).length;
    return {
      uriOf: memoize((path) => editor.uriOf(path)),
      placeOf: derived((place) => convert.location(place)),
      problemsIn: memoize((path) => ({ errors: count(path, "error"), warnings: count(path, "warning") })),
    };
  });

  onRequest(session, "rulelens/context", async (params) => {
    const scene = await sceneOf(params);
    if (!scene) return null;
    return contextViewOf(scene.snapshot, scene.context, presenterOf(scene.analysis));
  });

  onRequest(session, "rulelens/contextText", async (params) => {
    const scene = await sceneOf(params);
    if (!scene) return null;
    const { text, parts } = promptOf(scene.context, scene.snapshot.workspace);
    const lines = new LineIndex(text);
    return {
      text,
      parts: parts.map(({ path, entry }) => ({
        range: rangeIn(lines, path),
        source: { uri: editor.uriOf(sourceOf(entry, scene.snapshot)) },
      })),
    };
  });

  onRequest(session, "rulelens/findInContext", async (params) => {
    const scene = await sceneOf(params);
    if (!scene) return [];
    return findPhrase(scene.snapshot, scene.context, params.phrase).map(({ path, span, ...occurrence }) => ({
      ...occurrence,
      place: scene.convert.location({ path, span }),
      label: scene.snapshot.label(path),
    }));
  });

  onRequest(session, "rulelens/why", async (params) => {
    const [scene, path] = [await sceneOf(params, params.memoryUri), pathOf(params.memoryUri)];
    if (!scene || path === undefined) return null;
    const { loads, detail, remedy, cause } = loadStatusesIn(scene.snapshot, scene.context)(path);
    return { loads, detail, remedy, cause: cause && scene.convert.location(cause) };
  });

  onRequest(session, "rulelens/launchDirs", async ({ uri }) => {
    const scene = await sceneOf({ uri });
    if (!scene) return [];
    return launchDirChoices(scene.snapshot, scene.file).map(({ folder, summary }) => ({
      uri: editor.closedUriOf(folder),
      label: scene.snapshot.label(folder),
      summary,
    }));
  });

  onRequest(session, "rulelens/unsentRanges", async ({ uri }) => {
    const requested = await requestedFileOf(session, uri);
    if (!requested?.file) return [];
    return unsentIn(requested.file, requested.snapshot).map((span) => ({
      range: requested.convert.range(requested.path, span),
      reason: span.reason,
    }));
  });
}
