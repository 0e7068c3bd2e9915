#!/usr/bin/env bash
# Usage: check_includes.sh FILE...
#
# Fails if an #include runs against the layers' direction, or brings in a system header outside
# runtime/os. Paths are from the top of the checkout.
set -euo pipefail

awk '
  function layer_of(path, parts) {
    split(path, parts, "/")
    return parts[1] == "runtime" ? parts[2] : parts[1]
  }

  function complain(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
  }

  BEGIN {
    # Standard C, but for its threads and signals, and our libraries.
    portable = "^(assert|ctype|errno|float|inttypes|limits|math|setjmp|std(align|arg|atomic|bool|def|" \
               "int|io|lib)|string|time|SDL.*|stb_.*|gif_lib|jansson|xxhash|expat|zlib|" \
               "sanitizer/.*)[.]h$"

    # A layer may include those to its left. Layers joined by commas do not see each other.
    count = split("base os grid gfx,fill,marching,physics,audio,cart machine script reload inspect " \
                  "console output saves player dev,host api tools test", levels)
    for (level = 1; level <= count; level++) {
      split(levels[level], siblings, ",")
      for (each in siblings) rank[siblings[each]] = level
    }
  }

  FNR == 1 {
    from = layer_of(FILENAME)
    if (!(from in rank)) complain(from " is not a layer that check_includes.sh knows")
  }

  /^[ \t]*#[ \t]*include/ && (from in rank) && match($0, /["<][^">]+/) {
    header = substr($0, RSTART + 1, RLENGTH - 1)
    to = layer_of(header)
    is_ours = header ~ /^(runtime|api|tools|test)\// && (to in rank) && header !~ /\.\.\//
    is_lua = header ~ /^(lua|lualib|luaconf|lauxlib|runtime\/script\/(binding|values))\.h$/
    is_internal = header ~ /^l(api|code|debug|do|func|gc|lex|mem|object|opcodes|parser)\.h$/ ||
      header ~ /^(l(state|string|table|tm|vm|zio)|runtime\/script\/vm)\.h$/
    is_lua = is_lua || is_internal
    if (is_lua && from !~ /^(script|reload|inspect|api|test)$/)
      complain("only runtime/script, reload, inspect and api see Lua, but this includes " header)
    else if (is_internal && from == "api")
      complain("only runtime/script, reload and inspect see the internals of Lua, such as " header)
    else if (header ~ /^SDL/ && from != "host" && from != "test")
      complain("only runtime/host sees SDL, but this includes " header)
    else if (!is_ours && !is_lua && header !~ portable && from != "os" && from != "test" &&
             substr($0, RSTART, 1) == "<")
      complain("only runtime/os sees the system, but this includes " header)
    else if (is_ours && to != from && rank[to] >= rank[from])
      complain(from " may not include " header)
    else if (!is_ours && !is_lua && substr($0, RSTART, 1) == "\"" && header !~ /\.inc$/)
      complain("write " header " as a path from the top of the checkout")
  }

  from !~ /^(script|reload|inspect|test)$/ && !/^[ \t]*\/\// &&
    /(^|[^A-Za-z0-9_])(ttis[A-Za-z]+|(i|n|h|u|ts|gc|flt)value|s2v|gco2[a-z]+|G|lua[A-KM-Z]_[a-zA-Z]+)\(|(^|[^A-Za-z0-9_])L->/ {
    complain("only runtime/script, reload and inspect see the internals of Lua: use values.h")
  }

  /^[ \t]*#[ \t]*(if|elif).*(_WIN(32|64)|__APPLE__|__linux__|__MINGW)/ && from !~ /^(os|host|test)$/ {
    complain("only runtime/os and host have code for one platform")
  }

  END { exit failed }
' "$@" </dev/null >&2
