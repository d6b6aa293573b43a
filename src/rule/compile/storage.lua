-- Translates the instructions that load and store: constants, upvalues, tables and closures.
local Writer = require "rule.compile.writer"
local builtins = require "rule.compile.builtins"
local facts = require "rule.compile.facts"

local storage = {}

---@type table<string, Handler>
local handlers = {}
storage.handlers = handlers

handlers.MOVE = function(w, i) w:set(i.a, w:peek(i.b)) end
handlers.LOADI = function(w, i) w:set(i.a, w:constant(i.b)) end
handlers.LOADF = function(w, i) w:set(i.a, w:constant(i.b + 0.0)) end
handlers.LOADK = function(w, i) w:set(i.a, w:constant_at(i.b)) end
handlers.LOADKX = handlers.LOADK
handlers.LOADTRUE = function(w, i) w:set(i.a, w:constant(true)) end
handlers.LOADFALSE = function(w, i) w:set(i.a, w:constant(false)) end

handlers.LFALSESKIP = function(w, i)
  w:set(i.a, w:constant(false))
  w:jump(w.at + 2)
end

handlers.LOADNIL = function(w, i)
  for register = i.a, i.a + i.b do w:set(register, w:constant(nil)) end
end

---@param w Writer
---@param number integer
---@return Operand
local function upvalue(w, number)
  local link = w.routine.upvalues[number]
  if link.holder then
    local name, value = debug.getupvalue(link.holder, link.index + 1)
    return Writer.variable(w.program:capture(link.holder, link.index, value, name))
  end
  local text = ("self->upvalues[%d]"):format(link.index)
  if link.fact then return Writer.variable(text, link.fact) end
  return Writer.operand("(*" .. text .. ".box)", w.program:unknown())
end

handlers.GETUPVAL = function(w, i) w:set(i.a, upvalue(w, i.b)) end

handlers.SETUPVAL = function(w, i)
  if w.routine.upvalues[i.b].holder then
    local name = w.routine.prototype.upvalues[i.b].name
    w.program:refuse("assigns %s, a variable from outside the rule", name)
  end
  w:emit("%s = %s;", upvalue(w, i.b).text, w:release(w:peek(i.a)))
end

---@param operand Operand
---@return Identity? # if it is a list that is still an array in C
function storage.unmade_list(operand)
  return operand.fact.item_types and operand.fact.identity or nil
end

---@param operand Operand such a list
---@return Operand[]
function storage.items_of(operand)
  local list, fact, items = operand.fact.identity or {}, facts.of(operand.fact.item_types), {}
  for i = 0, list.length - 1 do
    items[i + 1] = Writer.variable(("%s[%d]"):format(list.name, i), fact)
  end
  return items
end

---@param operand Operand
---@return Identity? # if it is a table of the script
local function captured_table(operand)
  local identity = operand.fact.identity
  return identity and type(identity.value) == "table" and identity or nil
end

---@param w Writer
---@param from Operand
---@param key Operand
---@param constant? any the key, if it is known
---@param macro? string in place of GET
---@return Operand
function storage.get(w, from, key, constant, macro)
  local list, captured = storage.unmade_list(Writer.doubt(from)), captured_table(from)
  if captured and constant then
    return Writer.variable(w.program:capture_field(captured, constant))
  end
  if list and key.fact.types == facts.INTEGER then
    local form = "((uint64_t)%s - 1 < %d ? %s[%s - 1] : NIL)"
    local text = form:format(key.integer, list.length, list.name, key.integer)
    local item = Writer.operand(text, facts.of(from.fact.item_types | facts.NIL))
    return Writer.derived(item, "pure", key, table.unpack(storage.items_of(from)))
  end
  macro = macro or key.fact.types == facts.STRING and "GET_FIELD" or "GET"
  w:emit("%s(v, %s, %s)", macro, w:pay(from).text, w:pay(key).text)
  return Writer.derived(Writer.operand("v", w.program:unknown()), "read", from, key)
end

---@param w Writer
---@param from Operand
---@param index integer of a constant
---@return Operand
local function get_field(w, from, index)
  local name, captured = w.routine.prototype.constants[index], captured_table(from)
  if captured then return Writer.variable(w.program:capture_field(captured, name)) end
  return storage.get(w, from, w:constant_at(index), name)
end

handlers.GETTABUP = function(w, i) w:set(i.a, get_field(w, upvalue(w, i.b), i.c)) end
handlers.GETFIELD = function(w, i) w:set(i.a, get_field(w, w:peek(i.b), i.c)) end
handlers.GETTABLE = function(w, i) w:set(i.a, storage.get(w, w:peek(i.b), w:peek(i.c))) end
handlers.GETI = function(w, i) w:set(i.a, storage.get(w, w:peek(i.b), w:constant(i.c), i.c)) end

