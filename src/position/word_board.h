/* position/board.h for boards of at most 63 cells, which are most boards, on one word. */
#ifndef CGI_POSITION_WORD_BOARD_H
#define CGI_POSITION_WORD_BOARD_H

#include <stdbool.h>
#include <stdint.h>

typedef struct WordBoard {
  uint64_t cells; /* a bit for each that is free, row by row */
  unsigned rows, columns;
} WordBoard;

static inline bool word_board_fits(unsigned rows, unsigned columns) { return rows * columns < 64; }

/* For a board with a free cell. Joins cells by edges only. */
WordBoard word_board_take_region(WordBoard *board);

WordBoard word_board_canonical(WordBoard board);

#endif
