export const CHECK_IDS = [
  "dead-import",
  "ignored-import",
  "import-too-deep",
  "import-cycle",
  "external-import",
  "eager-import",
  "dead-glob",
  "misread-glob",
  "broken-frontmatter",
  "ignored-scope",
  "unloaded-file",
  "shadowed-agents-md",
  "drifted-copy",
  "unclosed-fence",
  "conflict-marker",
  "orphaned-memory",
  "unlisted-skill",
  "line-budget",
  "context-budget",
  "truncated-file",
  "ineffective-setting",
  "unignored-local-file",
  "secret",
  "hidden-characters",
  "broken-memory-index",
  "conflict",
  "duplicate",
  "stale-path",
  "stale-command",
  "stale-fact",
  "stale-symbol",
  "stale-skill",
  "stale-count",
  "dead-anchor",
  "personal-path",
  "vague-rule",
  "inferable",
  "overused-emphasis",
  "unscoped-rule",
  "inline-procedure",
  "unenforced-rule",
  "broken-rule",
  "lost-on-compact",
  "skipped-file",
] as const;

export type CheckId = (typeof CHECK_IDS)[number];

/** From the most severe. */
export const SEVERITIES = ["error", "warning", "info", "hint"] as const;

export type Severity = (typeof SEVERITIES)[number];

export const isAtLeast = (severity: Severity, threshold: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
