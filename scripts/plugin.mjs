// Completes the Claude Code plugin in plugin/ with the command line's bundles. An install copies only that folder.
import fs from "node:fs";
import { pathToFileURL } from "node:url";

/** Gives the plugin in `folder` its command line, with `commands` as the bundle that cli.js starts. */
export function completePlugin(folder, commands) {
  fs.rmSync(`${folder}/dist`, { recursive: true, force: true });
  for (const name of ["cli.js", "THIRD-PARTY-LICENSES.txt"]) fs.cpSync(`dist/${name}`, `${folder}/dist/${name}`);
  fs.writeFileSync(`${folder}/dist/commands.js`, commands);
  // Or a package.json above the plugin could have Node read the bundles as modules.
  fs.writeFileSync(`${folder}/dist/package.json`, '{ "type": "commonjs" }\n');
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  completePlugin("plugin", fs.readFileSync("dist/commands.js"));
