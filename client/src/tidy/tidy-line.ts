import { Refusal } from "../refusal";
import { commandLine, type Dialect, type Program } from "./shell";

export const TIDY_SKILL = "/rulelens:tidy";

/** Claude Code puts the argument into the skill's text, where these marks start a command that it runs. */
const SKILL_COMMAND = /!`|`!/;

/** The line that has Claude tidy a file, which is named from the launch folder, or without one the whole launch. */
export function tidyLine(dialect: Dialect, claude: Program, plugin: string, file: string | undefined): string {
  if (file !== undefined && SKILL_COMMAND.test(file))
    throw new Refusal("Claude Code could take a part of this file's path for a command. Rename it first.");
  // A name that starts with a dash would pass for an option.
  const argument = file?.replace(/^-/, "./-") ?? "--launch";
  return commandLine(dialect, claude, [`${TIDY_SKILL} ${argument}`, "--plugin-dir", plugin]);
}
