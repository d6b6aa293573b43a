/* Tuples to keys and back. */
#ifndef CGI_POSITION_TUPLE_KEY_H
#define CGI_POSITION_TUPLE_KEY_H

#include "position/key.h"
#include "position/tuple.h"

/* The shape that the key has, if it is a tuple. */
static inline unsigned tuple_shape_of_key(Key key) {
  unsigned count = (unsigned)key.bytes[0] - TAG_SHORT_LIST;
  return count >= 1 && count <= TUPLE_MOST ? count + 1 : 1;
}

/* False unless the key is a tuple of natural numbers. */
static inline bool tuple_of_key(Key key, Tuple *tuple) {
  tuple->shape = tuple_shape_of_key(key);
  const uint8_t *at = key.bytes + (tuple->shape > 1);
  for (unsigned i = 0; i < tuple_rank(tuple->shape); i++) {
    if (*at > TAG_NEGATIVE) return false;
    tuple->at[i] = key_read_integer(&at);
  }
  return true;
}

typedef struct TupleKey {
  uint8_t bytes[1 + TUPLE_MOST * INTEGER_KEY_SIZE];
} TupleKey;

/* A view of `room`. */
static inline Key tuple_key(const Tuple *tuple, TupleKey *room) {
  uint8_t *end = room->bytes;
  if (tuple->shape > 1) *end++ = (uint8_t)(TAG_SHORT_LIST + tuple->shape - 1);
  for (unsigned i = 0; i < tuple_rank(tuple->shape); i++)
    end = key_write_integer(end, tuple->at[i]);
  return (Key){room->bytes, (size_t)(end - room->bytes)};
}

static inline void tuple_put_key(Buffer *out, const Tuple *tuple) {
  out->size += tuple_key(tuple, (TupleKey *)buffer_reserve(out, sizeof(TupleKey))).size;
}

#endif