---@param w Writer
---@param holder table
---@param name string
---@param type_name string
---@param receiver Operand
local function try_method(w, holder, name, type_name, receiver)
  local method = Writer.operand(w.program:capture(holder, name, rawget(holder, name), name))
  if method.fact.types == facts.NIL then return end
  w:emit("if (%s.type == %s) v = %s; else", receiver.text, type_name, w:pay(method).text)
end

---@type table<Builtin, Identity>
local STRING_METHODS = {}

---@param w Writer
---@param receiver Operand
---@param index integer of the constant that names it
---@return Operand
local function any_method(w, receiver, index)
  local name, types = w.routine.prototype.constants[index], w:pay(receiver).fact.types
  local of_strings, builtin = rawget(debug.getmetatable("") or {}, "__index"), nil
  if types & facts.STRING ~= 0 and type(of_strings) == "table" then
    try_method(w, of_strings, name, "TYPE_STRING", receiver)
    builtin = builtins.by_function[rawget(of_strings, name)]
  end
  if types & facts.OTHER ~= 0 then
    try_method(w, builtins.methods, name, "TYPE_OBJECT", receiver)
  end
  w:emit("GET_FIELD(v, %s, %s)", receiver.text, w:constant_at(index).text)
  if not builtin then return Writer.operand("v", w.program:unknown()) end
  STRING_METHODS[builtin] = STRING_METHODS[builtin] or { name = name, for_strings = builtin }
  local fact = { types = w.program:unknown().types, identity = STRING_METHODS[builtin] }
  return Writer.operand("v", fact)
end

handlers.SELF = function(w, i)
  local receiver = Writer.doubt(w:peek(i.b))
  if not i.k then w.program:refuse("has too many constants") end
  local method = captured_table(receiver) and get_field(w, receiver, i.c)
    or any_method(w, receiver, i.c)
  w:set(i.a + 1, receiver)
  w:set(i.a, method)
end

---@param w Writer
---@param operand Operand that is about to be changed
function storage.require_own(w, operand)
  local captured = captured_table(operand)
  if captured then w.program:refuse("changes %s, a table from outside the rule", captured.name) end
end

---@param w Writer
---@param instruction Instruction
---@param into Operand
---@param key Operand
local function set(w, instruction, into, key)
  storage.require_own(w, Writer.doubt(into))
  local value = instruction.k and w:constant_at(instruction.c) or w:peek(instruction.c)
  local macro = key.fact.types == facts.STRING and "SET_FIELD" or "SET"
  w:emit("%s(%s, %s, %s)", macro, w:pay(into).text, w:pay(key).text, w:release(value))
  w:note { changes_tables = true }
end

handlers.SETTABLE = function(w, i) set(w, i, w:peek(i.a), w:peek(i.b)) end
handlers.SETI = function(w, i) set(w, i, w:peek(i.a), w:constant(i.b)) end
handlers.SETFIELD = function(w, i) set(w, i, w:peek(i.a), w:constant_at(i.b)) end

handlers.SETTABUP = function(w, i)
  local prototype = w.routine.prototype
  if prototype.upvalues[i.a].name == "_ENV" then
    local name = prototype.constants[i.b]
    w.program:refuse("assigns the global %s; write local %s", name, name)
  end
  set(w, i, upvalue(w, i.a), w:constant_at(i.b))
end

handlers.NEWTABLE = function(w, i)
  local list = w.lists[w.at] or { name = "list" .. w.at, length = 0, is_paid = i.b > 0 or i.c == 0 }
  w.capacities[i.a] = i.b == 0 and i.c or nil
  w.lists[w.at] = list
  if list.is_paid then
    local maker = i.b == 0 and "run_new_table" or "run->runtime->new_table"
    local text = ("%s(run, %d, %d)"):format(maker, i.c, i.b)
    return w:set(i.a, Writer.operand(text, facts.of(facts.TABLE)))
  end
  w.registers[i.a] = { types = facts.TABLE, identity = list, debts = { [list] = true } }
end

