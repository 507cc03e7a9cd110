import { SEVERITIES, type CheckId, type Severity } from "./check-ids";
import { covers } from "./config-globs";

export const CONFIG_FILE = ".rulelens.json";
export const CONFIG_VERSION = 1;
export const LEVELS = [...SEVERITIES, "off"] as const;

export type Levels = Readonly<Partial<Record<CheckId, Severity | "off">>>;

/** Paths and globs start from the project root. */
export interface Config {
  readonly checks: Levels;
  /** A later one wins. */
  readonly overrides: readonly { readonly files: readonly string[]; readonly checks: Levels }[];
  readonly ignore: readonly string[];
  readonly budgets: { readonly fileLines: number; readonly launchLines: number; readonly launchTokens: number };
  readonly launchDirs: readonly string[];
}

export const DEFAULT_CONFIG: Config = {
  checks: {},
  overrides: [],
  ignore: [],
  budgets: { fileLines: 200, launchLines: 500, launchTokens: 10_000 },
  launchDirs: ["."],
};

/** Undefined where the check's own severity stands. */
export function levelOf(config: Config, check: CheckId, file: string): Severity | "off" | undefined {
  if (covers(config.ignore, file)) return "off";
  const override = config.overrides.findLast(({ files, checks }) => checks[check] && covers(files, file));
  return (override ?? config).checks[check];
}

/** Each level that the configuration gives a check anywhere. */
export const levelsOf = (config: Config, check: CheckId): (Severity | "off")[] =>
  [config, ...config.overrides].flatMap(({ checks }) => checks[check] ?? []);
