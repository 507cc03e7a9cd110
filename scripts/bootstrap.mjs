// Builds the command line in a fresh clone, for the action and the pre-commit hook. `npm ci` would also install all that
// tests and packages Rulelens. These packages cannot be `dependencies` instead, or every user of the bundles would get them.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGES = [
  "acorn",
  "d3-hierarchy",
  "diff",
  "esbuild",
  "ignore",
  "jsonc-parser",
  "picomatch",
  "prettier",
  "remark-parse",
  "smol-toml",
  "tokenx",
  "typescript",
  "unified",
  "yaml",
];
const SOURCES = ["client", "hooks", "page", "scripts", "server", "package-lock.json", "tsconfig.json"];
/** The entry comes last, so that a build which breaks off does not pass for a whole one. */
const BUNDLES = ["commands.js", "cli.js"];

const clone = fileURLToPath(new URL("..", import.meta.url));
const dist = path.join(clone, "dist");
fs.mkdirSync(dist, { recursive: true });
const copy = fs.mkdtempSync(path.join(dist, "bootstrap-"));
try {
  for (const source of SOURCES) fs.cpSync(path.join(clone, source), path.join(copy, source), { recursive: true });
  const { name, version, devDependencies } = JSON.parse(fs.readFileSync(path.join(clone, "package.json"), "utf8"));
  const needed = Object.fromEntries(PACKAGES.map((dependency) => [dependency, devDependencies[dependency]]));
  fs.writeFileSync(path.join(copy, "package.json"), JSON.stringify({ name, version, devDependencies: needed }));

  const options = { cwd: copy, stdio: ["ignore", "ignore", "inherit"] };
  // A job's own NODE_ENV or npm settings may omit dev dependencies, or the optional one that is esbuild's program.
  execSync("npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error", options);
  execFileSync(process.execPath, ["scripts/build.mjs", "--cli"], options);
  for (const bundle of BUNDLES) fs.renameSync(path.join(copy, "dist", bundle), path.join(dist, bundle));
} finally {
  fs.rmSync(copy, { recursive: true, force: true });
}
