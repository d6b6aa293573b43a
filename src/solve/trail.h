/* The explicit stack of a depth-first search: the line of play, and for each position on it the
 * options still to settle. Positions on the trail are marked open in the memo, which is how cycles
 * are found; releasing the trail clears the marks.
 *
 * Waiting options have a memory budget. Past it a frame keeps only a few, and is listed again once
 * they are settled, keeping four times as many each time. */
#ifndef CGI_SOLVE_TRAIL_H
#define CGI_SOLVE_TRAIL_H

#include "store/memo.h"

typedef struct Frame {
  size_t start; /* in Trail.bytes: the key, the solver's note, then the waiting options */
  uint32_t key_size;
  uint32_t note_size;
  uint32_t state;   /* the solver's own */
  uint8_t cuts;     /* how often its options were cut short */
  bool all_waiting; /* the last listing left out no unsettled option */
} Frame;

typedef struct Trail {
  Engine *engine;
  Memo *memo;
  Buffer *frames, *bytes;
  Buffer *found, *found_bytes; /* the unsettled options of the listing under way */
} Trail;

/* In scratch memory. */
Trail *trail_new(Engine *engine, Memo *memo);

static inline size_t trail_depth(const Trail *trail) { return BUFFER_COUNT(trail->frames, Frame); }

/* These views last until the next push or trail_keep_found. */
static inline Frame *trail_top(const Trail *trail) {
  return &BUFFER_ITEMS(trail->frames, Frame)[trail_depth(trail) - 1];
}
static inline Key trail_key(const Trail *trail, const Frame *frame) {
  return (Key){trail->bytes->data + frame->start, frame->key_size};
}
static inline uint8_t *trail_note(const Trail *trail, const Frame *frame) {
  return trail->bytes->data + frame->start + frame->key_size;
}

/* Opens a leaf that is not solved; it may be a view into the trail. */
void trail_push(Trail *trail, Key leaf, uint32_t state);

/* Closes the top position with its new entry. */
void trail_pop(Trail *trail, uint32_t entry);

/* Leaves all its positions unsolved. */
void trail_clear(Trail *trail);

/* Fails for a leaf that is marked open. */
_Noreturn void trail_fail_cycle(const Trail *trail, Key leaf);

/* Fails for a leaf past the depth limit. These errors show the first steps of the line of play. */
enum { TRAIL_STEPS_SHOWN = 6 };
_Noreturn void trail_fail_too_deep(const Trail *trail, Key leaf);

/* During a listing, notes an unsettled option. The lowest rank is searched first, and equal ranks
 * in the order given. */
void trail_find(Trail *trail, Key option, uint64_t rank);
size_t trail_found_count(const Trail *trail);
void trail_drop_found(Trail *trail);

/* Keeps the found options for which `keeps` is true, with the ranks that it sets. */
typedef bool TrailSieve(void *context, Key option, uint64_t *rank);
void trail_sift_found(Trail *trail, TrailSieve *keeps, void *context);

/* Whether so many are found that a search for one good option should try them before it keeps
 * more. The frame is then listed again. */
bool trail_found_plenty(const Trail *trail);

/* How many options a frame at this depth may keep, when those below it hold so many bytes. */
size_t trail_allowance(size_t bytes_held, size_t depth, unsigned cuts);

/* After a listing, makes the found options wait on the top frame, in place of any there. The frame
 * gets a zeroed note, unless its options are cut short. */
void trail_keep_found(Trail *trail, size_t note_size, bool listed_all);

/* The top frame's next option, or false. */
bool trail_waiting(const Trail *trail, Key *option);
void trail_settle(Trail *trail, Key option);

/* Drops the top frame's waiting options, so that it needs listing again. */
void trail_drop_waiting(Trail *trail);

#endif
