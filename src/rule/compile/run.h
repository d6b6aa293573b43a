/* The memory of a run, its strings, and how it gives up. */
#ifndef CGI_RULE_COMPILE_RUN_H
#define CGI_RULE_COMPILE_RUN_H

#include "base/scratch.h"
#include "rule/compile/value.h"
#include "rule/script.h"

enum { TEXT_MOST = 1 << 24 };

static inline Engine *run_engine(const Run *run) { return run->scripted->game.engine; }
static inline Session *run_session(const Run *run) { return (Session *)run_engine(run); }

/* `obstacle` completes "the rule ...", or is NULL where the interpreter will raise an error. */
Value run_give_up(Run *run, const char *obstacle);

/* Runtime.grow. Past a bound it gives up too, since the interpreter collects its garbage. */
void *run_grow(Run *run, int64_t size);

/* An empty buffer, until the next call. */
static inline Buffer *run_workspace(Run *run) {
  if (!run->workspace) run->workspace = scratch_buffer(run_engine(run));
  run->workspace->size = 0;
  return run->workspace;
}

static inline Value run_return_one(Run *run, Value value) {
  run->count = 1;
  return value;
}

static inline Value argument_at(const Value *arguments, int64_t count, int64_t i) {
  return i < count ? arguments[i] : NIL;
}

/* Its bytes are for the caller to write. */
static inline Text *text_new(Run *run, int64_t size) {
  Text *text = run_allocate(run, (int64_t)sizeof *text + size + 8);
  text->size = size;
  return text;
}

static inline Value text_value(const Text *text, int64_t type) {
  return (Value){type, {.text = text}};
}

Value text_copy(Run *run, const void *bytes, size_t size, int64_t type);

#endif
