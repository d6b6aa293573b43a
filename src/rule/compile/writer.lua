-- Writes the statements of one routine, and keeps the facts about its registers as it goes.
-- A pass runs through the code in order. Passes are repeated until no jump back adds anything.
local facts = require "rule.compile.facts"

---@class Operand
---@field text string an expression of type Value
---@field integer string its payload, if it is an integer
---@field fact Fact
---@field register? integer
---@field is_variable? boolean its value changes only by an event in the trace, if at all
---@field derivation? Derivation

---@class Writer
---@field program Program
---@field routine Routine
---@field boxes Box[]
---@field lists table<integer, Identity> by the index of their NEWTABLE
---@field capacities table<integer, integer> by register: of the list that was last begun in it
---@field children table<integer, Routine>
---@field float_loops table<integer, boolean> by the index of their body
---@field arrivals table<integer, table<integer, Fact>> the facts where jumps land
---@field lines string[]
---@field trace Event[] of this pass
---@field followed table<integer, Loop> by instruction; empty until the last pass
---@field at integer the index of the instruction
---@field registers? table<integer, Fact> nil where the code cannot be reached
---@field top integer the register after the results of an open call
---@field is_open boolean the register before `top` has the first of Run.count results
---@field deferred? Operand[] the function and arguments of a cgi.with that `move` takes over
---@field shape? integer see BEGIN in prelude.h
---@field calls? boolean
---@field loops? boolean
---@field needs_pass boolean
---@field needs_restart boolean the facts of earlier passes no longer hold
local Writer = {}
Writer.__index = Writer

