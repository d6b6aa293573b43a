-- Finds the options of an innermost loop whose coordinates change by the same amounts on each turn,
-- as in `for k = 1, a do move(a - k, b) end`. Such an option moves along a line through the box, so
-- a cursor can follow it: see Cursor in marking.h. The work is done on the trace of a Writer.
local induction = {}

---One thing that the generated code does, at the instruction `at`.
---@class Event
---@field at integer
---@field assigns? string a variable, by its Operand.integer
---@field value? Operand
---@field jumps_to? integer
---@field is_certain? boolean the code after the jump is reached only by jumps
---@field is_label? boolean
---@field changes_tables? boolean
---@field parts? Operand[][] the coordinates of each part of an option

---How an operand comes from others. The sums and the product are of integers, and wrap.
---@class Derivation
---@field op "+"|"-"|"*"|"pure"|"read" the last depends on what is in tables too
---@field [integer] Operand

---A value within one turn: `variable` as it was at the start, or `op` of other symbols, or neither.
---@class Symbol
---@field variable? string
---@field op? string
---@field [integer] Symbol

---@class Loop
---@field first integer
---@field last integer
---@field slopes table<integer, string[][]> by the instruction of an option: as Event.parts, in C
---@field cursors string[] their names, in the order of the code

---One turn of a loop, run on symbols.
---@class Turn
---@field starts table<string, Symbol>
---@field assigned table<string, true>
---@field ends table<string, Symbol>[] the variables at each jump back
---@field options table<integer, Symbol[][]>
---@field changes_tables? boolean

---@type Symbol
local UNKNOWN = {}

---@param turn Turn
---@param variable string
---@return Symbol
local function start_of(turn, variable)
  turn.starts[variable] = turn.starts[variable] or { variable = variable }
  return turn.starts[variable]
end

---@param turn Turn
---@param state table<string, Symbol>
---@param operand Operand
---@return Symbol
local function symbol_of(turn, state, operand)
  if operand.is_variable then return state[operand.integer] or start_of(turn, operand.integer) end
  if not operand.derivation then return UNKNOWN end
  local symbol = { op = operand.derivation.op }
  for i, argument in ipairs(operand.derivation) do symbol[i] = symbol_of(turn, state, argument) end
  return symbol
end

---@param a table<string, Symbol>?
---@param b table<string, Symbol>?
---@return table<string, Symbol>? # a new state, with what holds on both ways
local function join(a, b)
  a, b = a or b, b or a
  if not a or not b then return nil end
  local both = {}
  for _, state in ipairs { a, b } do
    for name in pairs(state) do both[name] = a[name] == b[name] and a[name] or UNKNOWN end
  end
  return both
end

---@param turn Turn
---@param state table<string, Symbol>
---@param event Event
local function perform(turn, state, event)
  turn.changes_tables = turn.changes_tables or event.changes_tables
  if event.assigns then
    state[event.assigns], turn.assigned[event.assigns] = symbol_of(turn, state, event.value), true
  end
  for i, part in ipairs(event.parts or {}) do
    local symbols = {}
    for j, coordinate in ipairs(part) do symbols[j] = symbol_of(turn, state, coordinate) end
    turn.options[event.at] = turn.options[event.at] or {}
    turn.options[event.at][i] = symbols
  end
end

