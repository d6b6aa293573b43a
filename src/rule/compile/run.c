#include "rule/compile/run.h"

enum { BLOCK_SIZE = 1 << 16, TAKEN_MOST = 1 << 26 };

Value run_give_up(Run *run, const char *obstacle) {
  if (!run->halt) run->halt = HALT_GAVE_UP, run->obstacle = obstacle;
  run->count = 0;
  return NIL;
}

static void *new_kept_block(const Run *run, size_t size) {
  lua_State *L = run_session(run)->L;
  void *block = lua_newuserdatauv(L, size, 0);
  lua_rawsetp(L, run->keeper, block);
  return block;
}

static void *new_block(Run *run, size_t size) {
  Engine *engine = run_engine(run);
  engine_tick(engine, size / 64);
  if (run->taken > TAKEN_MOST || run->taken > engine_room(engine))
    run_give_up(run, "makes too many tables or strings for one position");
  return buffer_extend(scratch_buffer(engine), size);
}

void *run_grow(Run *run, int64_t size) {
  size_t spare = run->keeper && run->taken < BLOCK_SIZE ? run->taken + 512 : BLOCK_SIZE;
  size_t whole = (size_t)size + spare;
  run->taken += whole;
  run->goes_on = false;
  uint8_t *block = run->keeper ? new_kept_block(run, whole) : new_block(run, whole);
  run->next = block + size;
  run->end = block + whole;
  return block;
}

Value text_copy(Run *run, const void *bytes, size_t size, int64_t type) {
  Text *text = text_new(run, (int64_t)size);
  if (size == 1)
    text->bytes[0] = *(const uint8_t *)bytes;
  else if (size > 0)
    memcpy(text->bytes, bytes, size);
  return text_value(text, type);
}
