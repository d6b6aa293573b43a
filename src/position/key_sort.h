/* Putting keys in the order of key_compare. */
#ifndef CGI_POSITION_KEY_SORT_H
#define CGI_POSITION_KEY_SORT_H

#include "position/key.h"

/* Appends a list with its items in order, or any other key as it is. */
void key_put_sorted(Buffer *out, Key key);

/* Sorts the runs of `run` keys that fill `out` from offset `start` on. */
void key_sort(Buffer *out, size_t start, size_t run);

#endif
