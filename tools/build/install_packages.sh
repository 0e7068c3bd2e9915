#!/usr/bin/env bash
# Usage: install_packages.sh GROUP...
#
# Makes sure that the machine has what packages.txt lists for these groups. With apt it installs
# what is missing. Elsewhere, or with AUTO_INSTALL=no, it prints the command to run and fails.
# It must run under macOS's bash 3.2, to which an empty array is unset.
set -eo pipefail

groups=" $* "
read -ra compiler <<<"${CC:-cc}"
read -ra preprocessor_flags <<<"${CPPFLAGS:-}"

has_command() { command -v "$1" >/dev/null; }

has_header() {
  local source="#if !__has_include($1)"$'\n#error\n#endif'
  "${compiler[@]}" "${preprocessor_flags[@]}" -isystem /usr/include/stb -E - <<<"$source" &>/dev/null
}

is_present() {
  case $1 in
  cc) has_command "${compiler[0]}" ;;
  \<*) has_header "$1" ;;
  *.pc) "${PKG_CONFIG:-pkg-config}" --exists "${1%.pc}" 2>/dev/null ;;
  *.py) /usr/bin/python3 -c "import ${1%.py}" 2>/dev/null ;;
  bin/*) [[ $brew && -x $brew/$1 ]] ;;
  /*) [[ -e $1 ]] ;;
  *) has_command "$1" ;;
  esac
}

manager='' list=packages.txt
for candidate in pacman dnf apt-get; do
  if has_command $candidate; then manager=$candidate; fi
done
if [[ $OSTYPE == darwin* ]]; then
  manager=brew list=packages_macos.txt
  brew=$(brew --prefix 2>/dev/null) || true
  preprocessor_flags+=(-isystem "$brew/include")
fi
table=${PACKAGE_TABLE:-$(dirname "$0")/$list}

# Sets `missing` to the probes that fail, and `packages` to what this system calls them.
find_missing() {
  local group probe apt dnf pacman names name
  missing=() packages=()
  while read -r group probe apt dnf pacman; do
    if [[ -z $group || $groups != *" $group "* ]] || is_present "$probe"; then continue; fi
    missing+=("$probe")
    case $manager in
    dnf) names=$dnf ;;
    pacman) names=$pacman ;;
    *) names=$apt ;;
    esac
    for name in ${names//,/ }; do
      [[ $name == - || " ${packages[*]} " == *" $name "* ]] || packages+=("$name")
    done
  done <"$table"
}

give_up() {
  echo "Missing: ${missing[*]}"
  local sudo="sudo "
  ((EUID != 0)) || sudo=
  if [[ $manager == brew ]]; then
    [[ " ${missing[*]} " != *" <stdio.h> "* ]] || echo "Run: xcode-select --install"
    [[ $brew ]] || echo "Install Homebrew, as https://brew.sh says."
  fi
  case ${packages[0]:+$manager} in
  brew) echo "Run: brew install ${packages[*]}" ;;
  apt-get) echo "Run: ${sudo}apt-get update && ${sudo}apt-get install ${packages[*]}" ;;
  dnf) echo "Run: ${sudo}dnf install ${packages[*]}" ;;
  pacman) echo "Run: ${sudo}pacman -S --needed ${packages[*]}" ;;
  *) echo "Install them${packages[0]:+ (on Debian they are in ${packages[*]})}, then try again." ;;
  esac
  exit 1
} >&2

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  if ((EUID != 0)); then
    has_command sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  echo "  install ${packages[*]}"
  # One unreachable repository fails the update, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >/dev/null
}

find_missing
((${#missing[@]} > 0)) || exit 0
[[ $manager == apt-get && ${AUTO_INSTALL:-yes} != no ]] || give_up

# Under make -j several of us get here at once. The first may install what the others lack.
exec 9<"$table"
flock 9
find_missing
((${#missing[@]} > 0)) || exit 0
install_with_apt 9<&- || give_up
find_missing
((${#missing[@]} == 0)) || give_up
