// Bundles the extension, the language server and the command line into dist/.
import { build } from "esbuild";
import { pathToFileURL } from "node:url";

/** @type {import("esbuild").BuildOptions} */
export const bundling = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["vscode"],
  // Its UMD build calls require() in a way that no bundler can follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  logLevel: "warning",
};

export async function buildAll() {
  await build({
    ...bundling,
    entryPoints: { cli: "server/src/cli/main.ts" },
    outdir: "dist",
    minifyWhitespace: true,
    minifySyntax: true,
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) await buildAll();
