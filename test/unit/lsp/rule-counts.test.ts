import { expect, test } from "vitest";
import { RuleCounts, searchIdOf } from "../../../server/src/lsp/rule-counts";
import { analyse } from "../../support/fixture";

test("a count ends although the disk changes at each of its turns", async () => {
  const sources = Array.from({ length: 5 }, (_, at) => [`${at}.ts`, `eval(1);\n${"// filler\n".repeat(30_000)}`]);
  const { root, project } = (await analyse(Object.fromEntries(sources))).snapshot;
  const rule = { code: ["eval("] };
  let turns = 0;
  const counts: RuleCounts = new RuleCounts(root, {
    currentProject: () => Promise.resolve(project),
    giveWay: () => {
      counts.outdate();
      return ++turns < 100 ? Promise.resolve() : Promise.reject(new Error("The count does not end."));
    },
    onCounted: () => undefined,
    onFailure: () => undefined,
  });
  await counts.request("view", [rule]);
  expect(counts.known(searchIdOf(rule))?.search.breaches).toHaveLength(5);
});
