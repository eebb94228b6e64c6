/* An opening book in the Polyglot format. Once open it is constant, so threads may share it. */
#pragma once

#include "board/base/file.h"
#include "board/base/random.h"
#include "board/position.h"

enum { MAX_BOOK_BYTES = 1 << 30 };

typedef struct Book Book;

extern const FileKind book_kind;

typedef struct BookMove {
    Move move;
    int weight; /* 0 marks a move that is never to be played. */
} BookMove;

/* Legal moves, each once, heaviest first. */
typedef struct BookMoves {
    BookMove moves[MAX_MOVES];
    int count, total_weight;
} BookMoves;

/* Reads the whole file, and refuses one that is empty, cut short or out of order. */
Book *book_open(const char *path, Error *error);

/* The bytes must outlive the book. */
Book *book_open_memory(const uint8_t *bytes, size_t size, Error *error);

/* Takes NULL too. */
void book_close(Book *book);

/* Entries that are not legal in the position are left out. */
void book_moves(const Book *book, const Position *position, BookMoves *out);

/* A legal move, with chances in proportion to the weights; NO_MOVE if the book has none. */
Move book_pick(const Book *book, const Position *position, Random *random);
