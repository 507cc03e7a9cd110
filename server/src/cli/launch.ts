#!/usr/bin/env node
/**
 * Starts the bundle of `main.ts` from V8's compiled form, which saves a sixth of a usual run. Node does this itself
 * only from version 22. The cache lies beside the bundle, so whoever can write it could as well change the code.
 */
// Once a flag has changed, Node would compile this module of its own afresh.
import "node:child_process";
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";

/** From the build. V8 itself would take any source of the same length for the one that it had compiled. */
declare const BUNDLE_HASH: string;

const NEWEST_TRIED_V8 = 14;

const bundle = path.join(__dirname, "commands.js");
const cache = path.join(__dirname, `${BUNDLE_HASH}-${process.version}-${v8.cachedDataVersionTag()}.cache`);
const source = `(function (require) {${fs.readFileSync(bundle, "utf8")}\n})`;

const compile = (cachedData?: Buffer) => new vm.Script(source, { filename: bundle, cachedData });

function fromCache(): vm.Script | undefined {
  try {
    const script = compile(fs.readFileSync(cache));
    return script.cachedDataRejected ? undefined : script;
  } catch {
    return undefined;
  }
}

/** Undefined where the package cannot be written to, which only costs time. */
function intoCache(): vm.Script | undefined {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.accessSync(__dirname, fs.constants.W_OK);
    // V8 would leave each function for its first call, and so out of the cache.
    v8.setFlagsFromString("--no-lazy");
    const script = compile();
    v8.setFlagsFromString("--lazy");
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, cache);
    return script;
  } catch {
    fs.rm(draft, () => undefined);
    return undefined;
  }
}

/** A command is over before V8's longer optimisations pay. A version that lacks a flag would complain of it. */
function tuneForShortRun(): void {
  if (parseInt(process.versions.v8) > NEWEST_TRIED_V8) return;
  v8.setFlagsFromString("--no-turbo-inlining");
  // Compiles each regular expression once, and not first for the interpreter.
  v8.setFlagsFromString("--regexp-tier-up-ticks=0");
}

const script = fromCache() ?? intoCache() ?? compile();
if (process.argv[2] !== "lsp") tuneForShortRun();
(script.runInThisContext() as (load: NodeJS.Require) => void)(require);
