-- Translates the instructions that call and return.
local Writer = require "rule.compile.writer"
local builtins = require "rule.compile.builtins"
local facts = require "rule.compile.facts"
local give = require "rule.compile.giving"
local storage = require "rule.compile.storage"

local INTEGER = facts.INTEGER

---Each returns the results, or nil to have the function called after all.
---@type table<string, fun(w: Writer, arguments: Operand[]): Operand[]?>
local INLINE = {}

for name, form in pairs { ["math.min"] = "least(%s, %s)", ["math.max"] = "greatest(%s, %s)" } do
  INLINE[name] = function(w, arguments)
    local best
    for _, argument in ipairs(arguments) do
      if argument.fact.types & facts.FLOAT ~= 0 then return nil end
      local n = w:need(argument, INTEGER).integer
      best = best and form:format(best, n) or n
    end
    return best and { Writer.derived(Writer.integer(best), "pure", table.unpack(arguments)) }
  end
end

for name, rounded in pairs { ["math.floor"] = "float_floor", ["math.ceil"] = "float_ceil" } do
  INLINE[name] = function(w, arguments)
    local n = arguments[1] and w:number(arguments[1])
    if not n or n.fact.types == INTEGER then return n and { n } end
    w:emit("v = %s; NEED(v.type == TYPE_INTEGER || float_fits(v.f))", n.text)
    return { Writer.integer(("(v.type == TYPE_INTEGER ? v.i : %s(v.f))"):format(rounded)) }
  end
end

INLINE["math.abs"] = function(w, arguments)
  local n = arguments[1] and w:number(arguments[1])
  if not n or n.fact.types ~= INTEGER then return nil end
  return { Writer.integer("magnitude(" .. n.integer .. ")") }
end

INLINE["math.sqrt"] = function(w, arguments)
  if not arguments[1] then return nil end
  local text = ("FLOAT(__builtin_sqrt(float_of(%s)))"):format(w:number(arguments[1]).text)
  return { Writer.operand(text, facts.of(facts.FLOAT)) }
end

INLINE.ipairs = function(w, arguments)
  if not arguments[1] then return nil end
  local text, fact = w.program:capture(builtins, "next_item", builtins.next_item, "ipairs")
  return { Writer.operand(text, fact), w:need(arguments[1], facts.TABLE), w:constant(0) }
end

---@param operand Operand
---@return Builtin?
local function builtin_of(operand)
  return operand.fact.identity and builtins.by_function[operand.fact.identity.value]
end

---The results may be in the registers that they go to, one place later or more.
---@param w Writer
---@param first integer
---@param wanted integer or -1 for all
---@param results Operand[]
local function set_known_results(w, first, wanted, results)
  if wanted < 0 then wanted, w.top, w.is_open = #results, first + #results, false end
  for i = 1, wanted do w:set(first + i - 1, results[i] or w:constant(nil)) end
end

---The first is in `v`.
---@param w Writer
---@param first integer
---@param wanted integer or -1 for all
---@param fact Fact
local function set_results(w, first, wanted, fact)
  if wanted < 0 then wanted, w.top, w.is_open = 1, first + 1, true end
  for i = 0, wanted - 1 do
    w:set(first + i, Writer.operand(i == 0 and "v" or ("RESULT(%d)"):format(i), fact))
  end
end

---By name: the number of arguments with which it may read one letter.
local LETTER_READERS = { ["string.sub"] = 3, ["string.byte"] = 2 }

