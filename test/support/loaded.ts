import { at } from "./fixture";

const labels = ({ snapshot }, entries) => entries.map(({ realPath }) => snapshot.label(realPath));

export const loadedAtLaunch = (analysis) => labels(analysis, analysis.snapshot.loader.atLaunch().entries);

/** What opening a file triggers. */
export const loadedFor = (analysis, file) => labels(analysis, analysis.snapshot.loader.onDemand(at(file)).entries);

export const ruleWith = (...globs) =>
  `---\npaths:\n${globs.map((glob) => `  - '${glob}'\n`).join("")}---\nKeep it short.\n`;

export const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, "\n"]));
