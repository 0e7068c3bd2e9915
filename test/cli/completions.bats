#!/usr/bin/env bats
# The completion scripts, in their own shells. Each complete_in_SHELL prints what a line is offered.

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir scripts levels
  touch game.cart game.txt
}

complete_in_bash() {
  bash -c 'source scripts/bash; read -ra COMP_WORDS <<<"$1"
    [[ $1 != *" " ]] || COMP_WORDS+=("")
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dusk8; printf "%s\n" "${COMPREPLY[@]}"' bash "$1"
}

complete_in_fish() {
  # shellcheck disable=SC2016 # fish's variable
  fish --no-config -c 'function dusk8; end; source scripts/fish; complete -C $argv[1]' "$1" | cut -f 1
}

# zsh completes only at a terminal, so this types the line and a tab, and reads what it has become.
complete_in_zsh() {
  cp scripts/zsh scripts/_dusk8
  cat >scripts/.zshrc <<'END'
fpath=($ZDOTDIR $fpath)
autoload -U compinit && compinit -u
finish() { print -r -- ${${(z)BUFFER}[-1]} >$ZDOTDIR/word; exit }
zle -N finish && bindkey '^X' finish && bindkey -r -p '^X'
PS1='ready>'
END
  # shellcheck disable=SC2016 # zsh's variables
  ZDOTDIR=$PWD/scripts timeout 60 zsh -f -c 'zmodload zsh/zpty; zpty shell zsh -d -i
    zpty -r shell screen "*ready>*"; zpty -w -n shell "$1"; zpty -r shell >/dev/null' zsh "$1"$'\t\x18'
  cat scripts/word
}

offers() {
  local offered
  offered=$("complete_in_$shell" "$1")
  echo "'$1' is offered: $offered"
  [ "${offered%/}" = "$2" ]
}

check_shell() {
  shell=$1
  "$DUSK8" help --format "$shell" >"scripts/$shell"
  offers "dusk8 unp" unpack
  offers "dusk8 8bo" 8bomb
  offers "dusk8 run --headl" --headless
  offers "dusk8 game.cart --headl" --headless
  offers "dusk8 run game.c" game.cart
  offers "dusk8 run lev" levels
  offers "dusk8 run 8bomb --input game.t" game.txt
  offers "dusk8 help circF" circFill
}

@test "bash completes commands, options, carts, files and names" {
  check_shell bash
  offers "dusk8 run gam" game.cart
  offers "dusk8 run 8bomb --frames " ""
}

@test "zsh completes them" {
  check_shell zsh
}

@test "fish completes them" {
  check_shell fish
}
