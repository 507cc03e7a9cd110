name: Rulelens
description: Reports what a change does to Claude Code's context, and the faults that it brings to the memory files.
branding:
  icon: eye
  color: blue

inputs:
  since:
    description: The branch or commit to compare with. If it is empty, as outside a pull request, all findings are reported.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The least severity that fails the job, which is error, warning, info or never.
    default: error

runs:
  using: composite
  steps:
    - name: Build Rulelens
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund --loglevel=error
    - name: Summarise what changes for Claude
      if: inputs.since != ''
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
      run: node "$GITHUB_ACTION_PATH/dist/cli.js" diff --format markdown -- "$SINCE" >> "$GITHUB_STEP_SUMMARY"
    - name: Check the memory files
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: node "$GITHUB_ACTION_PATH/dist/cli.js" check --format github --fail-on "$FAIL_ON" ${SINCE:+"--since=$SINCE"}
