/* Dart throwing, with the order of the throws given by a hash. Each cell gets one dart a round, and a dart stays
 * unless an earlier one that stayed is too near. To settle a dart, only those earlier neighbours need settling, and
 * theirs in turn; such chains of ever earlier darts die out within a few cells. */
#include "geometry/poisson.h"

#include "base/hash.h"

#include <math.h>

enum { ROUNDS = 4, MARGIN = 6 /* cells round the window whose darts are remembered */ };
enum { CELL = 1 << 16 /* places along a cell's side */ };

typedef enum fate { UNSETTLED, STAYS, MISSES } fate;

typedef struct dart {
    uint16_t x, z;
    uint32_t time : 30, fate : 2;
} dart;

typedef struct board {
    uint64_t seed;
    int64_t first_column, first_row;
    uint64_t columns, rows;
    dart *darts;
} board;

static dart throw_dart(uint64_t seed, int64_t column, int64_t row, int round) {
    uint64_t bits = hash_integer(hash_integer(seed, (uint64_t)row), (uint64_t)column * ROUNDS + (uint64_t)round);
    return (dart){(uint16_t)bits, (uint16_t)(bits >> 16), (uint32_t)(bits >> 34) & 0x3fffffff, UNSETTLED};
}

/* A dart that is off the board is thrown again each time, into `spare`. */
static inline dart *dart_at(const board *board, int64_t column, int64_t row, int round, dart *spare) {
    uint64_t i = (uint64_t)(column - board->first_column), j = (uint64_t)(row - board->first_row);
    if (i < board->columns && j < board->rows)
        return &board->darts[(j * board->columns + i) * ROUNDS + (size_t)round];
    *spare = throw_dart(board->seed, column, row, round);
    return spare;
}

/* The cells that can hold a dart within the spacing, nearest first. */
static const int8_t neighbours[21][2] = {{0, 0},  {1, 0},   {-1, 0},  {0, 1},  {0, -1}, {1, 1},  {-1, 1},
                                         {1, -1}, {-1, -1}, {2, 0},   {-2, 0}, {0, 2},  {0, -2}, {2, 1},
                                         {-2, 1}, {2, -1},  {-2, -1}, {1, 2},  {-1, 2}, {1, -2}, {-1, -2}};

static bool stays(const board *board, int64_t column, int64_t row, int round, dart *own) {
    if (own->fate != UNSETTLED) return own->fate == STAYS;
    for (int earlier = 0; earlier <= round; earlier++) {
        for (size_t n = earlier == round; n < COUNT_OF(neighbours); n++) {
            int64_t across = (int64_t)neighbours[n][0], down = (int64_t)neighbours[n][1];
            dart spare, *other = dart_at(board, column + across, row + down, earlier, &spare);
            int64_t x = across * CELL + other->x - own->x, z = down * CELL + other->z - own->z;
            if (x * x + z * z >= 2 * (int64_t)CELL * CELL) continue;
            bool is_first = earlier < round || other->time < own->time ||
                            (other->time == own->time && (down < 0 || (down == 0 && across < 0)));
            if (!is_first || !stays(board, column + across, row + down, earlier, other)) continue;
            own->fate = MISSES;
            return false;
        }
    }
    own->fate = STAYS;
    return true;
}

/* The cell's dart that stays, or NULL. */
static const dart *settle_cell(const board *board, int64_t column, int64_t row) {
    dart *darts =
        board->darts +
        ((uint64_t)(row - board->first_row) * board->columns + (uint64_t)(column - board->first_column)) * ROUNDS;
    for (int round = 0; round < ROUNDS; round++)
        if (stays(board, column, row, round, &darts[round])) return &darts[round];
    return NULL;
}

static bool lay_board(arena *arena, double side, poisson_window window, board *board) {
    board->first_column = (int64_t)floor(window.x0 / side) - MARGIN;
    board->first_row = (int64_t)floor(window.z0 / side) - MARGIN;
    board->columns = (uint64_t)((int64_t)floor(window.x1 / side) + MARGIN + 1 - board->first_column);
    board->rows = (uint64_t)((int64_t)floor(window.z1 / side) + MARGIN + 1 - board->first_row);
    dart *next = board->darts = arena_allocate_raw(arena, board->rows, board->columns * ROUNDS * sizeof(dart));
    TRY(next);
    for (int64_t j = 0; j < (int64_t)board->rows; j++)
        for (int64_t i = 0; i < (int64_t)board->columns; i++)
            for (int round = 0; round < ROUNDS; round++)
                *next++ = throw_dart(board->seed, board->first_column + i, board->first_row + j, round);
    return true;
}

bool poisson_find(arena *arena, uint64_t seed, double spacing, poisson_window window, poisson_points *points) {
    double side = spacing * POISSON_CELL;
    board board = {.seed = hash_integer(0, seed)};
    *points = (poisson_points){0};
    if (window.x0 > window.x1 || window.z0 > window.z1) return true;
    TRY(lay_board(arena, side, window, &board) && LIST_RESERVE(arena, *points, board.columns * board.rows / 3));
    for (int64_t j = MARGIN; j < (int64_t)board.rows - MARGIN; j++) {
        if (j % 256 == 0) TRY(progress(arena->context, "scattering", (double)j / (double)board.rows));
        for (int64_t i = MARGIN; i < (int64_t)board.columns - MARGIN; i++) {
            int64_t column = board.first_column + i, row = board.first_row + j;
            const dart *dart = settle_cell(&board, column, row);
            if (!dart) continue;
            double x = ((double)column + (dart->x + 0.5) / CELL) * side,
                   z = ((double)row + (dart->z + 0.5) / CELL) * side;
            if (window.x0 <= x && x <= window.x1 && window.z0 <= z && z <= window.z1)
                TRY(LIST_PUSH(arena, *points, (poisson_point){x, z, column, row}));
        }
    }
    return true;
}