---@param w Writer
---@param first integer
---@param count integer or -1 for all up to the top
---@return Operand[] operands
---@return boolean is_open see Writer.is_open
function storage.operands(w, first, count)
  local operands = {}
  for register = first, (count < 0 and w.top or first + count) - 1 do
    operands[#operands + 1] = w:peek(register)
  end
  return operands, count < 0 and w.is_open
end

---@param w Writer
---@param texts string[]
---@param is_open boolean
---@return string # a pointer and a count
function storage.array(w, texts, is_open)
  if #texts == 0 then return "run->results, 0" end
  if not is_open then return ("VALUES(%s), %d"):format(table.concat(texts, ", "), #texts) end
  w:emit("SPREAD(%d, %s)", #texts, table.concat(texts, ", "))
  return "spread, spread_count"
end

---@param w Writer
---@param operands Operand[]
---@param is_open boolean
---@return string # a pointer and a count
function storage.released(w, operands, is_open)
  local texts = {}
  for place, operand in ipairs(operands) do texts[place] = w:release(operand) end
  return storage.array(w, texts, is_open)
end

---@param w Writer
---@param list Identity
---@param count integer of the items, which the instructions before have loaded
---@return string? # an initialiser, if they are integers that are written out
local function constant_items(w, list, count)
  local prototype, texts = w.routine.prototype, {}
  if w.lists[w.at - count - 2] ~= list then return nil end
  for place = 1, count do
    local load = prototype.code[w.at - count - 1 + place]
    local n = load.op == "LOADI" and load.b or load.op == "LOADK" and prototype.constants[load.b]
    if type(n) ~= "number" or math.type(n) ~= "integer" then return nil end
    texts[place] = ("{TYPE_INTEGER, {%s}}"):format(w:constant(n).integer)
  end
  return table.concat(texts, ", ")
end

handlers.SETLIST = function(w, i)
  local items, is_open = storage.operands(w, i.a + 1, i.b == 0 and -1 or i.b)
  local fact = w.registers[i.a]
  local list = fact.identity
  if not list or is_open or i.c > 0 then
    local array = storage.released(w, items, is_open)
    if not is_open and i.c == 0 and w.capacities[i.a] == #items then
      return w:emit("fill_list(run, %s, %s);", w:read(i.a).text, array)
    end
    return w:emit("run->runtime->set_items(run, %s, %d, %s);", w:read(i.a).text, i.c, array)
  end
  local item_types = 0
  list.constants = constant_items(w, list, #items)
  for place, item in ipairs(items) do
    if not list.constants then w:assign(("%s[%d]"):format(list.name, place - 1), w:pay(item)) end
    item_types = item_types | item.fact.types
  end
  list.length = #items
  w.registers[i.a] =
    { types = facts.TABLE, identity = list, debts = fact.debts, item_types = item_types }
end

handlers.LEN = function(w, i)
  local of = Writer.doubt(w:peek(i.b))
  local list = storage.unmade_list(of)
  if list and of.fact.item_types & facts.NIL == 0 then
    return w:set(i.a, w:constant(list.length))
  end
  w:emit("v = length(run, %s); CHECK", w:pay(of).text)
  w:set(i.a, Writer.derived(Writer.integer("v.i"), "read", of))
end

handlers.CONCAT = function(w, i)
  local texts = {}
  for place = 1, i.b do texts[place] = Writer.doubt(w:read(i.a + place - 1)).text end
  w:emit("v = run->runtime->concat(run, %s); CHECK", storage.array(w, texts, false))
  w:set(i.a, Writer.operand("v", facts.of(facts.STRING)))
end

---@param w Writer
---@param description Upvalue
---@param made Operand the closure, which may capture itself
---@param into integer its register
---@return string? assignment to the closure's upvalue; nil if it needs none
---@return Link
local function link_upvalue(w, description, made, into)
  local index = description.index
  if not description.in_stack then
    local link = w.routine.upvalues[index]
    if link.holder then return nil, link end
    return (" = self->upvalues[%d]"):format(link.index), { fact = link.fact }
  end
  local box = w:box_of(index)
  if box and box.made_by == w.at then w:emit("%s = new_box(run, NIL);", box.name) end
  if box then return ".box = " .. box.name, {} end
  local operand = index == into and made or Writer.doubt(w:peek(index))
  for debt in pairs(operand.fact.debts or {}) do
    if debt.length then w:pay(operand) end
  end
  return " = " .. operand.text, { fact = operand.fact }
end

handlers.CLOSURE = function(w, i)
  local prototype = w.routine.prototype.children[i.b]
  w.children[i.b] = w.children[i.b] or w.program:add_routine(prototype, w.routine.source)
  local routine, count = w.children[i.b], 0
  routine.identity = routine.identity or { name = routine.name, routine = routine }
  local made = Writer.operand("v", { types = facts.FUNCTION, identity = routine.identity })
  w:emit("v = FUNCTION(run_new_closure(run, %s, %d));", routine.name, prototype.upvalue_count)
  for number = 0, prototype.upvalue_count - 1 do
    local assignment, link = link_upvalue(w, prototype.upvalues[number], made, i.a)
    routine.upvalues[number] = link
    if assignment then
      w:emit("v.closure->upvalues[%d]%s;", count, assignment)
      link.index, count = count, count + 1
    end
  end
  w:set(i.a, made)
end

return storage
