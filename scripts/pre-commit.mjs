#!/usr/bin/env node
// The entry of .pre-commit-hooks.yaml. pre-commit installs a Node hook globally, where npm does not build it, so this
// builds the clone that pre-commit keeps, the first time.
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const clone = fileURLToPath(new URL("..", import.meta.url));
const cli = `${clone}dist/cli.js`;
if (!fs.existsSync(cli)) execSync("npm ci --include=dev --silent", { cwd: clone, stdio: "inherit" });
process.exitCode = spawnSync(process.execPath, [cli, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 2;
