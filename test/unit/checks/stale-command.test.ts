import { describe, expect, test } from "vitest";
import { staleCommand } from "../../../server/src/checks/stale-command";
import { harnessFor } from "../../support/check-harness";
import { sentenceTests } from "../../support/sentences";

const { findings } = harnessFor(staleCommand);

const manifest = (name, scripts, more = {}) =>
  JSON.stringify({ name, scripts: Object.fromEntries(scripts.map((script) => [script, "node ."])), ...more });
const fenced = (...lines) => ["```sh", ...lines, "```"].join("\n");

const each = sentenceTests(staleCommand, {
  "package.json": manifest("harbour", ["build", "lint"], { devDependencies: { "@tidy/cli": "1", "sonar-cli": "1" } }),
  "apps/map/package.json": manifest("@harbour/map", ["tiles"]),
  "apps/log/package.json": manifest("@harbour/log", ["rotate"]),
  Makefile: "NAME := harbourd\n.PHONY: all docs\nall check: deps\n\techo fake: x\n$(NAME):\nship-%:\n-include .env\n",
  justfile: 'set shell := ["sh"]\nalias t := test\nimport "ops.just"\nmod db\n@test filter="a:b":\n  echo\n',
  "ops.just": "deploy:\n  echo\n",
});

describe("missing tasks", () =>
  each([
    "Run `npm run «seed»`, `pnpm «seed»`, `yarn «seed»` or `bun run «seed»`.",
    "Run `npm «test»` before you push.",
    "Run `CI=1 npm run --silent «test:unit» -- --watch`.",
    "Run `npm run build && npm run «size»`.",
    "Run `pnpm «test» src/a.test.ts`.",
    "Never push without running `npm run «verify»`.",
    "Don't commit until `npm run «verify»` passes, and never push if `make «audit»` fails.",
    "Don't skip `make «audit»`.",
    "If the types are out of date, run `npm run «codegen»`.",
    "Run `make all «docs» V=1`, `make «fake»` and `just «serve» 8080`.",
    "Run `pnpm --filter @harbour/map «rotate»` or `yarn workspace @harbour/map «rotate»`.",
    "Run `npm run «rotate» -w apps/map` or `cd apps/map && npm run «rotate»`.",
    "| Task | Command |\n|---|---|\n| Seed | `npm run «seed»` |",
    fenced("$ npm run «seed»   # loads the samples", "make «image»    Builds the image"),
    fenced("npm run «prune»  # lists removed ships", "# Generate the reference from the examples", "just «reference»"),
    "Antes do commit, rode `npm run «verificar»`.",
    "Não esqueça de rodar `make «migrar»`.",
    "提交前先跑`pnpm «verify»`。",
    "不要跳过 `make «audit»`。",
    `Vor dem Commit ist das nötig:\n\n${fenced("npm run «verify»")}`,
  ]));

describe("tasks that exist, and words that are none", () =>
  each([
    "Run `npm run tiles`, `pnpm -r rotate`, `pnpm --filter map tiles` and `pnpm -C apps/log rotate`.",
    "Run `pnpm lint --filter @harbour/map`.",
    "Run `npm ci`, `pnpm why x`, `yarn dedupe`, `bun test`, `bun seed.ts` and `npm run seed --if-present`.",
    "Run `pnpm tidy`, `yarn sonar`, `pnpm tsc` and `pnpm unheard-of init`.",
    "Run `make check`, `make -j 4 harbourd`, `make ship-north`, `make -f other.mk x` and `make out/a.o`.",
    "Run `just t`, `just deploy`, `just db up` and `just --list`.",
    "Run `npm run <name>`, `npm run test:*`, `make foo` and `npx knex migrate:make x`.",
    "Run `cd ../charts && npm run draw`.",
    "From `site/web`, run `npm run preview`.",
    "Do not run `npm run seed`.",
    "There is no `npm test` or `make test`.",
    "`npm run seed` was removed.",
    "In the other repository, run `npm run draw`.",
    "`npm run seed` must never be run by hand.",
    "Add a script, so that `npm run seed` loads the samples.",
    "别跑 `make deploy`。",
    "From `site/web`, run `npm run preview`.\n\n## Traps\n\n`npm run preview` is slow.",
    "Evite `npm run semear`.",
    "禁止运行 `make deploy`。",
    "No ejecutes `npm run sembrar`: ya no existe.",
    `Wrong:\n\n${fenced("npm run seed")}`,
    fenced("# npm run seed", "npm run seed # no longer works", "echo 'npm run seed'"),
    fenced("git clone https://example.com/charts", "cd charts", "make draw"),
    fenced("cat <<EOF", "make draw", "EOF"),
    "```\nmake sure the tide is in\njust a note\n```",
    "```yaml\nrun: npm run seed\n```",
    `Add this:\n\n\`\`\`json\n{ "seed": "node seed.js" }\n\`\`\`\n\nThen run \`npm run seed\`.`,
  ]));

describe("in a package", () =>
  each(
    ["Run `npm run tiles`, `npm run build` and `npm run «prune»`.", "In the log package, run `npm run rotate`."],
    {},
    "apps/map/CLAUDE.md",
  ));

test("a script of another package manager than the project's is only info", async () => {
  const files = { "package.json": "{}", "yarn.lock": "", "CLAUDE.md": "Run `npm run draw`, then `yarn build`.\n" };
  expect((await findings(files)).map(({ severity }) => severity)).toEqual(["info", "warning"]);
});

describe("makefiles", () => {
  each(["Run `make image` and `make «push»`."], {
    Makefile: "include mk/*.mk\n",
    "mk/a.mk": "include Makefile\nimage:\n",
  });
  for (const Makefile of ["include $(SDK)/rules\n", "include tools/gone.mk\n", "%:\n\techo\n", "$(shell ls):\n"]) {
    each(["Run `make anything`."], { Makefile });
  }
  each(["Run `make image`."], { Makefile: "all:\n\t$(MAKE) -f mk/a.mk\n", "mk/a.mk": "" });
});

describe("a package.json that cannot be read", () => each(["Run `npm run seed`."], { "package.json": "{ broken" }));

test("with no table of tasks, nothing is claimed", async () =>
  expect(await findings({ justfile: "test:\n", "CLAUDE.md": "Run `make test` and `npm test`.\n" })).toEqual([]));

test("the user's own files are about no one project", async () => {
  const files = { "package.json": "{}", "~/.claude/CLAUDE.md": "Run `npm run lint`.\n" };
  expect(await findings(files, { userFiles: true })).toEqual([]);
});
