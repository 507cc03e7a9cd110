import { describe, expect, test } from "vitest";
import { staleFact } from "../../../server/src/checks/stale-fact";
import { harnessFor } from "../../support/check-harness";
import { sentenceTests } from "../../support/sentences";

const { findings } = harnessFor(staleFact);

const PROJECT = {
  "package.json": JSON.stringify({ name: "harbour", scripts: { build: "tsc" }, engines: { node: ">=22" } }),
  "pnpm-lock.yaml": "",
};
const each = sentenceTests(staleFact, PROJECT);

describe("another package manager", () =>
  each([
    "Always use «yarn».",
    "Use `«npm»`, not pnpm.",
    "This project uses «Yarn» for dependency management.",
    "We use «npm» workspaces.",
    "Dependencies are managed with «npm».",
    "Install dependencies with «bun».",
    "**Package manager:** «npm»",
    "The package manager is «yarn».",
    "«Yarn» is our package manager.",
    "| Tool | Choice |\n|---|---|\n| Package manager | «npm» |",
    "Start with `«npm ci»`.",
    "If the build fails, run `«npm install»` again.",
    "Add libraries with `«yarn add» <name>`.",
    "Build with `«npm run» build`.",
    "```sh\n«yarn install»\n```",
    "Use sempre o «npm».",
    "O gerenciador de pacotes é o «yarn».",
    "Instale as dependências com «npm».",
    "包管理器：«npm»",
    "统一使用«yarn»安装依赖。",
    "请用 «npm»，不要用 pnpm。",
  ]));

describe("no prescription of one", () =>
  each([
    "Use pnpm, never npm or yarn.",
    "Never run `npm install` or `yarn`.",
    "Use pnpm instead of npm.",
    "We moved from yarn to pnpm.",
    "We used to use yarn.",
    "Prefer small npm packages, and use npm scripts for chores.",
    "Publish with npm.",
    "Run `npm install -g pnpm`, `npm view react` or `npx tsc`.",
    "People get it with `npm install harbour`.",
    "## For users\n\n```sh\nnpm install left-pad\n```",
    "The installer falls back to `npm install keytar`.",
    "Run `pnpm install` or `npm install`.",
    "Scripts run with `bun run build`; use Bun.",
    "```sh\ncd ../charts\nnpm install\n```",
    "Não use npm nem yarn.",
    "禁止使用 npm 或 yarn。",
    "Verwende niemals `npm install`, das ist nicht erlaubt.",
  ]));

describe("a folder with its own lock file", () => {
  const folders = { "site/package.json": "{}", "site/package-lock.json": "" };
  each(["Run `cd site && npm ci`.", "The site is apart: run `npm ci` there.", "Run `«npm ci»`."], folders);
  each(["Run `npm ci`.", "Run `«pnpm install»`."], folders, "site/CLAUDE.md");
});

describe("two lock files", () => {
  each(["Use npm."], { "package-lock.json": "" });
  each(["Use «npm»."], { "package-lock.json": "", "package.json": '{ "packageManager": "pnpm@9.1.0" }' });
  each(["Use npm."], { "package-lock.json": "", "package.json": '{ "packageManager": "bun@1.2.0" }' });
});

describe("Python", () => each(["Run `«poetry install»`.", "Run `uv sync` or `pip install x`."], { "uv.lock": "" }));

describe("versions", () => {
  each([
    "Use «Node 18».",
    "Requires «Node.js >= 18».",
    "«Node v20.11+» is required.",
    "The service runs on «Node 20».",
    "This project targets «Node.js 18» LTS.",
    "- **Runtime:** «Node 20»",
    "## Stack\n\n- «Node 18», TypeScript and Postgres",
    "Switch with `«nvm use 18»`.",
    "O projeto roda no «Node 20».",
    "Requer «Node 18» ou superior.",
    "要求 «Node 版本 18» 及以上。",
    "运行环境：«Node.js 16»",
    "The minimum «Node version is 18».",
    "A versão do «Node é 18».",
    "CI also tests Node 20.",
    "Use Node 22.",
    "Use Node 24+.",
    "Use Node 20 or 22.",
    "Do not use Node 18.",
    "Node 18 is no longer supported.",
    "We dropped Node 18.",
    "`fetch` was added in Node 18.",
    "Node 18 crashes on this syntax.",
    "Use node 3 of the cluster.",
    "不再支持 Node 18。",
  ]);
  each(["Use «Node 18».", "Use Node 18 or later.", "Use Node 20.", "Use «Node 22+»."], {
    "package.json": "{}",
    ".nvmrc": "v20.11.0\n",
  });
  each(["Use Node 18."], { "package.json": '{ "engines": { "node": "^18 || ^20" } }', ".nvmrc": "20\n" });
  each(["Use «pnpm 8».", "Use pnpm 9."], { "package.json": '{ "packageManager": "pnpm@9.1.0+sha1.a" }' });
  each(["Use «Python 3.9».", "Use Python 3.12.", "Use Python 3."], {
    "pyproject.toml": 'requires-python = ">=3.11,<4"\n',
  });
  each(["Requires «Go 1.20».", "Requires Go 1.23."], { "go.mod": "module a\n\ngo 1.22.1\n" });
});

test("one wrong fact is one finding, with its other places as related", async () => {
  const [finding, ...others] = await findings({ ...PROJECT, "CLAUDE.md": "- Run `npm ci`.\n- Run `npm run build`.\n" });
  expect(others).toEqual([]);
  expect(finding.message).toContain("`pnpm-lock.yaml` shows that the project uses pnpm");
  expect(finding.related).toHaveLength(1);
});
