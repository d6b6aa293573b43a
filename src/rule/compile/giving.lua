-- Translates calls of `move` and `split`. An option of integers is looked up and marked inline,
-- without making its lists; whatever misses goes to give.c.
local Writer = require "rule.compile.writer"
local facts = require "rule.compile.facts"
local induction = require "rule.compile.induction"
local storage = require "rule.compile.storage"

local TUPLE_MOST, PARTS_MOST = 12, 16

---@param w Writer
---@param part Operand[] the arguments that make one position
---@param index string
---@return string? # a condition that sets the index; nil if it cannot be such a tuple
---@return Operand[]? coordinates
local function locate_integers(w, part, index)
  local list = #part == 1 and storage.unmade_list(part[1])
  local shape, coordinates, tests = #part == 1 and 1 or #part + 1, {}, {}
  if list then shape, part = list.length + 1, storage.items_of(part[1]) end
  if #part == 0 or #part > TUPLE_MOST then return nil end
  for i, operand in ipairs(part) do
    local types = operand.fact.types
    if types & facts.INTEGER == 0 then return nil end
    if types ~= facts.INTEGER then tests[#tests + 1] = operand.text .. ".type == TYPE_INTEGER" end
    coordinates[i] = operand.integer
  end
  w.shape = w.shape or shape
  tests[#tests + 1] = ("LOCATE(%s, %d, %s)"):format(index, shape, table.concat(coordinates, ", "))
  return table.concat(tests, " && "), part
end

---The same, for a list that has been made too.
---@param w Writer
---@param part Operand[]
---@param index string
---@return string?
---@return Operand[]? coordinates unless it may be such a list
local function locate(w, part, index)
  local found, coordinates = locate_integers(w, part, index)
  if #part ~= 1 or part[1].fact.types & facts.TABLE == 0 or storage.unmade_list(part[1]) then
    return found, coordinates
  end
  w.shape = w.shape or 1
  return ("(%s || LOCATE_LIST(%s, %s))"):format(found or 0, index, w:pay(part[1]).text)
end

---An open call is expected to complete one position.
---@param w Writer
---@param arguments Operand[]
---@param is_split boolean
---@param tests string[]
---@return Operand[]
local function with_expected_results(w, arguments, is_split, tests)
  local arity = w.program.routines[1].prototype.parameter_count
  local all = table.move(arguments, 1, #arguments, 1, {})
  local extra = is_split and 0 or arity - #arguments
  tests[#tests + 1] = ("run->count == %d"):format(math.max(0, extra) + 1)
  for i = 1, extra do
    all[#all + 1] = Writer.operand(("run->results[%d]"):format(i), w.program:unknown())
  end
  return all
end

---An option that may lie in the box.
---@class Located
---@field test string whether it does; it sets part1, part2 and so on
---@field count integer of the parts
---@field parts? Operand[][] their coordinates
---@field axis? string on which any coordinate that changes lies; else each has its own

---@param w Writer
---@param arguments Operand[]
---@param is_open boolean
---@param is_split boolean
---@return Located?
local function locate_option(w, arguments, is_open, is_split)
  local tests, parts, has_coordinates = {}, {}, true
  if is_open then arguments = with_expected_results(w, arguments, is_split, tests) end
  local count = is_split and #arguments or 1
  for i = 1, count do
    local found, coordinates = locate(w, is_split and { arguments[i] } or arguments, "part" .. i)
    if not found then return nil end
    tests[#tests + 1], parts[i] = found, coordinates
    has_coordinates = has_coordinates and coordinates ~= nil and not is_open
  end
  if count == 0 or count > PARTS_MOST then return nil end
  local test = table.concat(tests, " && ")
  return { test = test, count = count, parts = has_coordinates and parts or nil }
end

---@param w Writer
---@param option Located
---@param slopes string[][]
---@return string
local function follow(w, option, slopes)
  local places, aims, turns = {}, {}, "FULL_COUNTER"
  for i, part in ipairs(option.parts) do
    local cursor = induction.cursor(w.at, i)
    places[i], aims[i] = cursor .. ".at", ("AIM(%s, part%d)"):format(cursor, i)
    for j, slope in ipairs(slopes[i]) do
      local course = table.concat({ cursor, option.axis or j - 1, part[j].integer, slope }, ", ")
      if slope ~= "0" then turns = ("least(STEER(%s), %s)"):format(course, turns) end
    end
  end
  local aimed = ("%s && (%s, ALLOW(%s), 1)"):format(option.test, table.concat(aims, ", "), turns)
  return ("FOLLOW(S%d, %s, %d, %s)"):format(w.at, aimed, option.count, table.concat(places, ", "))
end

---Marks the option inline. The statements that follow have to give it in full, and end `GIVEN }`.
---@param w Writer
---@param option Located
local function try_marking(w, option)
  if not w.program.state.unordered then w:note { parts = option.parts } end
  local loop, indices = w.followed[w.at], {}
  local slopes = loop and loop.slopes[w.at]
  for i = 1, option.count do indices[i] = "part" .. i end
  local names = table.concat(indices, ", ")
  local head = slopes and follow(w, option, slopes)
    or ("GIVE(%s, %d, %s)"):format(option.test, option.count, names)
  w:emit("{ uint64_t %s; %s", names, head)
end

---@param w Writer
---@param operand Operand
---@return string
local function argument_text(w, operand)
  if not storage.unmade_list(operand) then return w:pay(operand).text end
  local texts = {}
  for i, item in ipairs(storage.items_of(operand)) do texts[i] = item.text end
  return ("LIST(%d, %s)"):format(#texts, table.concat(texts, ", "))
end

---For move(cgi.with(p, i, x)), where the copy is made only if the look-up misses.
---@param w Writer
---@param with Operand[] the function and its arguments
local function give_changed(w, with)
  local fn, arguments = w:pay(with[1]).text, {}
  for i = 1, 3 do arguments[i] = w:pay(with[i + 1]).text end
  w.shape = w.shape or 1
  local others = Writer.derived(Writer.integer("0"), "read", with[2], with[3])
  try_marking(w, {
    test = ("LOCATE_WITH(part1, %s)"):format(table.concat(arguments, ", ")),
    count = 1,
    parts = { { others, with[4] } },
    axis = with[3].integer .. " - 1",
  })
  local array = storage.array(w, arguments, false)
  w:emit("v = %s.closure->code(run, %s.closure, %s); CHECK", fn, fn, array)
  w:emit("run->runtime->move(run, 0, VALUES(v), 1); GIVEN }")
end

---@param w Writer
---@param name "move"|"split"
---@param arguments Operand[]
---@param is_open boolean
return function(w, name, arguments, is_open)
  local state, with, texts = w.program.state, w.deferred, {}
  w.deferred = nil
  if with then return give_changed(w, with) end
  local may_mark = not state.canonical and not state.loopy
  local option = may_mark and locate_option(w, arguments, is_open, name == "split")
  if option then try_marking(w, option) end
  for i, operand in ipairs(arguments) do texts[i] = argument_text(w, operand) end
  local array = storage.array(w, texts, is_open)
  w:emit("run->runtime->%s(run, 0, %s); %s", name, array, option and "GIVEN }" or "CHECK RELOAD")
end
