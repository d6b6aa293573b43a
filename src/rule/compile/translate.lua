-- Turns a game's rule and its `canonical` into C, with all the functions that they use.
local Program = require "rule.compile.program"
local Writer = require "rule.compile.writer"
local builtins = require "rule.compile.builtins"
local facts = require "rule.compile.facts"
local induction = require "rule.compile.induction"
local origin = require "rule.origin"
local variables = require "rule.compile.variables"

---An instruction that is not here does nothing by itself.
---@type table<string, Handler>
local HANDLERS = {
  JMP = function(w, i) w:jump(i.target) end,
  TBC = function(w) w.program:refuse("has a variable with <close>") end,
}
for _, handlers in ipairs {
  require "rule.compile.arithmetic",
  require "rule.compile.calls",
  require("rule.compile.storage").handlers,
} do
  for op, handler in pairs(handlers) do HANDLERS[op] = handler end
end

local MOST_INLINED_INSTRUCTIONS = 24

---@param routine Routine
---@return string
local function signature(routine)
  local form = "%s Value %s(Run *run, Closure *self, const Value *arguments, int64_t count)"
  return form:format(routine.is_inline and "INLINE" or "static", routine.name)
end

---@param w Writer
---@param guesses table<integer, Guess>
local function take_parameters(w, guesses)
  local prototype = w.routine.prototype
  w.at, w.lines, w.trace, w.registers = 0, {}, {}, {}
  for register = 0, prototype.register_count + 2 do w.registers[register] = facts.of(facts.NIL) end
  for i = 0, prototype.parameter_count - 1 do
    local guess = guesses[i]
    if not guess then
      local text = ("(count > %d ? arguments[%d] : NIL)"):format(i, i)
      w:set(i, Writer.operand(text, w.program:unknown()))
    else
      local types = facts.ANY & ~(facts.FLOAT | facts.RARE_FLOAT | facts.NIL | facts.FUNCTION)
      w:set(i, Writer.operand(("arguments[%d]"):format(i), { types = types, parameter = guess }))
      if guess.is_integer then w:need(w:peek(i), facts.INTEGER) end
    end
  end
end

---@param w Writer
---@param guesses table<integer, Guess>
local function run_pass(w, guesses)
  take_parameters(w, guesses)
  for index, instruction in ipairs(w.routine.prototype.code) do
    w:advance(index)
    if w.registers and HANDLERS[instruction.op] then
      w.program.place = w.routine.source .. ":" .. instruction.line
      HANDLERS[instruction.op](w, instruction)
    end
  end
end

---@param w Writer
---@param guesses table<integer, Guess>
local function run_passes(w, guesses)
  w.needs_restart = true
  repeat
    if w.needs_restart then w.arrivals, w.shape = {}, nil end
    w.needs_pass, w.needs_restart = false, false
    run_pass(w, guesses)
  until not w.needs_pass and not w.needs_restart
end

---@param w Writer
---@return string
local function function_text(w)
  local routine, declared, others = w.routine, {}, ""
  local weight = 16 + 3 * routine.prototype.register_count
  for register = 0, routine.prototype.register_count - 1 do
    declared[#declared + 1] = ("r%d = NIL"):format(register)
  end
  for _, box in ipairs(w.boxes) do declared[#declared + 1] = "*" .. box.name end
  for index in ipairs(routine.prototype.code) do
    local list, loop = w.lists[index], w.followed[index]
    if loop and loop.first == index then
      others = others .. ("Cursor %s;\n"):format(table.concat(loop.cursors, ", "))
    end
    if list and not list.is_paid and list.constants then
      others = others .. ("static const Value %s[] = {%s};\n"):format(list.name, list.constants)
    elseif list and not list.is_paid then
      declared[#declared + 1] = ("%s[%d]"):format(list.name, list.length)
      weight = weight + list.length
    end
  end
  return ("%s {\n%sValue %s;\nBEGIN(%d, %d)\n%s\nEND(%d, %d) }"):format(
    signature(routine),
    others,
    table.concat(declared, ", "),
    w.shape or 0,
    w.calls and not routine.is_entry and weight + #w.lines or 0,
    table.concat(w.lines, "\n"),
    (w.calls or w.loops) and 1 or 0,
    routine == w.program.routines[1] and 1 or 0
  )
end

---@param program Program
---@param routine Routine
---@return string
local function write_routine(program, routine)
  local boxes, guesses = variables.boxes(routine.prototype), {}
  local w = { program = program, routine = routine, boxes = boxes, lists = {}, children = {} }
  w.float_loops, w.capacities, w.followed = {}, {}, {}
  setmetatable(w, Writer)
  for i = 0, routine.is_entry and routine.prototype.parameter_count - 1 or -1 do guesses[i] = {} end
  run_passes(w, guesses)
  local has_guessed = false
  for _, guess in pairs(guesses) do
    guess.is_integer = guess.is_number and not guess.is_other
    has_guessed = has_guessed or guess.is_integer
  end
  if has_guessed then run_passes(w, guesses) end
  w.followed = induction.loops(w.trace, routine.prototype.code)
  if next(w.followed) then run_pass(w, guesses) end
  local is_leaf = not (routine.is_entry or w.calls or w.loops)
  routine.is_inline = is_leaf and #routine.prototype.code <= MOST_INLINED_INSTRUCTIONS
  return function_text(w)
end

---The entries come first among the exports: the rule, then `canonical`.
---@param program Program
---@return string
local function write_program(program)
  local state, heads, bodies, exports = program.state, {}, {}, {}
  local altered = builtins.altered_field()
  if altered then program:refuse("may meet %s, which was put in a metatable of cgi's", altered) end
  for i, fn in ipairs { state.moves, state.canonical } do
    if not origin.is_users(fn) then program:refuse("or `canonical` is a library function") end
    program.exports[i] = program:add_function(fn)
    program.exports[i].is_entry = true
  end
  for i, routine in ipairs(program.routines) do
    bodies[i] = write_routine(program, routine)
    heads[i] = signature(routine) .. ";"
  end
  for i, routine in ipairs(program.exports) do exports[i] = routine.name end
  return ("#define UNORDERED %d\n%s\n%s\nCode *const cgi_rule_code[] = {%s};\n"):format(
    state.unordered and 1 or 0,
    table.concat(heads, "\n"),
    table.concat(bodies, "\n"),
    table.concat(exports, ", ")
  )
end

---It assumes that floats stay in the expressions that make them, until it sees otherwise. Captured
---booleans are data, unless their values may rule out code that cannot be compiled.
---@param state GameState
---@return Program? program
---@return string text_or_refusal
return function(state)
  local has_floats, fixes_booleans = false, false
  while true do
    local program = Program.new(state, has_floats, fixes_booleans)
    local is_written, result = pcall(write_program, program)
    if is_written and (has_floats or not program.meets_floats) then return program, result end
    if is_written then
      has_floats = true
    elseif type(result) ~= "table" then
      error(result, 0)
    elseif program.meets_booleans and not fixes_booleans then
      fixes_booleans = true
    else
      return nil, result.refusal
    end
  end
end
