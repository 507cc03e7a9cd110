- id: rulelens
  name: rulelens
  description: Reports the faults that a commit brings to Claude Code's memory files.
  entry: scripts/pre-commit.mjs check --since HEAD
  language: script
  # Moving any file can break a rule.
  always_run: true
  pass_filenames: false
