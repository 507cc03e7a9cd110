// Bundles the extension with its plugin, the language server and the command line into dist/. With --cli, only the last.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { hookScript } from "./hook-script.mjs";
import { licensesOf } from "./licenses.mjs";
import { completePlugin } from "./plugin.mjs";

/** `import text from "./file?raw"` gives a file's text, as it does in Vitest. */
const rawText = {
  name: "raw-text",
  setup(bundler) {
    bundler.onResolve({ filter: /\?raw$/ }, (request) => ({
      path: path.relative(".", path.resolve(request.resolveDir, request.path.replace(/\?raw$/, ""))),
      namespace: "raw",
    }));
    bundler.onLoad({ filter: /./, namespace: "raw" }, (file) => ({
      contents: fs.readFileSync(file.path),
      loader: "text",
    }));
  },
};

/** `rulelens lsp` loads the server's bundle, so that no other command pays for parsing it. */
const separateServer = {
  name: "separate-server",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/lsp\/main$/ }, () => ({ path: "./server.js", external: true }));
  },
};

/** @type {import("esbuild").BuildOptions} */
export const bundling = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["vscode"],
  // Its UMD build calls require() in a way that no bundler can follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Node would scan the whole of the server's bundle for its exports, if it were loaded with import().
  supported: { "dynamic-import": false },
  plugins: [rawText, separateServer],
  logLevel: "warning",
};

const COMMAND_LINE = { cli: "server/src/cli/launch.ts", commands: "server/src/cli/main.ts" };
const EDITOR = { server: "server/src/lsp/main.ts", extension: "client/src/extension.ts" };

/** Names are kept, so that a stack trace in a bug report can be read. */
const MINIFIED = { minifyWhitespace: true, minifySyntax: true, lineLimit: 200 };

export async function buildAll() {
  await bundle({ ...COMMAND_LINE, ...EDITOR });
  await buildCarriedPlugin();
}

/** The plugin that the .vsix carries. Its one bundle is the extension's server too, which keeps the .vsix small. */
async function buildCarriedPlugin() {
  const entryPoints = ["server/src/cli/with-server.ts"];
  const { outputFiles } = await build({ ...bundling, ...MINIFIED, entryPoints, plugins: [rawText], write: false });
  fs.rmSync("dist/plugin", { recursive: true, force: true });
  fs.cpSync("plugin", "dist/plugin", { recursive: true });
  completePlugin("dist/plugin", outputFiles[0].contents);
}

async function bundle(entryPoints) {
  // The hooks' script and the map's come first, since the others hold them as text.
  fs.mkdirSync("dist/hooks", { recursive: true });
  fs.writeFileSync("dist/hooks/rulelens.mjs", await hookScript());
  const page = await build({
    entryPoints: ["page/map.ts"],
    outdir: "dist/page",
    bundle: true,
    minify: true,
    metafile: true,
  });
  const { metafile } = await build({ ...bundling, ...MINIFIED, entryPoints, outdir: "dist", metafile: true });
  const bundled = Object.values({ ...metafile.outputs, ...page.metafile.outputs }).flatMap(({ inputs }) =>
    Object.keys(inputs),
  );
  fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(bundled));
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  await (process.argv.includes("--cli") ? bundle(COMMAND_LINE) : buildAll());
