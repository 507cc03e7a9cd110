import type { Analysis } from "../analysis";
import { LineIndex } from "../base/line-index";
import { derived, memoize } from "../base/memo";
import { atEachPlace } from "../checks/identity";
import { contextViewOf, type Presenter } from "../ide/context-view";
import { findNearest, findPhrase } from "../ide/find-phrase";
import { launchDirChoices } from "../ide/launch-dirs";
import { unsentIn } from "../ide/unsent";
import { OTHER_AGENTS } from "../loading/other-agents";
import { isAgentContext } from "../loading/other-agents/context";
import { subagentsOf } from "../loading/subagents";
import { givenIn, sourceOf } from "../semantics/given";
import { loadStatusesIn } from "../semantics/load-status/load-status";
import { maskOfContext } from "../semantics/other-agents/context-mask";
import { agentsUsedIn } from "../semantics/other-agents/reach";
import { promptOf } from "../semantics/prompt";
import { Converter, rangeIn } from "./converter";
import { onRequest } from "./on-request";
import { usageViewOf } from "./past-usage";
import { sceneOf } from "./scene";
import { requestedFileOf, type Session } from "./session";

export function serveContextRequests(session: Session): void {
  const { editor } = session;
  const pathOf = (uri: string | undefined) => (uri === undefined ? undefined : editor.pathOf(uri));

  /** Opening or closing a file gives a new analysis, so its URIs hold for as long as it does. */
  const presenterOf = derived((analysis: Analysis): Presenter => {
    const convert = new Converter(analysis.workspace, editor);
    const count = (path: string, wanted: string) =>
      atEachPlace(analysis.diagnosticsIn(path)).filter(({ severity }) => severity === wanted).length;
    return {
      uriOf: memoize((path) => editor.uriOf(path)),
      placeOf: derived((place) => convert.location(place)),
      problemsIn: memoize((path) => ({ errors: count(path, "error"), warnings: count(path, "warning") })),
    };
  });

  onRequest(session, "rulelens/context", async (params) => {
    const scene = await sceneOf(session, params);
    if (!scene) return null;
    const { analysis, snapshot, context } = scene;
    const presenter = presenterOf(analysis);
    const usage = isAgentContext(context) ? undefined : session.pastUsage.known(analysis);
    return {
      ...contextViewOf(snapshot, context, presenter),
      usage: usage && usageViewOf(usage, analysis.snapshot, presenter),
    };
  });

  onRequest(session, "rulelens/subagents", async (params) => {
    const { snapshot } = (await sceneOf(session, params)) ?? {};
    const summaries = {
      all: "Gets all memory files that load at launch",
      managed: "Gets only your organization's managed memory files",
      none: "Gets none of the memory files that load at launch",
    };
    return snapshot
      ? subagentsOf(snapshot.loader, snapshot.workspace).map(({ name, gets }) => ({ name, summary: summaries[gets] }))
      : [];
  });

  onRequest(session, "rulelens/agents", async (params) => {
    const { snapshot } = (await sceneOf(session, params)) ?? {};
    const used = snapshot ? agentsUsedIn(snapshot.index) : [];
    return OTHER_AGENTS.map((agent) => ({ id: agent.id, name: agent.name, isUsed: used.includes(agent) }));
  });

  onRequest(session, "rulelens/contextText", async (params) => {
    const scene = await sceneOf(session, params);
    if (!scene) return null;
    const { text, parts } = promptOf(givenIn(scene.snapshot, scene.context), scene.snapshot.workspace);
    const lines = new LineIndex(text);
    return {
      text: maskOfContext(scene.snapshot, scene.context).over(text),
      parts: parts.map(({ name, source }) => ({
        range: rangeIn(lines, name),
        source: { uri: editor.uriOf("kind" in source ? source.path : sourceOf(source, scene.snapshot)) },
      })),
    };
  });

  onRequest(session, "rulelens/findInContext", async (params) => {
    const scene = await sceneOf(session, params);
    if (!scene) return [];
    const exact = findPhrase(scene.snapshot, scene.context, params.phrase);
    const nearest = params.orNearest ? findNearest(scene.snapshot, scene.context, params.phrase, exact) : [];
    return [...exact, ...nearest].map(({ path, span, ...occurrence }, at) => ({
      ...occurrence,
      isNear: at >= exact.length,
      place: scene.convert.location({ path, span }),
      label: scene.snapshot.label(path),
    }));
  });

  onRequest(session, "rulelens/why", async (params) => {
    const [scene, path] = [
      await sceneOf(session, { ...params, projectUri: params.memoryUri }),
      pathOf(params.memoryUri),
    ];
    if (!scene || path === undefined) return null;
    const { loads, detail, remedy, cause } = loadStatusesIn(scene.snapshot, scene.context)(path);
    return { loads, detail, remedy, cause: cause && scene.convert.location(cause) };
  });

  onRequest(session, "rulelens/launchDirs", async ({ uri }) => {
    const scene = await sceneOf(session, { uri });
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
