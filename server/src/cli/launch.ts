#!/usr/bin/env node
/**
 * Starts the bundle of `main.ts` from V8's compiled form, which saves a sixth of a usual run. Node does this itself
 * only from version 22. The cache lies beside the bundle, so whoever can write it could as well change the code.
 */
// Once a flag has changed, Node would compile this module of its own afresh.
import "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import zlib from "node:zlib";

const NEWEST_TRIED_V8 = 14;
const CHECKSUM_BYTES = 4;

const folder = path.dirname(fs.realpathSync(__filename));
const bundle = path.join(folder, "commands.js");
const cache = path.join(folder, `commands-${process.version}-${v8.cachedDataVersionTag()}.cache`);
const source = fs.readFileSync(bundle);

const compile = (cachedData?: Buffer) =>
  new vm.Script(`(function (require) {${source.toString()}\n})`, { filename: bundle, cachedData });

/** V8 would crash on damaged data, and take any source of the same length for the one that it had compiled. */
function checksumOf(data: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(zlib.crc32(data, zlib.crc32(source)));
  return checksum;
}

function fromCache(): vm.Script | undefined {
  try {
    const stored = fs.readFileSync(cache);
    const data = stored.subarray(0, -CHECKSUM_BYTES);
    const script = checksumOf(data).equals(stored.subarray(-CHECKSUM_BYTES)) ? compile(data) : undefined;
    return script?.cachedDataRejected ? undefined : script;
  } catch {
    return undefined;
  }
}

/** Undefined where the package cannot be written to, which only costs time. */
function intoCache(): vm.Script | undefined {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    // V8 would leave each function for its first call, and so out of the cache.
    v8.setFlagsFromString("--no-lazy");
    const script = compile();
    v8.setFlagsFromString("--lazy");
    const data = script.createCachedData();
    fs.writeFileSync(draft, Buffer.concat([data, checksumOf(data)]));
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

// Node has the checksum from 20.15.
const script = ("crc32" in zlib ? (fromCache() ?? intoCache()) : undefined) ?? compile();
if (process.argv[2] !== "lsp") tuneForShortRun();
(script.runInThisContext() as (load: NodeJS.Require) => void)(createRequire(bundle));
