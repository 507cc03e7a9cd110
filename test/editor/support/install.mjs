import { createVSIX } from "@vscode/vsce";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildAll } from "../../../scripts/build.mjs";
import { codeServerAt, findCodeServer } from "./code-server.mjs";
import { desktop } from "./desktop.mjs";

export function chooseHost() {
  const version = process.env.RULELENS_VSCODE_VERSION;
  const prefix = version ? undefined : findCodeServer();
  return prefix ? codeServerAt(prefix) : desktop(version ?? "stable");
}

export const makeScratch = () => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-")));

export const removeScratch = (scratch) => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });

/** Packages the extension and the driver, and installs both into a scratch folder of extensions. */
export async function installExtensions() {
  const scratch = makeScratch();
  const sources = { "rulelens.vsix": "../../..", "driver.vsix": "driver" };
  await buildAll();
  for (const [name, folder] of Object.entries(sources)) {
    await createVSIX({
      cwd: fileURLToPath(new URL(folder, import.meta.url)),
      packagePath: path.join(scratch, name),
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
      skipLicense: true,
    });
  }
  const profile = { home: scratch, userData: path.join(scratch, "data"), extensions: path.join(scratch, "extensions") };
  await chooseHost().install(
    profile,
    Object.keys(sources).map((name) => path.join(scratch, name)),
  );
  return { extensions: profile.extensions, remove: () => removeScratch(scratch) };
}
