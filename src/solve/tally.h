/* The fast way to give an option to a search, where all its parts are tuples in a dense table. It
 * is inline and open to the giver, since marking a solved option is nearly all that such a search
 * does. Compiled rules include this text, so it needs nothing but store/tuple_table.h.
 *
 * For each option, with its parts reduced, the giver
 *   1. finds the entry: tuple_table_entry of the one part, or tally_sum over several;
 *   2. calls tally_mark, and if that succeeds adds 1 to `marked` before it returns;
 *   3. else calls sink_give_tuples or sink_give_indices, and if that declines, sink_give.
 * Step 3 may change the tally and its table, so a giver that has copied them copies them again. */
#ifndef CGI_SOLVE_TALLY_H
#define CGI_SOLVE_TALLY_H

#include "store/tuple_table.h"

/* See solve/entry.h. */
#define TALLY_SOLVED (1U << 31)
#define TALLY_VALUES (1U << 30)
#define TALLY_WON 1U

enum { TALLY_PARTS_MOST = 16, STAMP_BLOCK = 8 };

typedef enum TallyAnswer { TALLY_DECLINED, TALLY_TAKEN, TALLY_ENOUGH } TallyAnswer;

/* Neighbours in one row of the table, which are solved in turn without being opened. */
typedef struct Stretch {
  uint32_t *entry, *end; /* of the position under way, and past the last; else NULL */
  uint32_t most_unknown; /* a greater entry is not to be replaced */
  uint64_t *known;       /* counts the entries that are not 0 */
} Stretch;

typedef struct Tally Tally;
struct Tally {
  const TupleTable *table; /* of Game.values */
  /* An option with the entry `first` + i is noted by writing `stamp` to stamps[i]. Their count is
   * a power of two, from 32 up unless for an outcome, and a block of zeros follows them. */
  uint32_t *stamps;
  uint32_t first, stamp_count, stamp;
  bool takes_sums;  /* else an option of no part or several must come as a key */
  bool for_outcome; /* only an option of value 0 matters, */
  bool won;         /* and there is one */
  uint64_t marked;
  Stretch stretch;
  TallyAnswer (*take)(Tally *tally, const uint64_t *indices, unsigned count);
};

/* The entry of a sum of two, or 0 unless both are solved. A sum of none is TALLY_SOLVED. */
static inline uint32_t tally_sum(uint32_t a, uint32_t b) {
  return ((a ^ TALLY_SOLVED) | (b ^ TALLY_SOLVED)) < TALLY_VALUES ? a ^ b ^ TALLY_SOLVED : 0;
}

static inline bool tally_mark(const Tally *tally, uint32_t entry) {
  uint32_t place = entry - tally->first;
  if (RARELY(place >= tally->stamp_count)) return false;
  tally->stamps[place] = tally->stamp;
  return true;
}

/* Blocks are read only past the first, since a wide load has to wait for recent stores. */
static inline uint32_t tally_mex(const Tally *tally) {
  const uint32_t *stamps = tally->stamps, stamp = tally->stamp, *at = stamps;
#pragma GCC unroll 8
  for (uint32_t value = 0; value < STAMP_BLOCK; value++)
    if (stamps[value] != stamp) return value;
  for (uint32_t difference = 0; !difference;) {
    at += STAMP_BLOCK;
    for (int i = 0; i < STAMP_BLOCK; i++) difference |= at[i] ^ stamp;
  }
  while (*at == stamp) at++;
  return (uint32_t)(at - stamps);
}

/* The entry of a position whose options have all been taken, and none of which waits. */
static inline uint32_t tally_verdict(const Tally *tally, uint32_t old_entry) {
  if (!tally->for_outcome) return TALLY_SOLVED | tally_mex(tally);
  return tally->won ? old_entry % TALLY_VALUES | TALLY_WON : TALLY_SOLVED;
}

/* Ends such a position of the stretch. Returns whether the next one is to be listed. */
static inline bool tally_step(Tally *tally) {
  Stretch *stretch = &tally->stretch;
  uint32_t *entry = stretch->entry++;
  *stretch->known += *entry == 0;
  *entry = tally_verdict(tally, *entry);
  tally->stamp++;
  return entry + 1 < stretch->end && entry[1] <= stretch->most_unknown;
}

#endif
