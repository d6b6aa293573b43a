#include "position/key_sort.h"

#include <stdlib.h>

#include "base/scratch.h"
#include "position/tuple_key.h"

enum { INSERTION_SORT_LIMIT = 12 };

static int compare_views(const void *a, const void *b) {
  return key_compare(*(const Key *)a, *(const Key *)b);
}

static void sort_views(Key *views, size_t count) {
  if (count > INSERTION_SORT_LIMIT) {
    qsort(views, count, sizeof *views, compare_views);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    Key view = views[i];
    size_t place = i;
    for (; place > 0 && key_compare(views[place - 1], view) > 0; place--)
      views[place] = views[place - 1];
    views[place] = view;
  }
}

void key_sort(Buffer *out, size_t start, size_t run) {
  if (start == out->size) return;
  ScratchMark mark = scratch_mark(out->engine);
  Buffer *copy = scratch_buffer(out->engine), *views = scratch_buffer(out->engine);
  key_put(copy, key_from(out, start));
  for (size_t at = 0; at < copy->size;) {
    size_t first = at;
    for (size_t i = 0; i < run; i++) at += key_at(copy->data + at).size;
    *BUFFER_ADD(views, Key) = (Key){copy->data + first, at - first};
  }
  sort_views(BUFFER_ITEMS(views, Key), BUFFER_COUNT(views, Key));
  out->size = start;
  for (size_t i = 0; i < BUFFER_COUNT(views, Key); i++) key_put(out, BUFFER_ITEMS(views, Key)[i]);
  scratch_release(out->engine, mark);
}

void key_put_sorted(Buffer *out, Key key) {
  Tuple tuple;
  if (tuple_of_key(key, &tuple)) {
    tuple_sort(tuple.at, tuple_rank(tuple.shape));
    tuple_put_key(out, &tuple);
    return;
  }
  size_t start = out->size;
  key_put(out, key);
  if (key_kind(key) == KEY_LIST)
    key_sort(out, start + (size_t)(key_items(key).next - key.bytes), 1);
}
