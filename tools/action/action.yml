name: dusk8 test
description: Builds dusk8 from this repository, and runs the tests of carts with it. For Linux runners.
inputs:
  path:
    description: A cart, a test file, or a folder to search for carts
    default: .
  options:
    description: More options for `dusk8 test`, with spaces between, such as `--monkey 200000`
    default: ""
runs:
  using: composite
  steps:
    - id: source
      name: Identify dusk8's source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action.sh" key >>"$GITHUB_OUTPUT"'
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/dusk8-bin
        key: ${{ steps.source.outputs.key }}
    - name: Test
      shell: bash
      env:
        DUSK8_PATH: ${{ inputs.path }}
        DUSK8_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/action.sh" test'
