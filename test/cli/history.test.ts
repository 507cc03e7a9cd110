import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { diagnosticsOf, rulelens } from "./rulelens";

const RATES = "export function shippingRateOf(parcel) {\n  return parcel.weight * 3;\n}\n";
const messagesOf = (...args) => diagnosticsOf(...args).map(({ message }) => message);

/** A project whose `src/rates.ts` has moved since the text was written. */
function afterMove(text, more = {}) {
  const disk = onDisk({ "CLAUDE.md": text, "src/rates.ts": RATES, ...more });
  committed(disk);
  fs.mkdirSync(disk.at("shipping"));
  disk.git("mv", "src/rates.ts", "shipping/tariffs.ts");
  return { disk, commit: committed(disk) };
}

test.each([
  "Rates are in `src/rates.ts`.\n",
  "料金の計算は `src/rates.ts` にあります。\n",
  "요금 계산은 `src/rates.ts` 에 있습니다.\n",
  "Las tarifas están en el archivo `src/rates.ts`.\n",
  "```sh\nnode src/rates.ts\n```\n",
])("a finding names the commit that moved the file: %j", (text) => {
  const { disk, commit } = afterMove(text);
  expect(messagesOf(disk)).toEqual([
    `Claude will look for \`src/rates.ts\`, which commit ${commit} moved to \`shipping/tariffs.ts\`.`,
  ]);
});

test("history does not settle what a sentence asks", () => {
  expect(messagesOf(afterMove("Do not create `src/rates.ts` again.\n").disk)).toEqual([]);
});

test("a dead import and a dead glob are told where their files went", () => {
  const rule = { ".claude/rules/a.md": "---\npaths: src/rates.ts\n---\nRound once.\n" };
  const messages = messagesOf(afterMove("@src/rates.ts\n", rule).disk);
  expect(messages).toEqual(Array(2).fill(expect.stringContaining("moved to `shipping/tariffs.ts`")));
});

test("a name, a skill, a script and a count that were right when they were written", () => {
  const disk = onDisk({
    "CLAUDE.md": "- Call `shippingRateOf`.\n- Use `/ship-it`.\n- Run `npm run seed`.\n- `jobs/` has 3 files.\n",
    "src/rates.ts": RATES,
    ".claude/commands/ship-it.md": "Ship.\n",
    "package.json": '{ "scripts": { "seed": "x" } }\n',
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`jobs/${name}.ts`, ""])),
  });
  const first = committed(disk);
  disk.write("src/rates.ts", "export const rate = 3;\n");
  disk.write("package.json", '{ "scripts": { "dev": "x" } }\n');
  disk.write("jobs/d.ts", "");
  disk.remove(".claude");
  const second = committed(disk);
  const found = diagnosticsOf(disk).map(({ check, message }) => [check, /commit (\w+)/.exec(message)?.[1]]);
  expect(found).toEqual([
    ["stale-symbol", second],
    ["stale-skill", second],
    ["stale-command", second],
    ["stale-count", first],
  ]);
});

test("the lines of a renamed memory file keep their age", () => {
  const { disk, commit } = afterMove("料金の計算は `src/rates.ts` にあります。\n");
  disk.git("mv", "CLAUDE.md", "AGENTS.md");
  committed(disk);
  expect(messagesOf(disk)).toEqual([expect.stringContaining(commit)]);
});

test("with no commit, the checks that need no history still run", () => {
  const disk = onDisk({ "CLAUDE.md": "Rates are in `src/rates.ts`.\n", "src/cart.ts": "" });
  expect(messagesOf(disk)).toEqual([expect.stringContaining("does not exist")]);
});

function cloneOf(disk, ...options) {
  const root = path.join(disk.top, "clone");
  disk.git("config", "uploadpack.allowFilter", "true");
  disk.git("clone", "-q", ...options, pathToFileURL(disk.root).href, root);
  return { ...disk, root };
}

test("a shallow clone is checked, and told once what it lacks", () => {
  const clone = cloneOf(afterMove("Rates are in `src/rates.ts`.\n", { "src/cart.ts": "" }).disk, "--depth=1");
  const { stdout, stderr } = rulelens(clone, "check");
  expect(stdout).toContain("does not exist");
  expect(stderr.match(/shallow,/g)).toHaveLength(1);
});

test("a partial clone fetches nothing", () => {
  const { disk } = afterMove("Call `shippingRateOf` in `src/rates.ts`.\n");
  disk.write("shipping/tariffs.ts", "export const rate = 3;\n");
  committed(disk);
  const clone = cloneOf(disk, "--filter=blob:none");
  const objects = () => fs.readdirSync(path.join(clone.root, ".git/objects"), { recursive: true }).sort();
  const before = objects();
  expect(messagesOf(clone)).toContainEqual(expect.stringContaining("`src/rates.ts`, which is gone since commit"));
  expect(objects()).toEqual(before);
  expect(rulelens(clone, "check").stderr).toContain("This clone is partial");
});

