- id: rulelens
  name: rulelens
  description: Reports the faults that a commit brings to Claude Code's memory files.
  entry: rulelens check --since HEAD
  language: node
  # Moving any file can break a rule.
  always_run: true
  pass_filenames: false
