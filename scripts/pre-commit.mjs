#!/usr/bin/env node
// The entry of .pre-commit-hooks.yaml. pre-commit installs a Node hook globally, where npm does not build it, so this
// builds the clone that pre-commit keeps, the first time.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
if (!fs.existsSync(cli)) await import("./bootstrap.mjs");
process.exitCode = spawnSync(process.execPath, [cli, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 2;
