- id: rulelens
  name: rulelens
  description: Reports the faults that a commit brings to Claude Code's memory files, and the code that breaks their rules.
  entry: scripts/pre-commit.mjs check --staged --min-severity warning
  language: script
  # Moving any file can break a rule.
  always_run: true
  pass_filenames: false
  # Warnings hold up no commit, and pre-commit would hide the output of a hook that passes.
  verbose: true
