/** The half of run.mjs that runs inside the namespace. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { readCases, recordingFiles, writeCases } from "../cases.mjs";
import { differences } from "../differences.mjs";
import { randomTree } from "../random-tree.mjs";
import { readOptions } from "./options.mjs";
import { claudeVersion, record } from "./record.mjs";

function report(name, found) {
  if (found.length > 0) console.log([name, ...found].join("\n  "));
  return found.length > 0;
}

async function replay({ files, only, update }) {
  let [total, changed] = [0, 0];
  for (const file of files.length > 0 ? files : recordingFiles()) {
    const cases = readCases(file);
    const chosen = cases.filter(({ name }) => only.test(name));
    for (const testCase of chosen) {
      const recorded = await record(testCase);
      const found = testCase.expect ? differences(testCase, testCase.expect, recorded.expect) : ["is new"];
      if (report(testCase.name, found)) changed++;
      Object.assign(testCase, recorded);
    }
    total += chosen.length;
    if (update && chosen.length > 0) writeCases(file, cases);
  }
  console.log(`Claude Code ${claudeVersion()}: ${changed} of ${total} cases differ from their recordings.`);
  return total > 0 && (update || changed === 0);
}

async function compareOnRandomTrees({ random, seed, save }) {
  const { predict } = await importTypeScript(new URL("../predict.ts", import.meta.url));
  const disagreements = [];
  for (let index = 0; index < random; index++) {
    const recorded = await record(randomTree(seed + index));
    if (report(recorded.name, differences(recorded, recorded.expect, predict(recorded)))) disagreements.push(recorded);
  }
  if (save) writeCases(save, disagreements);
  console.log(`Claude Code ${claudeVersion()}: the loader disagrees on ${disagreements.length} of ${random} trees.`);
  return disagreements.length === 0;
}

async function importTypeScript(url) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-bundle-"));
  const outfile = path.join(folder, "bundle.mjs");
  const banner = { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' };
  try {
    await build({ entryPoints: [fileURLToPath(url)], outfile, banner, bundle: true, platform: "node", format: "esm" });
    return await import(pathToFileURL(outfile).href);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function agrees(options) {
  if (options.hooks) return (await import("./hooks.mjs")).checkHooks(options);
  return options.random === undefined ? replay(options) : compareOnRandomTrees(options);
}

process.exitCode = (await agrees(readOptions(process.argv.slice(2)))) ? 0 : 1;