---@param format string
---@param ... any
function Writer:emit(format, ...) self.lines[#self.lines + 1] = format:format(...) end

---@param event table an Event, but for its place
function Writer:note(event) event.at, self.trace[#self.trace + 1] = self.at, event end

---@param register integer
---@return Box?
function Writer:box_of(register)
  for _, box in ipairs(self.boxes) do
    local first = box.made_by or box.first
    if box.register == register and first <= self.at and self.at <= box.last then return box end
  end
  return nil
end

---@param text string
---@param fact Fact
---@param register? integer
---@return Operand
function Writer.operand(text, fact, register)
  local integer = text .. ".i"
  if fact.types == facts.INTEGER then text = "INTEGER(" .. integer .. ")" end
  return { text = text, integer = integer, fact = fact, register = register }
end

---A variable in C, or a constant.
---@param text string
---@param fact Fact
---@param register? integer
---@return Operand
function Writer.variable(text, fact, register)
  local operand = Writer.operand(text, fact, register)
  operand.is_variable = true
  return operand
end

---@param operand Operand
---@param op string
---@param ... Operand
---@return Operand # the same
function Writer.derived(operand, op, ...)
  operand.derivation = { op = op, ... }
  return operand
end

---@param text string an expression of type int64_t
---@return Operand
function Writer.integer(text)
  return { text = "INTEGER(" .. text .. ")", integer = text, fact = facts.of(facts.INTEGER) }
end

---@param value any
---@param index? integer among the constants, for a string
---@return Operand
function Writer:constant(value, index)
  if math.type(value) == "integer" then
    local form = value == value & 0xFFFFFF and "%dLL" or "(int64_t)0x%xULL"
    local operand = Writer.integer(form:format(value))
    operand.is_variable = true
    return operand
  end
  if math.type(value) == "float" then
    local bits = string.unpack("i8", string.pack("d", value))
    return Writer.operand(("FLOAT(float_of_bits(0x%xULL))"):format(bits), facts.of(facts.FLOAT))
  end
  if type(value) == "boolean" then
    local fact = facts.of(value and facts.TRUE or facts.FALSE)
    return Writer.operand(value and "BOOLEAN(1)" or "BOOLEAN(0)", fact)
  end
  return Writer.variable(self.program:capture(self.routine.prototype, index, value, "a constant"))
end

---@param index integer
---@return Operand
function Writer:constant_at(index)
  return self:constant(self.routine.prototype.constants[index], index)
end

---Only its fact may be used, until it has been through `pay`.
---@param register integer
---@return Operand
function Writer:peek(register)
  local box = self:box_of(register)
  if box then return Writer.operand("(*" .. box.name .. ")", self.program:unknown()) end
  return Writer.variable("r" .. register, self.registers[register], register)
end

---@param operand Operand
---@return Operand # the same
function Writer:pay(operand)
  for debt in pairs(operand.fact.debts or {}) do
    if not debt.is_paid and debt.length then debt.is_paid, self.needs_restart = true, true end
    if not debt.is_paid then self.program:pay(debt --[[@as Capture]]) end
  end
  return operand
end

---@param register integer
---@return Operand
function Writer:read(register) return self:pay(self:peek(register)) end

---For a value that goes where facts do not follow it.
---@param operand Operand
---@return string
function Writer:release(operand)
  if operand.fact.types & facts.FLOAT ~= 0 then self.program.meets_floats = true end
  return self:pay(operand).text
end

---@param variable string
---@param operand Operand
function Writer:assign(variable, operand)
  self:emit("%s = %s;", variable, operand.text)
  self:note { assigns = variable .. ".i", value = operand }
end

---@param register integer
---@param operand Operand
function Writer:set(register, operand)
  local box = self:box_of(register)
  if box then return self:emit("*%s = %s;", box.name, self:release(operand)) end
  self:assign("r" .. register, operand)
  self.registers[register] = operand.fact
end

---Says that a parameter of the rule may well be no number.
---@param operand Operand
---@return Operand # the same
function Writer.doubt(operand)
  if operand.fact.parameter then operand.fact.parameter.is_other = true end
  return operand
end

local TESTS = {
  [facts.INTEGER] = "%s.type == TYPE_INTEGER",
  [facts.FLOAT] = "%s.type == TYPE_FLOAT",
  [facts.NUMBER] = "value_is_number(%s)",
  [facts.TABLE] = "%s.type == TYPE_TABLE",
  [facts.FUNCTION] = "%s.type == TYPE_FUNCTION",
}

---Gives up unless the value has one of the types, a key of TESTS.
---@param operand Operand
---@param types integer
---@return Operand
function Writer:need(operand, types)
  local fact = operand.fact
  local use = types & facts.NUMBER ~= 0 and "is_number" or "is_other"
  if fact.parameter then fact.parameter[use] = true end
  if fact.types & ~types == 0 then return operand end
  self:emit("NEED(" .. TESTS[types] .. ")", self:pay(operand).text)
  local narrowed = Writer.operand(operand.text, facts.of(types), operand.register)
  narrowed.is_variable = operand.is_variable
  if operand.register then self.registers[operand.register] = narrowed.fact end
  return narrowed
end

---@param operand Operand
---@return Operand # an integer, unless a float is to be expected
function Writer:number(operand)
  local types = operand.fact.types & facts.NUMBER
  return self:need(operand, types == 0 and facts.INTEGER or types)
end

---@param loop Loop
---@param macro string
---@return string # the macro of each cursor
local function each_cursor(loop, macro)
  return (table.concat(loop.cursors, " "):gsub("%S+", macro .. "(%0)"))
end

---Readies the boxes and cursors whose scope is entered on the way from this instruction to another.
---@param target integer
function Writer:enter_scopes(target)
  local old, new = self.followed[self.at], self.followed[target]
  if old and old ~= new then self:emit("RESTORE") end
  if new and old ~= new then self:emit("%s", each_cursor(new, "REST")) end
  for _, box in ipairs(self.boxes) do
    local is_inside = box.first <= self.at and self.at <= box.last
    if not is_inside and not box.made_by and box.first <= target and target <= box.last then
      local initial = Writer.operand("r" .. box.register, self.registers[box.register])
      self:emit("%s = new_box(run, %s);", box.name, self:release(initial))
    end
  end
end

---@param target integer
---@return boolean # whether that changed what is known there
function Writer:arrive(target)
  local known, has_changed = self.arrivals[target], false
  if not known then
    self.arrivals[target] = table.move(self.registers, 0, #self.registers, 0, {})
    return true
  end
  for register = 0, #known do
    local joined = facts.join(known[register], self.registers[register])
    known[register], has_changed = joined, has_changed or joined ~= known[register]
  end
  return has_changed
end

---@param target integer of a jump back
---@return string
function Writer:tick(target)
  local loop = self.followed[self.at]
  if not loop or loop.first ~= target then return "TICK " end
  return ("%s TURN(%s) "):format(each_cursor(loop, "ADVANCE"), each_cursor(loop, "REST"))
end

---@param target integer
---@param condition? string|boolean in C, or known already; without one it always jumps
function Writer:jump(target, condition)
  if condition == false then return end
  local is_back, is_certain = target <= self.at, type(condition) ~= "string"
  self:emit(is_certain and "{" or "if (%s) {", condition)
  self:enter_scopes(target)
  self:emit("%sgoto L%d; }", is_back and self:tick(target) or "", target)
  self:note { jumps_to = target, is_certain = is_certain }
  if self:arrive(target) and is_back then self.needs_pass = true end
  self.loops = self.loops or is_back
  if is_certain then self.registers = nil end
end

---@param label "give_up"|"leave"
function Writer:stop(label)
  self:emit("goto %s;", label)
  self:note { is_certain = true }
  self.registers = nil
end

---Moves on from the instruction before, by falling through or not.
---@param index integer
function Writer:advance(index)
  if self.registers then self:enter_scopes(index) end
  self.at = index
  local known = self.arrivals[index]
  if not known then return end
  if self.registers then self:arrive(index) end
  self.registers = table.move(known, 0, #known, 0, {})
  self:emit("L%d:;", index)
  self:note { is_label = true }
end

return Writer
