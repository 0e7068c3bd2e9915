#!/usr/bin/env bash
# Usage: fetch_source.sh NAME OUTPUT DEBIAN_PACKAGE SHA256 URL...
#
# Downloads a library's source from the first URL that has it. Where all are out of reach, it takes
# it from the machine's Debian mirror. OUTPUT appears only whole and checked.
set -euo pipefail

name=$1 output=$2 package=$3 sha256=$4
shift 4
here=$(dirname "$0")
mkdir -p "$(dirname "$output")"
scratch=$(realpath "$(mktemp -d "$output.XXXXXX")")
trap 'rm -rf "$scratch"' EXIT

accept() {
  "$here/unpack_source.sh" "$name" "$1" "$sha256" "$scratch/checked" && mv "$1" "$output"
}

from_url() {
  echo "  fetch $1"
  "$here/install_packages.sh" download &&
    curl --fail --silent --show-error --location --connect-timeout 5 --max-time 60 \
      --output "$scratch/archive" "$1" &&
    accept "$scratch/archive"
}

# apt gets lists and sources of its own in the scratch folder, so the system's are left alone.
scratch_apt() (
  cd "$scratch" && apt-get -qq -oDir::Etc::sourceparts=/dev/null \
    -oDir::State::Lists="$scratch/lists" -oDir::Cache::pkgcache= -oDir::Cache::srcpkgcache= \
    -oAPT::Sandbox::User="$(id -un)" "$@"
)

debian_mirror() {
  # shellcheck disable=SC2016 # apt's own placeholder
  "$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

from_debian() {
  command -v apt-get >/dev/null || return 1
  mkdir -p "$scratch/lists/partial"
  local mirror
  mirror=$(debian_mirror apt-get)
  if [[ -z $mirror ]]; then
    # apt names no mirror until it has read its lists once.
    local system=(scratch_apt -oDir::Etc::sourceparts=sources.list.d)
    "${system[@]}" update || true
    mirror=$(debian_mirror "${system[@]}")
  fi
  [[ -n $mirror ]] || return 1
  echo "  fetch Debian's $package source package instead"
  echo "deb-src $mirror trixie main" >"$scratch/sources.list"
  local trixie=(scratch_apt -oDir::Etc::sourcelist="$scratch/sources.list")
  "${trixie[@]}" update && "${trixie[@]}" source --download-only "$package" >/dev/null &&
    accept "$scratch"/"$package"_*.orig.tar.?z
}

for url; do
  if from_url "$url"; then exit; fi
done
if ! from_debian; then
  echo "Cannot fetch $name. Download $1 by other means, and save it as $output." >&2
  exit 1
fi
