-- Translates the instructions that compute with numbers, compare and count.
local Writer = require "rule.compile.writer"
local facts = require "rule.compile.facts"

local INTEGER, FLOAT = facts.INTEGER, facts.FLOAT

---@alias Handler fun(w: Writer, instruction: Instruction)

---@type table<string, Handler>
local handlers = {}

---@param number Operand
---@return string
local function float_of(number) return ("float_of(%s)"):format(number.text) end

---@param text string
---@return Operand
local function float(text) return Writer.operand("FLOAT(" .. text .. ")", facts.of(FLOAT)) end

---For integers, if the result is one; for floats; and whether 0 on the right is an error.
local FORMS = {
  ADD = { "WRAP(%s, +, %s)", "%s + %s", op = "+" },
  SUB = { "WRAP(%s, -, %s)", "%s - %s", op = "-" },
  MUL = { "WRAP(%s, *, %s)", "%s * %s", op = "*" },
  MOD = { "modulo(%s, %s)", "run->runtime->arithmetic(run, '%%', %s, %s)", true },
  IDIV = { "floor_divide(%s, %s)", "run->runtime->arithmetic(run, '/', %s, %s)", true },
  DIV = { false, "%s / %s" },
  POW = { false, "run->runtime->arithmetic(run, '^', %s, %s)" },
}

---@param w Writer
---@param form table
---@param a Operand
---@param b Operand
---@return Operand
local function compute(w, form, a, b)
  a, b = w:number(a), w:number(b)
  local inexact = float(form[2]:format(float_of(a), float_of(b)))
  if not form[1] or a.fact.types == FLOAT or b.fact.types == FLOAT then return inexact end
  local exact = Writer.integer(form[1]:format(a.integer, b.integer))
  if a.fact.types | b.fact.types == INTEGER then
    if form[3] then w:emit("NEED(%s)", b.integer) end
    return Writer.derived(exact, form.op or "pure", a, b)
  end
  w:emit("x = %s.type == TYPE_INTEGER && %s.type == TYPE_INTEGER;", a.text, b.text)
  if form[3] then w:emit("NEED(!x || %s)", b.integer) end
  return Writer.operand(("(x ? %s : %s)"):format(exact.text, inexact.text), facts.of(facts.NUMBER))
end

---@param w Writer
---@param operand Operand
---@param temporary string
---@return string
local function bits_of(w, operand, temporary)
  operand = w:number(operand)
  if operand.fact.types == INTEGER then return operand.integer end
  w:emit("NEED(value_to_integer(%s, &%s))", operand.text, temporary)
  return temporary
end

local BITWISE = {
  BAND = "(%s & %s)",
  BOR = "(%s | %s)",
  BXOR = "(%s ^ %s)",
  SHL = "shift_left(%s, %s)",
  SHR = "shift_right(%s, %s)",
}

---@param w Writer
---@param op string
---@param into integer
---@param a Operand
---@param b Operand
local function binary(w, op, into, a, b)
  if FORMS[op] then return w:set(into, compute(w, FORMS[op], a, b)) end
  local result = Writer.integer(BITWISE[op]:format(bits_of(w, a, "x"), bits_of(w, b, "y")))
  w:set(into, Writer.derived(result, "pure", a, b))
end

for _, forms in ipairs { FORMS, BITWISE } do
  for op in pairs(forms) do
    handlers[op] = function(w, i) binary(w, op, i.a, w:peek(i.b), w:peek(i.c)) end
    handlers[op .. "K"] = function(w, i) binary(w, op, i.a, w:peek(i.b), w:constant_at(i.c)) end
  end
end

handlers.ADDI = function(w, i) binary(w, "ADD", i.a, w:peek(i.b), w:constant(i.c)) end
handlers.SHRI = function(w, i) binary(w, "SHR", i.a, w:peek(i.b), w:constant(i.c)) end
handlers.SHLI = function(w, i) binary(w, "SHL", i.a, w:constant(i.c), w:peek(i.b)) end
handlers.BNOT = function(w, i) binary(w, "BXOR", i.a, w:peek(i.b), w:constant(-1)) end

local NEGATION = { "WRAP(%s, -, %s)", "((void)%s, -%s)", op = "-" }
handlers.UNM = function(w, i) w:set(i.a, compute(w, NEGATION, w:constant(0), w:peek(i.b))) end

---The next instruction is a jump, which is skipped unless the condition is `k`.
---@param w Writer
---@param instruction Instruction
---@param condition string|boolean
local function branch(w, instruction, condition)
  if type(condition) == "boolean" then return w:jump(w.at + 2, condition ~= instruction.k) end
  w:jump(w.at + 2, instruction.k and "!(" .. condition .. ")" or condition)
end

---@param w Writer
---@param operand Operand
---@param types integer
---@param test string whether it has one of them
---@return string|boolean
local function has_type(w, operand, types, test)
  if operand.fact.types & ~types == 0 then return true end
  return operand.fact.types & types ~= 0 and test:format(w:pay(operand).text)
end

