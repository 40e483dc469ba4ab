name: judge verify
description: Checks problem packages with judge, and annotates what it finds.
inputs:
  path:
    description: A problem, or a folder above some.
    default: .
  strict:
    description: Whether warnings fail too (true or false).
    default: "false"
  generate:
    description: Whether to write the generated tests first, for a repository that does not hold them (true or false).
    default: "false"
  fail-fast:
    description: Whether to stop a solution at the first test that settles its verdict (true or false).
    default: "false"
  junit:
    description: A file to write JUnit XML to.
    default: ""
runs:
  using: composite
  steps:
    - id: judge
      name: Name this version of judge
      shell: bash
      run: |
        digest=$(cd "$GITHUB_ACTION_PATH" && find CMakeLists.txt cmake judge reference -type f | sort | xargs sha256sum /etc/os-release | sha256sum)
        echo "key=judge-$RUNNER_ARCH-${digest:0:16}" >>"$GITHUB_OUTPUT"
    - name: Restore the program and its cache
      id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/judge
        key: ${{ steps.judge.outputs.key }}-${{ github.run_id }}
        restore-keys: ${{ steps.judge.outputs.key }}-
    - name: Verify
      shell: bash
      env:
        JUDGE_CACHE_DIR: ${{ runner.temp }}/judge/cache
        JUDGE_CACHE_MIB: "1024"
        PROBLEMS: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        GENERATE: ${{ inputs.generate }}
        FAIL_FAST: ${{ inputs.fail-fast }}
        JUNIT: ${{ inputs.junit }}
      run: |
        # shellcheck source=/dev/null
        . "$GITHUB_ACTION_PATH/scripts/common.sh"
        program=$RUNNER_TEMP/judge/judge
        if [[ -x $program && -f $program.needs ]]; then
          mapfile -t packages <"$program.needs"
          install_missing "${packages[@]}"
        else
          need build
          build release judge
          install -D "$GITHUB_ACTION_PATH/build/bin/judge" "$program"
          packages_to_run "$program" >"$program.needs"
        fi
        [[ $GENERATE != true ]] || "$program" generate -- "$PROBLEMS"
        flags=()
        [[ $STRICT != true ]] || flags+=(--strict)
        [[ $FAIL_FAST != true ]] || flags+=(--fail-fast)
        [[ -z $JUNIT ]] || flags+=(--junit "$JUNIT")
        "$program" verify "${flags[@]}" -- "$PROBLEMS"
    - name: Keep the program and its cache, whatever was found
      if: ${{ !cancelled() && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/judge
        key: ${{ steps.restore.outputs.cache-primary-key }}
