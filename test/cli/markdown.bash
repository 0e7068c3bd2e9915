# shellcheck shell=bash

# Writes the first COUNT blocks of a page that are fenced as "```lua file=PATH" to FOLDER/PATH.
extract_files() {
  local page=$1 folder=$2 count=$3
  awk -v folder="$folder" -v count="$count" '
    /^```/ && file { close(file); file = ""; next }
    sub(/^```lua file=/, "") && count-- > 0 { file = folder "/" $0; next }
    file { print >file }
  ' "$page"
}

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
