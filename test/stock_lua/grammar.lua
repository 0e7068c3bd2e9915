-- The forms of generated programs, one a line. `$int` is replaced by a form of that kind, and `@int`
-- by a variable of that kind. `+int` declares one for the rest of its block, from the next `;` on.
-- `$block` and `$loop` open a block. Forms before the blank line of a kind do not recurse.
--
-- A `list` holds integers and has no holes, since `#` may find any border.
-- Some stock releases are wrong about a comparison as a key, the line of a division by zero, and a
-- loop that has a value to close and another loop inside, so there are none.
-- luacheck: no max line length
local grammar = {}

grammar.small = "0\n1\n2\n3\n4\n5\n7\n-1\n-2"
grammar.count = "0\n1\n2\n3\n4"
grammar.field = "x\ny\nz\nw\nspeed\nname_of_more_than_forty_letters_which_is_long"

grammar.int = [[
$small
@int
@int
@int
$whole

($int $ring $int)
($int $ring $int)
($int $divide $divisor)
($int $bits $int)
($int $shift $small)
($small $shift $int)
(- $int)
(~$int)
(#$str)
(#@list)
(@list[$small] or $int)
(@record.$field or $int)
(@record[$key] or $int)
($bool and $int or $int)
math.$extreme($int, $int)
math.$extreme($int, $int, $int)
math.abs($int)
math.fmod($int, $divisor)
math.$round($fraction)
(math.tointeger($float) or $int)
(@function($int, $int))
(@function($values))
select("#", $values)
(pause($int))
(box($int) $ring $int)
($int $divide box($divisor))
(box($int).$field)
(#box($int))
(-box($int))
(box($int)($any))
@object:get($int)
(@object.$field or $int)
(($str):byte($small) or $int)
(($str):find($str, $small, true) or $int)]]

grammar.ring = "+\n-\n*"
grammar.divide = "//\n%"
grammar.bits = "&\n|\n~"
grammar.shift = "<<\n>>"
grammar.extreme = "min\nmax"
grammar.round = "floor\nceil"
grammar.order = "<\n<=\n>\n>=\n==\n~="
grammar.divisor = "1\n2\n3\n8\n-1\n-3\n128\n1000003\n\n($int | 1)"
grammar.whole = "127\n128\n255\n-129\n65536\n2147483647\n2147483648\n4294967296\n(1 << 53)\nmath.maxinteger\nmath.mininteger\n$digits"
grammar.fraction = "0.5\n-2.5\n0.125\n3.0\n-0.0\n0.1\n99.995\n$digits.$digits\n\n($small / 3)\n($small + $fraction)\n($digits / 64)"

grammar.float = [[
$fraction
$fraction
@float
@float
$odd

($float $ring $number)
($number $ring $float)
($number / $number)
($float $divide $number)
($number $divide $float)
($number ^ 2)
(2 ^ $small)
(- $float)
math.sqrt($number)
math.abs($float)
math.fmod($float, $number)
math.$extreme($float, $float)
select(-1, math.modf($float))]]

grammar.odd = "1e15\n1e14\n1e-4\n1e-5\n9.9999999999999995e-5\n1e100\n-1e308\n5e-324\n(1/0)\n(-1/0)\n(0/0)\n2^53\n2^63\n(-2^63)\n$digits.$digitse$small\n$digitse-$digit$digit"
grammar.number = "$int\n$float"
grammar.digit = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n9\n5\n0"
grammar.digits = "$digit\n$digit$digit\n$digit$digit$digit$digit$digit\n$digit$digit$digit$digit$digit$digit$digit$digit$digit"

grammar.bool = [[
true
false
@bool

($number $order $number)
($int $order $int)
($int $order $small)
($fraction $order $number)
($str $order $str)
($any == $any)
($any ~= $str)
(box($int) $order box($int))
(not $any)
($bool and $bool)
($bool or $bool)
math.ult($int, $int)
rawequal($any, $any)]]

grammar.word = "a\nb\nab\nThe\n12\n3.5\n0x1F\n \n \n,\n(a(b))\n\\n\n\\0\n\\u{e9}\n\\255\n%\n_x\n-\n]"
grammar.str = [[
"$word"
"$word$word$word"
"$word $word$word $word$word$word"
@str
@str

($str .. $str):sub(1, 90)
($str .. $int .. $str):sub(-90)
(real($float) .. $str):sub(1, 90)
(box($small) .. $str)
tostring($int)
tostring(real($float))
($str):sub($small, $small)
($str):sub($int)
($str):upper()
($str):lower()
($str):reverse()
($str):rep($count, $str):sub(1, 90)
string.char($int & 255, 65)
utf8.char($int & 0xffff)
table.concat(@list, $str):sub(1, 90)
type($any)
("$word%$flags$width$integral"):format($int)
("%$width$precision$floating$word"):format(real($float))
("%$flags$width$precision$floating"):format(real($number)):sub(1, 90)
("%$widths|%.$digitf"):format($str, real($fraction))
("%d:%02d %s %q"):format($int, $small, $bool, $str):sub(1, 90)
(($str):gsub("$pattern", $replacement)):sub(1, 90)]]

grammar.flags = "-\n0\n0\n+\n \n#\n-0\n$nothing\n$nothing\n$nothing"
grammar.width = "2\n5\n12\n$nothing\n$nothing"
grammar.precision = ".0\n.1\n.2\n.3\n.10\n.14\n.17\n.30\n$nothing"
grammar.conversion = "%s\n%d\n%%\n%\n%\\0\n%ld\n%100d\n%00d\n%.100f\n%.f\n%$flags$width$integral\n"
  .. "%$flags$width$precisions\n%$flags$width$precisiond\n%$flags$width$precisionf"
grammar.integral = "d\nd\nd\ni\nx\nX\no\n.3d"
grammar.floating = "f\nf\nf\ng\ng\ne\na\nG"
grammar.class = "a\nb\n.\n \n%a\n%d\n%s\n%S\n%w\n%W\n%p\n%u\n%l\n%x\n%c\n%g\n%%\n%.\n[ab]\n[^\\n]\n[%w_]\n[^%s,]\n[a-f1]\n[]a]\n[a-]"
grammar.piece = "$class\n$class\n$class+\n$class*\n$class-\n$class?\n($class+)\n($class*)\n()\n%b()\n%f[%w]\n(.)%1"
grammar.pattern = "$piece\n$piece$piece\n$piece$piece$piece\n^$piece$piece\n$piece$dollar\n$word\n$piece$word"
grammar.replacement = '"<%0>"\n"%1%%"\n""\n$str\nstring.upper\n{ a = 1, b = false, The = "x" }\nfunction(a, b) return b end'

grammar.list = [[
{}
{ $small, $small, $small }

{ $int, $int, $int, $int, $int }
{ $int, table.unpack(@list, 1, math.min(#@list, 0)) }
{ ($str):byte(1, -1) }
table.move({ $int, $int, $int }, 1, $count, 1, {})]]

grammar.key = '"x"\n"y"\n"speed"\n$small\n2.0\n0.5\ntrue\n\n$str\n@int\n($int + 1)\n@bool'
grammar.record = [[
{}
@record

{ x = $int, y = $int }
{ $field = $int, $field = $int, $field = nil }
{ x = $int, y = $int, z = $int, w = $int, speed = $int }
{ [$key] = $int, $field = $int }
setmetatable({ $field = $int, $field = nil }, { __index = { $field = $int } })
setmetatable({ x = $int, y = nil }, { __newindex = { z = $int } })]]

grammar.object = "setmetatable({ x = $small }, chain[$count + 1])\nsetmetatable({}, chain[6])"
grammar.any = "nil\n$int\n$float\n$str\n$bool\n@list\n@record"
grammar.values = "$int\n$int, $int\n$int, $int, $int\n\n$int, pause($int, $int)\n$int, table.unpack({ $int, $int })"

grammar["function"] = [[
function(a, b) return a + (b or 1) end

function(+int, +int); $block return $int end
function(+int, ...); $block return select(-1, $int, ...) end
function(+int); $block return @function($int, $int) end
function(+int); if $bool then return $int, $int end $block return math.abs($int) end
function(...) local +int, +int = ...; $block return pause($int, ...) end]]

grammar.statement = [[
local +int = $int;
local +float = $float;
local +str = $str;
local +bool = $bool;
local +list = $list;
local +record = $record;
local +object = $object;
local +int, +str, +float = $int, $str, $float;
@int = $int
@float = $float
@str = $str
@int, @int = $int, $int
@record.$field = $int
@record.$field = nil
@record[$key] = $bool and $int or nil
@record.$field, @record[$key] = $int, $int
@object.$field = $int
chain[$count + 1].$field = $bool and $int or nil
chain[$count + 2].get = $bool and function(_, n) return n * $small end or nil
do local list = @list list[#list + 1] = $int end
do local list = @list list[#list] = nil end
table.insert(@list, $int)
do local list = @list table.insert(list, $int % (#list + 1) + 1, $small) end
say(table.remove(@list))
do local list = @list say(table.remove(list, $int % (#list + 1) + 1)) end
table.sort(@list)
table.sort(@list, function(a, b) return a % 4 > b % 4 end)
say($any, $any)
say($int, $float, $str)
say($str, $str)
say(($str):find("$pattern", $small))
say(($str):match("$pattern"))
say(($str):gsub("$pattern", $replacement, $count))
for a, b in ($str):gmatch("$pattern") do say(a, b) end
say(tonumber($str), tonumber($str, 16), utf8.len($str))
say(string.unpack("<i8 d s2", string.pack("<i8 d s2", $int, real($float), $str)))
say(table.unpack(@list, $small, $small))
say(math.$round($float), math.$extreme($number, $number))
say(pcall(function() return $any $ring $any end))
say(pcall(function() return $any $order $any, $any $bits $any end))
say(pcall(function() return ($any).$field.x, ($any)() end))
say(pcall(string.format, "$conversion$word$conversion", $plain, $plain))
say((("-"):rep(50 * $count + 5) .. "%99d%s%%%99.2f"):format($int, ("="):rep(33 * $count), $fraction))
do local strings = getmetatable("") strings.__tostring = string.upper say(("%s"):format($str)) strings.__tostring = nil end
say(pcall($builtin, $plain, $plain))
say(pcall($builtin, $plain, $plain, $plain))

local +function = $function;
local +function = $function;
if $bool then $block end
if $bool then $block elseif $any then $block else $block end
for index = $small, $small do local +int = index; $loop end
for index = $count, $small, -2 do local +int = index; $loop end
for index = $count / 2, 2, 0.75 do local +float = index; $loop end
for index = math.maxinteger - $count, math.maxinteger do local +int = index; $loop end
for index, item in ipairs({ $values }) do local +int, +int = index, item; $loop end
do local sum = 0 for _, item in pairs(@record) do sum = sum + item end say(sum) end
do local record = @record for key, item in pairs(record) do record[key] = item % 3 > 0 and item // 2 or nil end end
do local left = $count while left > 0 and $bool do left = left - 1 $loop end end
do local left = $count repeat local was = left left = left - 1 $loop until was <= 0 end
for _ = 1, 2 do if $bool then goto next end do $block end ::next:: end
for index in function(_, last) return pause(last < 2 and last + 1 or nil) end, nil, 0, closer("for") do say($int + index) if $bool then break end end
for item in coroutine.wrap(function() coroutine.yield($small) $block coroutine.yield($int) end) do say(item) if $bool then break end end
do local made = {} for index = 1, 3 do local +int = index; made[index] = $function end say(made[1](1, 2), made[3](3, 4)) end
do local _ <close> = closer($str) $block end
say(pcall(function() local _ <close> = closer("error") $block error($plain, $count % 3) end))
say(xpcall(function() $block return $any end, function(problem) return { problem } end))
finish(function(...) $block return ... end, $values)
do local thread = coroutine.create(function() local _ <close> = closer("thread") $block pause($int) end) say(coroutine.resume(thread)) say(coroutine.status(thread), coroutine.close(thread), coroutine.resume(thread)) end
do local resume = coroutine.wrap(function(...) return coroutine.yield(...) end) say(resume($values)) say(resume($any)) say(pcall(resume)) end
do local resume = coroutine.wrap(coroutine.yield) say(resume($values)) say(resume($values)) end
say(pcall(table.sort, { 3, 1, 2 }, function(a, b) coroutine.yield() return a < b end))
say(coroutine.resume(coroutine.running()))]]

grammar.plain = "nil\n$small\n$fraction\n$str\n$bool"
grammar.builtin = "string.sub\nstring.byte\nstring.find\nstring.match\nstring.gsub\nstring.format\nstring.char\nmath.floor\nmath.max\nmath.abs\nmath.fmod\nmath.tointeger\nutf8.offset\nutf8.codepoint\ntonumber\nselect\nrawlen\nipairs\nnext\nsetmetatable\ntable.concat\ntable.insert\ncoroutine.resume\ncoroutine.status\ntype"

grammar.program = [[
local chain = classes(6)
local +int, +float, +str, +bool, +list, +record, +object, +function = 3, 0.25, "a b", true, { 5, 3 }, { x = 1 }, setmetatable({}, chain[4]), math.max;]]

return grammar
