// Completes the Claude Code plugin in plugin/ with the command line's bundles. An install copies only that folder.
import fs from "node:fs";

fs.rmSync("plugin/dist", { recursive: true, force: true });
for (const name of ["cli.js", "commands.js", "THIRD-PARTY-LICENSES.txt"])
  fs.cpSync(`dist/${name}`, `plugin/dist/${name}`);
// Or a package.json above the plugin could have Node read the bundles as modules.
fs.writeFileSync("plugin/dist/package.json", '{ "type": "commonjs" }\n');
