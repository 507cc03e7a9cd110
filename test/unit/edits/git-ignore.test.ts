import { expect, test } from "vitest";
import { makeIgnored } from "../../../server/src/edits/git-ignore";
import { outcomeOf } from "../../../server/src/edits/plan";
import { PlanBuilder } from "../../../server/src/edits/plan-builder";
import { analyse, at } from "../../support/fixture";

async function written(files, path, options = {}) {
  const { snapshot } = await analyse(files, options);
  const plan = new PlanBuilder(snapshot);
  makeIgnored(plan, snapshot, at(path));
  return Object.fromEntries(outcomeOf(plan.build("")));
}

test("adds a line with the file's own line breaks", async () => {
  expect(await written({ ".gitignore": "a\r\nb" }, "CLAUDE.local.md")).toEqual({
    "/repo/.gitignore": "a\r\nb\r\nCLAUDE.local.md\r\n",
  });
});

test("escapes the path", async () => {
  expect(await written({}, "#app/[id]/CLAUDE.local.md")).toEqual({
    "/repo/.gitignore": "\\#app/\\[id\\]/CLAUDE.local.md\n",
  });
});

test("overrules a deeper file that takes it back", async () => {
  expect(await written({ "web/.gitignore": "!*.md\n" }, "web/CLAUDE.local.md")).toEqual({
    "/repo/web/.gitignore": "!*.md\nCLAUDE.local.md\n",
  });
});

test("adds nothing for a file that is ignored, outside the project, or in no repository", async () => {
  expect(await written({ ".gitignore": "*.local.md\n" }, "CLAUDE.local.md")).toEqual({});
  expect(await written({}, "~/CLAUDE.local.md")).toEqual({});
  expect(await written({}, "CLAUDE.local.md", { git: false })).toEqual({});
});
