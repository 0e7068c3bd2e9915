# shellcheck shell=bash

# Writes each ```lua block of a page to FOLDER/PAGE-LINE.cart, but for those fenced as
# "```lua fragment".
extract_lua_blocks() {
  local page=$1 folder=$2
  awk -v stem="$folder/$(basename "$page" .md)" '
    /^```/ && file { close(file); file = ""; next }
    /^```lua$/ { file = stem "-" FNR ".cart"; next }
    file { print >file }
  ' "$page"
}
