#include "position/key.h"

#include "base/bits.h"

int key_compare(Key a, Key b) {
  if (a.bytes[0] != b.bytes[0]) return a.bytes[0] - b.bytes[0];
  return memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
}

const char *key_string(Key key, size_t *length) {
  const uint8_t *at = key.bytes + 1;
  *length = (size_t)key_read_integer(&at);
  return (const char *)at;
}

const uint8_t *key_board(Key key, unsigned *rows, unsigned *columns) {
  const uint8_t *at = key.bytes + 1;
  if (key.bytes[0] == TAG_SMALL_BOARD) {
    *rows = *at / SMALL_BOARD_SIDE;
    *columns = *at % SMALL_BOARD_SIDE;
    return at + 1;
  }
  *rows = (unsigned)key_read_integer(&at);
  *columns = (unsigned)key_read_integer(&at);
  return at;
}

/* Moves past one scalar, or past the header of a compound, whose items it adds to *left. */
static const uint8_t *skip_token(const uint8_t *at, size_t *left) {
  Key key = {at, 0};
  switch (key_kind(key)) {
  case KEY_INTEGER: key_read_integer(&at); return at;
  case KEY_BOOLEAN: return at + 1;
  case KEY_UGRAPH:
  case KEY_STRING: {
    size_t length = 0;
    at = (const uint8_t *)key_string(key, &length);
    return at + length;
  }
  case KEY_BOARD: {
    unsigned rows = 0, columns = 0;
    at = key_board(key, &rows, &columns);
    return at + key_board_bytes(rows, columns);
  }
  default: {
    KeyItems items = key_items(key);
    *left += items.left;
    return items.next;
  }
  }
}

size_t key_measure_compound(const uint8_t *bytes) {
  const uint8_t *at = bytes;
  for (size_t left = 1; left > 0; left--) at = skip_token(at, &left);
  return (size_t)(at - bytes);
}

static uint64_t board_weight(Key key) {
  unsigned rows = 0, columns = 0;
  const uint8_t *cells = key_board(key, &rows, &columns);
  uint64_t weight = 0;
  for (size_t i = key_board_bytes(rows, columns); i-- > 0;) weight += bits_count(cells[i]);
  return weight;
}

static uint64_t ugraph_weight(Key key) {
  size_t size = 0;
  const uint8_t *at = (const uint8_t *)key_string(key, &size);
  int64_t order = key_read_integer(&at);
  return (uint64_t)(order + key_read_integer(&at));
}

static uint64_t compound_weight(Key key) {
  uint64_t weight = 0;
  for (KeyItems items = key_items(key); items.left;) {
    uint64_t item = key_weight(key_next(&items));
    if (!key_is_sum(key))
      weight += item;
    else if (item > weight)
      weight = item;
  }
  return weight;
}

uint64_t key_weight(Key key) {
  switch (key_kind(key)) {
  case KEY_INTEGER: {
    int64_t n = key_integer(key);
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
  }
  case KEY_BOOLEAN: return 0;
  case KEY_STRING: return key.size;
  case KEY_BOARD: return board_weight(key);
  case KEY_UGRAPH: return ugraph_weight(key);
  default: return compound_weight(key);
  }
}

void key_put_boolean(Buffer *out, bool truth) {
  *buffer_extend(out, 1) = truth ? TAG_TRUE : TAG_FALSE;
}

void key_put_string(Buffer *out, const char *text, size_t length) {
  *buffer_extend(out, 1) = TAG_STRING;
  key_put_integer(out, (int64_t)length);
  buffer_append(out, text, length);
}

uint8_t *key_put_board(Buffer *out, unsigned rows, unsigned columns) {
  uint8_t *end =
      key_write_board_header(buffer_reserve(out, 1 + 2 * INTEGER_KEY_SIZE), rows, columns);
  out->size = (size_t)(end - out->data);
  size_t size = key_board_bytes(rows, columns);
  return memset(buffer_extend(out, size), 0, size);
}

void key_wrap(Buffer *out, size_t start, KeyKind kind, size_t count) {
  uint8_t header[1 + INTEGER_KEY_SIZE];
  size_t end = out->size;
  key_open(out, kind, count);
  size_t header_size = out->size - end;
  memcpy(header, out->data + end, header_size);
  memmove(out->data + start + header_size, out->data + start, end - start);
  memcpy(out->data + start, header, header_size);
}

size_t key_put_parts(Buffer *out, Key key) {
  KeyItems parts = key_parts(key);
  buffer_append(out, parts.next, (size_t)(key.bytes + key.size - parts.next));
  return parts.left;
}

void key_put_spliced(Buffer *out, Key whole, Key item, Key parts) {
  KeyItems items = key_items(whole);
  const uint8_t *after = item.bytes + item.size;
  key_open(out, key_kind(whole), items.left - 1 + key_parts(parts).left);
  buffer_append(out, items.next, (size_t)(item.bytes - items.next));
  key_put_parts(out, parts);
  buffer_append(out, after, (size_t)(whole.bytes + whole.size - after));
}
