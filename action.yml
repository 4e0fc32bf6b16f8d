name: Skillpeek
description: Annotates what a change breaks in agent skills, and writes what it changes for each harness to the job summary
branding:
  icon: eye
  color: purple

inputs:
  path:
    description: The folder to check
    default: .
  base:
    description: The commit, branch or tag to compare with. If it is empty, every finding counts, old or new
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  version:
    description: The version of Skillpeek to install. By default it is that of the action

runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_VERSION: ${{ inputs.version }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