test("git runs no program that the repository configures", () => {
  const { disk } = afterMove("Call `shippingRateOf` in `src/rates.ts`.\n", { ".gitattributes": "* filter=x diff=x\n" });
  disk.write("shipping/tariffs.ts", "export const rate = 3;\n");
  committed(disk);
  const [program, trace] = [path.join(disk.top, "program.sh"), path.join(disk.top, "ran")];
  fs.writeFileSync(program, `#!/bin/sh\ntouch "${trace}"\ncat\n`, { mode: 0o755 });
  const keys = "filter.x.clean filter.x.smudge diff.x.textconv diff.x.command diff.external core.fsmonitor core.pager";
  for (const key of keys.split(" ")) disk.git("config", key, program);
  fs.appendFileSync(disk.at("CLAUDE.md"), "\nNot committed.\n");
  expect(diagnosticsOf(disk).map(({ check }) => check)).toEqual(["stale-symbol", "stale-path"]);
  expect(fs.existsSync(trace)).toBe(false);
  disk.git("diff");
  expect(fs.existsSync(trace), "plain git does run it").toBe(true);
});

test("a history of 50,000 commits and a source of 100 MB stay within the caps", () => {
  const disk = onDisk({});
  const change = (file, text) => `M 644 inline ${file}\ndata ${text.length}\n${text}\n`;
  const commit = (changes, at) =>
    `commit refs/heads/long\ncommitter Test <test@example.com> ${1_700_000_000 + at} +0000\ndata 0\n${changes}\n`;
  const changes = [
    change("CLAUDE.md", "Call `shippingRateOf` in `src/rates.ts`.\n") + change("src/rates.ts", RATES),
    ...Array.from({ length: 49_998 }, (_, at) => change("src/count.ts", `${at}\n`)),
    "D src/rates.ts\n",
  ];
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: disk.root,
    env: disk.env,
    input: changes.map(commit).join(""),
  });
  disk.git("checkout", "-q", "long");
  disk.write("src/table.ts", "export const row = 1;\n".repeat(5_000_000));
  expect(messagesOf(disk)).toContainEqual(expect.stringMatching(/`src\/rates.ts`, which commit \w+ removed/));
  expect(rulelens(disk, "check").stderr).toContain("only the last 20,000 commits are read");
});

test("a move on one branch is followed across a merge", () => {
  const disk = onDisk({ "CLAUDE.md": "Rates are in `src/rates.ts`.\n", "src/rates.ts": RATES });
  committed(disk);
  disk.git("checkout", "-qb", "topic");
  disk.git("mv", "src/rates.ts", "src/tariffs.ts");
  const commit = committed(disk);
  disk.git("checkout", "-q", "-");
  disk.write("src/cart.ts", "");
  committed(disk);
  disk.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "merge", "-q", "--no-edit", "topic");
  expect(messagesOf(disk)).toEqual([expect.stringContaining(`commit ${commit} moved to \`src/tariffs.ts\``)]);
});

test("a name in a file that a sparse checkout leaves out is not taken for gone", () => {
  const disk = onDisk({ "CLAUDE.md": "Call `shippingRateOf` once.\n", "lib/rates.ts": RATES, "app/cart.ts": "" });
  committed(disk);
  disk.git("sparse-checkout", "set", "app");
  expect(messagesOf(disk)).toEqual([]);
  expect(rulelens(disk, "check").stderr).toContain("is not checked out");
});

test("a version is the project's only if its manifest once gave it as its own", () => {
  const manifest = (version, next) => JSON.stringify({ name: "shop", version, dependencies: { next } });
  const disk = onDisk({
    "CLAUDE.md": "# Shop 0.1.0\n\nA Next.js 16.2.4 site.\n\nValkey 0.1.0 is the cache.\n",
    "package.json": manifest("0.1.0", "16.2.4"),
  });
  committed(disk);
  disk.write("package.json", manifest("0.2.0", "16.3.0"));
  committed(disk);
  expect(diagnosticsOf(disk)).toMatchObject([
    { line: 1, message: expect.stringContaining("is at version 0.1.0"), related: [] },
  ]);
});

test("a limit that the folder once met exactly is still no count", () => {
  const jobs = Object.fromEntries(["a", "b", "c"].map((name) => [`jobs/${name}.ts`, ""]));
  const disk = onDisk({ "CLAUDE.md": "Keep at most 3 files in `jobs/`.\n", ...jobs });
  committed(disk);
  disk.write("jobs/d.ts", "");
  committed(disk);
  expect(messagesOf(disk)).toEqual([]);
});
