import { expect, test } from "vitest";
import { fingerprintsOf, identityOf } from "../../../server/src/checks/identity";
import { truncatedFile } from "../../../server/src/checks/truncated-file";
import { harnessFor } from "../../support/check-harness";
import { analyse, at } from "../../support/fixture";

const { findings, expectFix } = harnessFor(truncatedFile);
const CONFIG = ".codex/config.toml";
/** Each line has 100 bytes. */
const lines = (count, letter = "a") => `${letter.repeat(99 / Buffer.byteLength(letter))}\n`.repeat(count);

async function cutsIn(files, options?) {
  const found = await findings(files, options);
  const lineOf = ({ path, span }) => files[path.slice("/repo/".length)].slice(0, span.start).split("\n").length;
  return found.map((cut) => `${cut.path.slice("/repo/".length)}:${lineOf(cut)} ${cut.severity}`);
}

test.each([
  ["a file within the limit", { "AGENTS.md": lines(327) }, []],
  ["a project with no sign of Codex", { "AGENTS.md": lines(328) }, ["AGENTS.md:328 info"]],
  ["a project with a .codex folder", { "AGENTS.md": lines(400), [CONFIG]: "" }, ["AGENTS.md:328 warning"]],
  ["bytes, and not characters", { "AGENTS.md": lines(400, "字") }, ["AGENTS.md:328 info"]],
  ["a raised limit", { "AGENTS.md": lines(400), [CONFIG]: "project_doc_max_bytes = 40_000" }, []],
  ["files that are switched off", { "AGENTS.md": lines(1), [CONFIG]: "project_doc_max_bytes = 0" }, []],
  [
    "a limit that the path shares",
    { "AGENTS.md": lines(200), "a/AGENTS.md": lines(200), "a/b/AGENTS.md": lines(1), "c/AGENTS.md": lines(100) },
    ["a/AGENTS.md:128 info"],
  ],
  [
    "a file for which nothing is left",
    { "AGENTS.md": lines(1), "a/AGENTS.md": lines(1), [CONFIG]: "project_doc_max_bytes = 100" },
    ["a/AGENTS.md:1 warning"],
  ],
  ["a file that an override hides", { "AGENTS.md": lines(400), "AGENTS.override.md": "A" }, []],
  [
    "a fallback name",
    { "CLAUDE.md": lines(400), [CONFIG]: 'project_doc_fallback_filenames = ["CLAUDE.md"]' },
    ["CLAUDE.md:328 warning"],
  ],
  ["the target of a symlink", { "CLAUDE.md": lines(400), "AGENTS.md": { link: "CLAUDE.md" } }, ["CLAUDE.md:328 info"]],
  ["a third party's file", { "vendor/x/AGENTS.md": lines(400) }, []],
  [
    "a check that is set to be an error",
    { "AGENTS.md": lines(400), ".rulelens.json": '{ "checks": { "truncated-file": "error" } }' },
    ["AGENTS.md:328 warning"],
  ],
])("Codex's cut, for %s", async (_, files, expected) => expect(await cutsIn(files)).toEqual(expected));

test("the cut follows a keystroke", async () => {
  const analysis = await analyse({ "AGENTS.md": lines(327) }, { checks: [truncatedFile] });
  expect(analysis.diagnostics()).toEqual([]);
  expect(analysis.with(new Map([[at("AGENTS.md"), lines(328)]])).diagnostics()).toMatchObject([
    { message: expect.stringContaining("Take out 32 bytes") },
  ]);
});

test.each([
  ["[tools]\nweb = true\n", "project_doc_max_bytes = 65536\n[tools]\nweb = true\n"],
  ["project_doc_max_bytes = 1_000 # Ours.\n", "project_doc_max_bytes = 65536 # Ours.\n"],
])("the fix raises the limit in %j until every launch fits", async (config, raised) => {
  const files = { "AGENTS.md": lines(330), "a/AGENTS.md": lines(100), [CONFIG]: config };
  expect((await expectFix(files, "Raise", { [CONFIG]: raised })).diagnostics()).toEqual([]);
});

test.each([{}, { [CONFIG]: "= [" }, { [CONFIG]: "[a]\nproject_doc_max_bytes = 1" }])(
  "no fix is offered where it might not help: %j",
  async (settings) => expect(await findings({ "AGENTS.md": lines(400), ...settings })).toMatchObject([{ fixes: [] }]),
);

test("Codex's cut takes neither the fingerprint nor the excuse of Claude's", async () => {
  const stateOf = async (files) => {
    const analysis = await analyse(files, { checks: [truncatedFile] });
    return { snapshot: analysis.snapshot, diagnostics: analysis.diagnostics() };
  };
  const claudes = { "a/CLAUDE.md": lines(450), [CONFIG]: "" };
  const [before, after] = [await stateOf(claudes), await stateOf({ ...claudes, "a/AGENTS.md": { link: "CLAUDE.md" } })];
  const printsOf = ({ snapshot, diagnostics }) => [...fingerprintsOf(snapshot, diagnostics).values()];
  expect(printsOf(after)[1]).toBe(printsOf(before)[0]);
  const [codexKeys, claudeKeys] = after.diagnostics.map((found) => identityOf(after.snapshot, found));
  expect(codexKeys.filter((key) => claudeKeys.includes(key))).toEqual([]);
});