---@param trace Event[]
---@param loop Loop
---@param closing Instruction its last
---@return Turn
local function run_turn(trace, loop, closing)
  local turn, arrivals = { starts = {}, assigned = {}, ends = {}, options = {} }, {}
  ---@type table<string, Symbol>?
  local state = {}
  if closing.op == "FORLOOP" then -- its visible variable starts as a copy of its counter
    state[("r%d.i"):format(closing.a + 3)] = start_of(turn, ("r%d.i"):format(closing.a))
  end
  for _, event in ipairs(trace) do
    if loop.first <= event.at and event.at <= loop.last then
      local target = event.jumps_to
      if event.is_label then state = join(state, arrivals[event.at]) end
      if state then perform(turn, state, event) end
      if target == loop.first then turn.ends[#turn.ends + 1] = join(state) end
      if target and target > event.at then arrivals[target] = join(arrivals[target], state) end
      if event.is_certain then state = nil end
    end
  end
  return turn
end

---@param a string?
---@param op string
---@param b string?
---@return string?
local function combine(a, op, b)
  if not a or not b then return nil end
  if b == "0" and op ~= "*" then return a end
  return ("WRAP(%s, %s, %s)"):format(a, op, b)
end

local IS_ARITHMETIC = { ["+"] = true, ["-"] = true, ["*"] = true }

---@param turn Turn
---@param symbol Symbol
---@return string? # an expression that has its value anywhere in the loop
local function text_of(turn, symbol)
  if symbol.variable then return not turn.assigned[symbol.variable] and symbol.variable or nil end
  if not IS_ARITHMETIC[symbol.op] then return nil end
  return combine(text_of(turn, symbol[1]), symbol.op, text_of(turn, symbol[2]))
end

---@param turn Turn
---@param symbol Symbol
---@param variable string
---@return string? # the symbol less the variable's start, if that is the same on each turn
local function excess(turn, symbol, variable)
  if symbol.variable == variable then return "0" end
  if symbol.op ~= "+" and symbol.op ~= "-" then return nil end
  local a, b = symbol[1], symbol[2]
  return combine(excess(turn, a, variable), symbol.op, text_of(turn, b))
    or symbol.op == "+" and combine(text_of(turn, a), "+", excess(turn, b, variable))
    or nil
end

---@param turn Turn
---@param variable string
---@return string?
local function increment_of(turn, variable)
  local common
  for _, state in ipairs(turn.ends) do
    local increment = not state[variable] and "0" or excess(turn, state[variable], variable)
    if not increment or increment ~= (common or increment) then return nil end
    common = increment
  end
  return common
end

---@param turn Turn
---@param symbol Symbol
---@return string? # by how much it grows on each turn; "0" also for what is no integer, and stays
local function slope_of(turn, symbol)
  if symbol.variable then return increment_of(turn, symbol.variable) end
  if not symbol.op or symbol.op == "read" and turn.changes_tables then return nil end
  local slopes, is_constant = {}, true
  for i, argument in ipairs(symbol) do
    slopes[i] = slope_of(turn, argument)
    if not slopes[i] then return nil end
    is_constant = is_constant and slopes[i] == "0"
  end
  if is_constant then return "0" end
  if symbol.op == "+" or symbol.op == "-" then return combine(slopes[1], symbol.op, slopes[2]) end
  if symbol.op ~= "*" then return nil end
  return combine(text_of(turn, symbol[1]), "*", slopes[2])
    or combine(slopes[1], "*", text_of(turn, symbol[2]))
end

---@param turn Turn
---@param parts Symbol[][]
---@return string[][]?
local function slopes_of(turn, parts)
  local all = {}
  for i, symbols in ipairs(parts) do
    all[i] = {}
    for j, symbol in ipairs(symbols) do
      all[i][j] = slope_of(turn, symbol)
      if not all[i][j] then return nil end
    end
  end
  return all
end

---Whether it has no loop inside, and is entered only at its start.
---@param trace Event[]
---@param loop Loop
---@return boolean
local function is_simple(trace, loop)
  for _, event in ipairs(trace) do
    local target = event.jumps_to or 0
    local is_forward_inside = loop.first <= event.at and event.at < target
    if loop.first < target and target <= loop.last and not is_forward_inside then return false end
  end
  return true
end

---A `while` that starts where a `for` does is the inner of the two.
---@param trace Event[]
---@param code Instruction[]
---@return table<integer, Loop> # by their starts
local function all_loops(trace, code)
  local loops = {}
  for _, event in ipairs(trace) do
    local first = event.jumps_to
    if first and first <= event.at and (not loops[first] or code[event.at].op == "JMP") then
      loops[first] = { first = first, last = event.at, slopes = {}, cursors = {} }
    end
  end
  return loops
end

---@param at integer the instruction of an option
---@param part integer
---@return string
function induction.cursor(at, part) return ("cursor%d_%d"):format(at, part) end

---@param loop Loop
---@param turn Turn
local function add_cursors(loop, turn)
  for at = loop.first, loop.last do
    loop.slopes[at] = turn.options[at] and slopes_of(turn, turn.options[at])
    for part in ipairs(loop.slopes[at] or {}) do
      table.insert(loop.cursors, induction.cursor(at, part))
    end
  end
end

---@param trace Event[]
---@param code Instruction[]
---@return table<integer, Loop> # those that have cursors, by each of their instructions
function induction.loops(trace, code)
  local found = {}
  for _, loop in pairs(all_loops(trace, code)) do
    if is_simple(trace, loop) then add_cursors(loop, run_turn(trace, loop, code[loop.last])) end
    for at = loop.first, loop.cursors[1] and loop.last or 0 do found[at] = loop end
  end
  return found
end

return induction
