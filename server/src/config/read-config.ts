import { LineIndex } from "../base/line-index";
import { isAbsolute, isInside, join } from "../base/paths";
import { FILE_START } from "../base/span";
import { code } from "../base/wording";
import type { Workspace } from "../workspace/workspace";
import { CONFIG_FILE, DEFAULT_CONFIG, type Config } from "./config";
import { parseConfig, type ConfigProblem } from "./parse-config";

export type { ConfigProblem };

export interface ConfigReading {
  readonly path: string;
  readonly text: string;
  /** What is valid in the file, over the defaults. */
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
}

/** Each problem as `FILE:LINE: message`. */
export function describeProblems({ path, text, problems }: ConfigReading, nameOf: (path: string) => string): string[] {
  const lines = new LineIndex(text);
  return problems.map(({ start, message }) => `${nameOf(path)}:${lines.lineAt(start) + 1}: ${message}`);
}

export function readConfig(workspace: Workspace, root: string): ConfigReading {
  const path = join(root, CONFIG_FILE);
  const file = workspace.read(path);
  const defaults = (...messages: string[]): ConfigReading => ({
    path,
    text: "text" in file ? file.text : "",
    config: DEFAULT_CONFIG,
    problems: messages.map((message) => ({ ...FILE_START, message })),
  });
  if ("problem" in file) {
    const isAbsent = file.problem === "missing" || file.problem === "restricted";
    return isAbsent ? defaults() : defaults(`This file cannot be read (${file.cause ?? file.problem}).`);
  }
  if (file.encoding === "utf-16") return defaults("This file is UTF-16. Save it as UTF-8.");

  const parsed = parseConfig(file.text);
  const problems = [...parsed.problems];
  const launchDirs = parsed.launchDirs.flatMap(({ value, ...span }) => {
    const flaw = flawOfLaunchDir(workspace, root, value);
    if (flaw) problems.push({ ...span, message: `${code(value)} in \`launchDirs\` ${flaw}.` });
    return flaw ? [] : value;
  });
  const config = { ...parsed.config, launchDirs: launchDirs.length > 0 ? launchDirs : DEFAULT_CONFIG.launchDirs };
  return { path, text: file.text, config, problems };
}

function flawOfLaunchDir(workspace: Workspace, root: string, folder: string): string | undefined {
  if (isAbsolute(folder) || !isInside(root, join(root, folder)))
    return "must start from the project root, and stay inside it";
  return workspace.kindOf(join(root, folder)) === "folder" ? undefined : "is not a folder of this project";
}
