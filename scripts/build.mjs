// Bundles the extension, the language server and the command line into dist/. With --cli, only the last.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { hookScript } from "./hook-script.mjs";
import { licensesOf } from "./licenses.mjs";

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

export const buildAll = () => bundle({ ...COMMAND_LINE, ...EDITOR });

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
  // Names are kept, so that a stack trace in a bug report can be read.
  const { metafile } = await build({
    ...bundling,
    entryPoints,
    outdir: "dist",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    metafile: true,
  });
  const bundled = Object.values({ ...metafile.outputs, ...page.metafile.outputs }).flatMap(({ inputs }) =>
    Object.keys(inputs),
  );
  fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(bundled));
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  await (process.argv.includes("--cli") ? bundle(COMMAND_LINE) : buildAll());
