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
      run: node "$GITHUB_ACTION_PATH/scripts/bootstrap.mjs"
    - name: Check the memory files, and summarise what changes for Claude
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        rulelens() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }
        commit() { GIT_NO_LAZY_FETCH=1 git rev-parse --verify --quiet "$1"; }

        # The event's base can be older than what was merged, and the pull request would be blamed for all in between.
        if [[ -n "$SINCE" && "$SINCE" == "$PULL_REQUEST_BASE" ]]; then
          if merged=$(commit HEAD^2) && [[ "$merged" == "$PULL_REQUEST_HEAD" ]]; then
            SINCE=$(commit HEAD^1)
          else
            SINCE=$(commit "refs/remotes/origin/${GITHUB_BASE_REF:-}" || echo "$SINCE")
          fi
        fi

        if [[ -n "$SINCE" ]]; then
          rulelens diff --format markdown -- "$SINCE" >> "$GITHUB_STEP_SUMMARY"
        fi
        rulelens check --format github --fail-on "$FAIL_ON" ${SINCE:+"--since=$SINCE"}