---@param w Writer
---@param operand Operand
---@return string|boolean
local function truth_of(w, operand)
  return has_type(w, operand, ~facts.FALSY, "value_is_true(%s)")
end

handlers.TEST = function(w, i) branch(w, i, truth_of(w, w:peek(i.a))) end

handlers.TESTSET = function(w, i)
  branch(w, i, truth_of(w, w:peek(i.b)))
  if w.registers then w:set(i.a, w:peek(i.b)) end
end

handlers.NOT = function(w, i)
  local truth = truth_of(w, w:peek(i.b))
  if type(truth) == "boolean" then return w:set(i.a, w:constant(not truth)) end
  w:set(i.a, Writer.operand(("BOOLEAN(!%s)"):format(truth), facts.of(facts.BOOLEAN)))
end

local SOLE_VALUES = {
  [facts.NIL] = "%s.type == TYPE_NIL",
  [facts.FALSE] = "%s.type == TYPE_FALSE",
  [facts.TRUE] = "%s.type == TYPE_TRUE",
}

---@param w Writer
---@param a Operand
---@param b Operand
---@return string|boolean
local function equality(w, a, b)
  local types = b.fact.types
  if types & facts.NUMBER == 0 then Writer.doubt(a) end
  if SOLE_VALUES[types] then return has_type(w, a, types, SOLE_VALUES[types]) end
  if a.fact.types | types == INTEGER then return a.integer .. " == " .. b.integer end
  w:emit("x = equal(run, %s, %s); CHECK", w:pay(a).text, w:pay(b).text)
  return "x"
end

handlers.EQ = function(w, i) branch(w, i, equality(w, w:peek(i.a), w:peek(i.b))) end
handlers.EQK = function(w, i) branch(w, i, equality(w, w:peek(i.a), w:constant_at(i.b))) end
handlers.EQI = function(w, i) branch(w, i, equality(w, w:peek(i.a), w:constant(i.b))) end

---@param w Writer
---@param a Operand
---@param b Operand
---@param or_equal integer 0 or 1
---@return string
local function order(w, a, b, or_equal)
  if a.fact.types & b.fact.types & facts.STRING ~= 0 then
    w:emit("x = less(run, %s, %s, %d); CHECK", w:pay(a).text, w:pay(b).text, or_equal)
    return "x"
  end
  a, b = w:number(a), w:number(b)
  if a.fact.types | b.fact.types == INTEGER then
    return a.integer .. (or_equal == 1 and " <= " or " < ") .. b.integer
  end
  return ("less_number(run, %s, %s, %d)"):format(a.text, b.text, or_equal)
end

for op, or_equal in pairs { T = 0, E = 1 } do
  handlers["L" .. op] = function(w, i)
    branch(w, i, order(w, w:peek(i.a), w:peek(i.b), or_equal))
  end
  handlers["L" .. op .. "I"] = function(w, i)
    branch(w, i, order(w, w:peek(i.a), w:constant(i.b), or_equal))
  end
  handlers["G" .. op .. "I"] = function(w, i)
    branch(w, i, order(w, w:constant(i.b), w:peek(i.a), or_equal))
  end
end

-- A numeric loop keeps its counter, its limit and its step in registers a to a + 2.
handlers.FORPREP = function(w, i)
  local a, parts = i.a, {}
  for place = 0, 2 do parts[place] = w:number(w:peek(a + place)) end
  w.float_loops[w.at + 1] = parts[0].fact.types == FLOAT or parts[2].fact.types == FLOAT
  if w.float_loops[w.at + 1] then
    for place = 0, 2 do w:set(a + place, float(float_of(parts[place]))) end
    w:emit("NEED(r%d.f != 0)", a + 2)
    local is_empty = "r%d.f > 0 ? r%d.f < r%d.f : r%d.f < r%d.f"
    w:jump(i.target, is_empty:format(a + 2, a + 1, a, a, a + 1))
  else
    local first, step = w:need(parts[0], INTEGER).integer, w:need(parts[2], INTEGER).integer
    w:emit("NEED(%s)", step)
    w:jump(i.target, ("!loop_limit(%s, %s, %s, &x)"):format(first, parts[1].text, step))
    w:set(a + 1, Writer.integer("x"))
  end
  w:set(a + 3, w:peek(a))
end

handlers.FORLOOP = function(w, i)
  local a = i.a
  if w.float_loops[i.target] then
    w:set(a, float(("r%d.f + r%d.f"):format(a, a + 2)))
    local test = "!(r%d.f > 0 ? r%d.f <= r%d.f : r%d.f <= r%d.f)"
    w:jump(w.at + 1, test:format(a + 2, a, a + 1, a + 1, a))
  else
    w:jump(w.at + 1, ("!loop_goes_on(r%d.i, r%d.i, r%d.i)"):format(a, a + 1, a + 2))
    local stepped = Writer.integer(("(r%d.i + r%d.i)"):format(a, a + 2))
    w:set(a, Writer.derived(stepped, "+", w:peek(a), w:peek(a + 2)))
  end
  w:set(a + 3, w:peek(a))
  w:jump(i.target)
end

return handlers
