/** Gemini CLI reads GEMINI.md, and any other names that its settings give. */
import { unique, uniqueBy } from "../../base/collections";
import { isInside, join } from "../../base/paths";
import { stringsOf } from "../../ecosystems/data";
import type { Agent } from "./agent";
import type { AgentEntry, AgentEnvironment } from "./environment";

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  remedy:
    "Import it from `GEMINI.md`, or name it under `context.fileName` in the launch folder's `.gemini/settings.json`.",
  signs: /(?:^|\/)(?:GEMINI\.md|\.gemini\/settings\.json)$/,
  imports: {
    pattern: /(?<=^|\s)@[A-Za-z./]\S{0,260}/g,
    maxHops: 5,
    takesAbsolutePaths: true,
    rule:
      "Gemini CLI follows only imports inside the repository, with a path that starts with a letter, a dot or a slash. " +
      "It takes any punctuation after the path for a part of it.",
  },
  namesIn,

  atLaunch(environment) {
    const { home, folders } = environment;
    const names = namesIn(environment);
    return [
      ...environment.open(environment.filesIn(home && join(home, ".gemini"), names), "user"),
      ...folders.flatMap((folder) => entriesIn(environment, folder, names)),
    ];
  },

  offeredIn(environment, folders) {
    const names = namesIn(environment);
    return folders
      .filter((folder) => isInside(environment.launchDir, folder))
      .flatMap((folder) => entriesIn(environment, folder, names).map((entry) => ({ ...entry, trigger: { folder } })));
  },
};

/** The root's settings are lost from a subfolder. */
function namesIn(environment: AgentEnvironment): string[] {
  const folders = [environment.home, environment.launchDir];
  const setting = environment.settingIn(folders, ".gemini/settings.json", "json", "context.fileName");
  return unique([...stringsOf(setting).filter((name) => !name.includes("..")), "GEMINI.md"]);
}

const entriesIn = (environment: AgentEnvironment, folder: string, names: readonly string[]): AgentEntry[] =>
  uniqueBy(environment.open(environment.filesIn(folder, names)), ({ realPath }) => realPath);
