import { expect, test } from "vitest";
import { Analysis } from "../../../server/src/analysis";
import { isInside } from "../../../server/src/base/paths";
import { CHECKS } from "../../../server/src/checks";
import { parseFixture, ROOT, workspaceOf } from "../../support/fixture";

const TEXT = "Read `src/gone.ts`, `lib/b.ts` and `tools/seed.ts`.\n\nThen run `npm run seed`.\n";

async function reported(canSee, git) {
  const { tree } = parseFixture({ "CLAUDE.md": TEXT, "package.json": "{}", "src/a.ts": "" });
  const workspace = Object.assign(workspaceOf(tree, { git }), { canSee });
  const analysis = await Analysis.open(workspace, ROOT, {
    userFiles: false,
    checks: CHECKS.filter(({ id }) => id.startsWith("stale-")),
  });
  return analysis.diagnostics().map(({ span }) => TEXT.slice(span.start, span.end));
}

test("what Restricted Mode hides is not called missing", async () => {
  expect(await reported(() => true, true)).toEqual(["src/gone.ts", "lib/b.ts", "tools/seed.ts", "seed"]);
  const canSee = (path) => isInside(ROOT, path) && !isInside(`${ROOT}/lib`, path);
  expect(await reported(canSee, true)).toEqual(["src/gone.ts", "tools/seed.ts", "seed"]);
});

test("an opened folder may be one package of a project whose root is hidden", async () => {
  expect(await reported((path) => isInside(ROOT, path), false)).toEqual(["src/gone.ts"]);
});
