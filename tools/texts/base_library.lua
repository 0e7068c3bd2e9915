---@meta
-- dusk8's API, for editors. `dusk8 help --format luals` writes this file.

---@type table
_G = {}

_VERSION = "Lua 5.4"

---Raises `message` as an error if `value` is false or nil.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T, any ...
function assert(value, message, ...) end

---Raises an error. Level 2 blames the caller.
---@param message any
---@param level? integer
function error(message, level) end

---Walks a list in order.
---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---Walks a table's keys and values.
---@generic T: table, K, V
---@param t T
---@return fun(t: table<K, V>, key?: K): K, V
---@return T
function pairs(t) end

---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?, V?
function next(t, key) end

---Compiles Lua text into a function.
---@param chunk string|function
---@param name? string
---@param mode? "t"
---@param env? table
---@return function?, string?
function load(chunk, name, mode, env) end

---Calls `f`, and returns true and its results, or false and its error.
---@param f function
---@param ... any
---@return boolean, any, any ...
function pcall(f, ...) end

---@param f function
---@param handler function
---@param ... any
---@return boolean, any, any ...
function xpcall(f, handler, ...) end

---@param value any
---@return table
function getmetatable(value) end

---@param t table
---@param metatable? table
---@return table
function setmetatable(t, metatable) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param t table
---@param key any
---@return any
function rawget(t, key) end

---@param t table|string
---@return integer
function rawlen(t) end

---@param t table
---@param key any
---@param value any
---@return table
function rawset(t, key, value) end

---@param index integer|"#"
---@param ... any
---@return any
function select(index, ...) end

---@param value any
---@return number?
---@overload fun(text: string, base: integer): integer?
function tonumber(value) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"thread"|"userdata"
function type(value) end