---Reads a letter of a string inline. The call itself has to follow, as one statement.
---@param w Writer
---@param builtin Builtin?
---@param arguments Operand[]
local function try_letter(w, builtin, arguments)
  if not builtin or LETTER_READERS[builtin.name] ~= #arguments then return end
  local s, first, last = arguments[1].text, arguments[2].text, arguments[#arguments].text
  local form = "if (has_letter(%s, %s, %s)) v = letter_%s(run, %s, %s); else"
  w:emit(form, s, first, last, builtin.name:match("%a+$"), s, first)
end

---@param w Writer
---@param fn Operand
---@param arguments Operand[]
---@param is_open boolean
---@return Fact # of its results
local function call(w, fn, arguments, is_open)
  local identity, builtin = fn.fact.identity or {}, builtin_of(fn)
  local routine = identity.routine or w.program:routine_of(identity.value)
  local callee
  if routine then
    callee = routine.name .. "(run, " .. (identity.value and "0" or fn.text .. ".closure")
  else
    local closure = w:need(w:pay(fn), facts.FUNCTION).text .. ".closure"
    callee = ("%s->code(run, %s"):format(closure, closure)
  end
  if builtin and builtin.changes_table and arguments[1] then
    storage.require_own(w, arguments[1])
  end
  for _, argument in ipairs(arguments) do
    if not (builtin and builtin.gives_floats) and not routine then Writer.doubt(argument) end
  end
  local array = storage.released(w, arguments, is_open)
  if not is_open then try_letter(w, builtin or identity.for_strings, arguments) end
  w:emit("{ v = %s, %s); CHECK%s }", callee, array, builtin and "" or " RELOAD")
  w:note { changes_tables = true }
  w.calls = true
  return builtin and builtin.gives_floats and facts.of(facts.ANY) or w.program:unknown()
end

---Whether the call is cgi.with(p, i, x), and the sole argument of `move`.
---@param w Writer
---@param instruction Instruction
---@return boolean
local function feeds_move(w, instruction)
  local state, next = w.program.state, w.routine.prototype.code[w.at + 1]
  local is_call = next.op == "CALL" or next.op == "TAILCALL"
  if not is_call or next.b ~= 0 or next.a ~= instruction.a - 1 then return false end
  local outer = builtin_of(w:peek(next.a))
  return outer ~= nil and outer.name == "cgi.move" and not (state.canonical or state.loopy)
end

---@type table<string, Handler>
local handlers = {}

---@param w Writer
---@param i Instruction
---@param wanted integer
local function call_instruction(w, i, wanted)
  local fn, arguments, is_open = w:peek(i.a), storage.operands(w, i.a + 1, i.b - 1)
  local name = (builtin_of(fn) or {}).name
  local results = not is_open and INLINE[name] and INLINE[name](w, arguments) or nil
  if name == "error" then return w:stop("give_up") end
  if name == "cgi.move" or name == "cgi.split" then
    results = {}
    give(w, name:sub(5), arguments, is_open)
  elseif name == "cgi.label" then
    results = {}
    if w.program.state.canonical or not w.routine.is_entry then w:emit("NEED(run->sink)") end
  elseif name == "cgi.with" and #arguments == 3 and not is_open and feeds_move(w, i) then
    results, w.deferred = {}, { fn, Writer.doubt(arguments[1]), arguments[2], arguments[3] }
  end
  if results then return set_known_results(w, i.a, wanted, results) end
  set_results(w, i.a, wanted, call(w, fn, arguments, is_open))
end

handlers.CALL = function(w, i) call_instruction(w, i, i.c - 1) end
-- An open RETURN follows.
handlers.TAILCALL = function(w, i) call_instruction(w, i, -1) end

---@param w Writer
---@param results Operand[]
---@param is_open boolean
local function return_values(w, results, is_open)
  if #results > 1 then
    w:emit("result = run_return(run, %s);", storage.released(w, results, is_open))
  else
    if not is_open then w:emit("run->count = %d;", #results) end
    if results[1] then w:emit("result = %s;", w:release(results[1])) end
  end
  w:stop("leave")
end

handlers.RETURN = function(w, i) return_values(w, storage.operands(w, i.a, i.b - 1)) end
handlers.RETURN0 = function(w) return_values(w, {}, false) end
handlers.RETURN1 = function(w, i) return_values(w, { w:peek(i.a) }, false) end

handlers.VARARG = function(w, i)
  local named = w.routine.prototype.parameter_count
  w:emit("x = least(count, %d); v = run_return(run, arguments + x, count - x); CHECK", named)
  set_results(w, i.a, i.c - 1, w.program:unknown())
end

-- A generic loop keeps its iterator, state, control and closing value in registers a to a + 3.
handlers.TFORPREP = function(w, i)
  local closing = w:read(i.a + 3)
  if closing.fact.types ~= facts.NIL then w:emit("NEED(%s.type == TYPE_NIL)", closing.text) end
  w:jump(i.target)
end

---A step of ipairs, with the TFORLOOP that follows.
---@param w Writer
---@param i Instruction
local function next_item(w, i)
  local from, place = w:peek(i.a + 1), Writer.integer("y")
  local list = storage.unmade_list(from)
  local item
  w:emit("y = WRAP(r%d.i, +, 1);", i.a + 2)
  if list and from.fact.item_types & facts.NIL == 0 then
    w:jump(w.at + 2, ("(uint64_t)y - 1 >= %d"):format(list.length))
    item = Writer.operand(list.name .. "[y - 1]", facts.of(from.fact.item_types))
  else
    item = storage.get(w, from, place, nil, from.fact.types == facts.TABLE and "GET_NEXT" or nil)
    w:jump(w.at + 2, item.text .. ".type == TYPE_NIL")
  end
  w:set(i.a + 2, place)
  set_known_results(w, i.a + 4, i.c, { place, item })
  w:jump(w.routine.prototype.code[w.at + 1].target)
end

handlers.TFORCALL = function(w, i)
  local iterator, control = w:peek(i.a), w:peek(i.a + 2)
  if (builtin_of(iterator) or {}).name == "next_item" and control.fact.types == INTEGER then
    return next_item(w, i)
  end
  set_results(w, i.a + 4, i.c, call(w, iterator, { w:peek(i.a + 1), control }, false))
end

handlers.TFORLOOP = function(w, i)
  w:jump(w.at + 1, ("r%d.type == TYPE_NIL"):format(i.a + 4))
  w:set(i.a + 2, w:peek(i.a + 4))
  w:jump(i.target)
end

return handlers
