import { describe, expect, test } from "vitest";
import { OTHER_AGENTS } from "../../server/src/loading/other-agents";
import { agentContextOf } from "../../server/src/loading/other-agents/context";
import { readCases, recordOf } from "./cases.mjs";
import { at, loaderOf, ROOT } from "./predict";

describe.each(OTHER_AGENTS)("$name", (agent) => {
  // Rulelens takes a project to be trusted.
  const cases = readCases(`test/conformance/other-agents/${agent.id}.json`).filter(({ trusted }) => trusted !== false);

  test.each(cases)("$name", (testCase) => {
    const { workspace, launch } = loaderOf(testCase);
    const context = agentContextOf(agent, workspace, launch, (testCase.read ?? []).map(at));
    const { launch: atLaunch, afterEach, listed = [] } = testCase.expect;
    const wanted = [atLaunch, ...afterEach];

    // A recording names the first file with a text, and has no text for a file whose imports were expanded in it.
    const firstWithTextOf = ({ realPath }) =>
      at(Object.keys(testCase.files).find((path) => workspace.read(at(path)).text === workspace.read(realPath).text));
    const recorded = (entry, rewritten) => {
      const { text, cutAt } = entry.sent;
      const record = recordOf({ path: firstWithTextOf(entry), text, truncated: cutAt !== undefined }, ROOT);
      return rewritten ? { path: record.path, rewritten } : record;
    };
    const steps = [context.launch, ...context.onDemand.map(({ entries }) => entries)];
    expect(
      steps.map((entries, step) => entries.map((entry, i) => recorded(entry, wanted[step][i]?.rewritten))),
    ).toEqual(wanted);
    expect(context.listed.map(({ path }) => path).sort()).toEqual(listed.map(at).sort());
  });
});
