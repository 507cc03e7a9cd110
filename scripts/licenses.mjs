import fs from "node:fs";
import path from "node:path";

/** The licence of each package that has code in the bundles. Takes the paths of the bundled files. */
export function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = fs.readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
    if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
    return `${name} ${version} (${license})\n\n${fs.readFileSync(path.join(folder, file), "utf8").trim()}\n`;
  });
  return ["Rulelens bundles these packages.\n", ...new Set(notices.sort())].join(`\n${"-".repeat(80)}\n`);
}
