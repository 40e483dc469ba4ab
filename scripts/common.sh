# shellcheck shell=bash
# What the scripts share. Sourcing it sets $root to the repository.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "${0##*/}: $*" >&2; }

# Installs what is missing of these groups of packages.txt.
need() {
  local group wanted
  mapfile -t wanted < <(for group in "$@"; do sed -n "s/^$group //p" "$root/scripts/packages.txt"; done | tr ' ' '\n')
  install_missing "${wanted[@]}"
}

# The packages of a program's libraries, and those with which the judge compiles C++.
packages_to_run() {
  printf '%s\n' g++ mold tzdata
  ldd "$1" | awk '$3 ~ /^\// { print "*/" $1 }' | xargs -d '\n' dpkg-query --search | cut -d: -f1 | sort -u
}

install_missing() {
  local package wanted=("$@") installed missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    say "this is not Debian or Ubuntu, so these packages must be installed already: $*"
    return
  fi
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "installing ${missing[*]}${as_root[*]:+, through sudo}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian has no package of Unity, but the source package of cJSON holds a copy, which the tests use as a teacher's own.
need_unity() {
  local work
  [[ ! -f $root/build-unity/unity.c ]] && command -v apt-get >/dev/null || return 0
  work=$(mktemp -d)
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/list" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$work/lists"
    -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  mkdir -p "$work/lists/partial" "$root/build-unity"
  # shellcheck disable=SC2016 # These are apt's placeholders.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' | grep -E ' (main|universe)$' | sort -u >"$work/list"
  (cd "$work" && { "${apt[@]}" update || true; } && "${apt[@]}" source --download-only cjson &&
    tar -xf cjson*.orig.* -C "$root/build-unity" --strip-components=4 --wildcards '*/tests/unity/src/*' &&
    sed -i '/examples.unity_config/d' "$root"/build-unity/*) >&2 ||
    say "cannot get Unity, so its tests will skip"
  rm -rf "$work"
}

# Nor has it one of axe-core, with which the tests check that the pages are accessible.
need_axe() {
  [[ ! -f $root/build-axe/axe.min.js ]] || return 0
  command -v npm >/dev/null || need npm
  mkdir -p "$root/build-axe"
  (cd "$root/build-axe" && tar -xf "$(npm pack --silent axe-core@4.10.3)" --strip-components=1 package/axe.min.js) ||
    say "cannot get axe-core, so its test will skip"
}

# Builds these targets in the folder of a preset of CMakePresets.json. It prints nothing if they are up to date.
build() {
  local preset=$1 folder=$root/build-$1 log
  shift
  [[ $preset == release ]] && folder=$root/build
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    say "building in $folder, which takes a few minutes the first time"
    cmake -S "$root" --preset "$preset" --log-level=WARNING >&2
  fi
  # Configuring again finds GoogleTest, if it has been installed since.
  [[ $* != *judge_tests* || -d $folder/judge/testing ]] || cmake "$folder" --log-level=WARNING >/dev/null
  log=$(cmake --build "$folder" --parallel "$(nproc)" --target "$@" 2>&1) || { echo "$log" >&2 && return 1; }
}

# Sets $work to a temporary folder, which goes when the script ends.
make_work_folder() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
}
