#include "position/board.h"

#include <assert.h>

#include "position/word_board.h"

enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4 };

typedef struct Point {
  uint16_t row, column;
} Point;

/* Some free cells, and the smallest box that holds them. */
typedef struct Shape {
  Point points[BOARD_CELL_LIMIT];
  unsigned count;
  unsigned top, left, rows, columns;
} Shape;

static size_t cell_bytes(const Board *board) { return (board->rows * board->columns + 7) / 8; }

void board_init(Board *board, unsigned rows, unsigned columns) {
  assert((uint64_t)rows * columns <= BOARD_CELL_LIMIT);
  bool has_cells = rows > 0 && columns > 0;
  board->rows = has_cells ? rows : 0;
  board->columns = has_cells ? columns : 0;
  bits_store(board->free, 0);
  if (cell_bytes(board) > 8) memset(board->free, 0, cell_bytes(board));
}

unsigned board_free_count(const Board *board) {
  unsigned count = 0;
  for (size_t i = 0; i < cell_bytes(board); i++)
    count += (unsigned)__builtin_popcount(board->free[i]);
  return count;
}

bool board_equal(const Board *a, const Board *b) {
  return a->rows == b->rows && a->columns == b->columns &&
         memcmp(a->free, b->free, cell_bytes(a)) == 0;
}

static void add_point(Shape *shape, unsigned row, unsigned column) {
  shape->points[shape->count++] = (Point){(uint16_t)row, (uint16_t)column};
}

static void find_box(Shape *shape) {
  unsigned top = BOARD_CELL_LIMIT, left = BOARD_CELL_LIMIT, bottom = 0, right = 0;
  for (unsigned i = 0; i < shape->count; i++) {
    Point point = shape->points[i];
    if (point.row < top) top = point.row;
    if (point.row > bottom) bottom = point.row;
    if (point.column < left) left = point.column;
    if (point.column > right) right = point.column;
  }
  shape->top = top;
  shape->left = left;
  shape->rows = shape->count ? bottom - top + 1 : 0;
  shape->columns = shape->count ? right - left + 1 : 0;
}

static void draw(const Shape *shape, unsigned symmetry, Board *board) {
  bool transposed = symmetry & TRANSPOSE;
  board_init(board, transposed ? shape->columns : shape->rows,
             transposed ? shape->rows : shape->columns);
  for (unsigned i = 0; i < shape->count; i++) {
    unsigned row = shape->points[i].row - shape->top;
    unsigned column = shape->points[i].column - shape->left;
    if (symmetry & FLIP_ROWS) row = shape->rows - 1 - row;
    if (symmetry & FLIP_COLUMNS) column = shape->columns - 1 - column;
    board_flip(board, transposed ? column : row, transposed ? row : column);
  }
}

static void take_if_free(Board *board, Shape *shape, unsigned row, unsigned column) {
  if (!board_is_free(board, row, column)) return;
  board_flip(board, row, column);
  add_point(shape, row, column);
}

static void take_neighbours(Board *board, Shape *shape, Point point, bool diagonal) {
  for (unsigned step = 0; step < 9; step++)
    if (diagonal || step % 2 == 1)
      take_if_free(board, shape, point.row + step / 3 - 1, point.column + step % 3 - 1);
}

static WordBoard word_of(const Board *board) {
  return (WordBoard){bits_load(board->free), board->rows, board->columns};
}

static void put_word(WordBoard word, Board *board) {
  board->rows = word.rows;
  board->columns = word.columns;
  bits_store(board->free, word.cells);
}

static bool take_word_region(Board *board, Board *region) {
  WordBoard word = word_of(board);
  if (word.cells == 0) return false;
  put_word(word_board_take_region(&word), region);
  put_word(word, board);
  return true;
}

bool board_take_region(Board *board, bool diagonal, Board *region) {
  if (!diagonal && word_board_fits(board->rows, board->columns))
    return take_word_region(board, region);
  unsigned byte = 0;
  while (byte < cell_bytes(board) && board->free[byte] == 0) byte++;
  if (byte == cell_bytes(board)) return false;
  unsigned first = 8 * byte + (unsigned)__builtin_ctz(board->free[byte]);
  Shape shape;
  shape.count = 0;
  take_if_free(board, &shape, first / board->columns, first % board->columns);
  for (unsigned i = 0; i < shape.count; i++)
    take_neighbours(board, &shape, shape.points[i], diagonal);
  find_box(&shape);
  draw(&shape, 0, region);
  return true;
}

/* Reads the cells as one number whose highest bit is the last cell. */
static bool is_less(const Board *a, const Board *b) {
  for (size_t i = cell_bytes(a); i-- > 0;)
    if (a->free[i] != b->free[i]) return a->free[i] < b->free[i];
  return false;
}

void board_canonical(const Board *board, Board *canonical) {
  if (word_board_fits(board->rows, board->columns)) {
    put_word(word_board_canonical(word_of(board)), canonical);
    return;
  }
  Shape shape;
  shape.count = 0;
  for (unsigned row = 0; row < board->rows; row++)
    for (unsigned column = 0; column < board->columns; column++)
      if (board_is_free(board, row, column)) add_point(&shape, row, column);
  find_box(&shape);
  unsigned first = shape.rows > shape.columns ? TRANSPOSE : 0;
  unsigned end = shape.rows < shape.columns ? TRANSPOSE : BOARD_SYMMETRIES;
  draw(&shape, first, canonical);
  for (unsigned symmetry = first + 1; symmetry < end; symmetry++) {
    Board image;
    draw(&shape, symmetry, &image);
    if (is_less(&image, canonical)) board_copy(canonical, &image);
  }
}

void board_of_key(Key key, Board *board) {
  unsigned rows = 0, columns = 0;
  const uint8_t *cells = key_board(key, &rows, &columns);
  board_init(board, rows, columns);
  memcpy(board->free, cells, cell_bytes(board));
}

void board_put_key(Buffer *out, const Board *board) {
  memcpy(key_put_board(out, board->rows, board->columns), board->free, cell_bytes(board));
}
