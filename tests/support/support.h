/* What every C test includes: Check, a main(), and helpers that fail the test on bad input. */
#pragma once

#include <check.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/random.h"
#include "board/game/game.h"

/* Ends a test file: TEST_MAIN(first_test, second_test). A test left out fails the build. */
#define TEST_MAIN(...)                                    \
    int main(void)                                        \
    {                                                     \
        const TTest *tests[] = {__VA_ARGS__};             \
        return run_tests(__FILE__, tests, LENGTH(tests)); \
    }

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* A sanitizer is five times slower, so a sweep takes a fifth of its cases there. */
#ifdef SANITIZING
#define CASES(count) (((count) + 4) / 5)
#else
#define CASES(count) (count)
#endif

/* Begins a long test that has no race to show which a shorter one would not. */
#ifdef __SANITIZE_THREAD__
#define SKIP_UNDER_TSAN() return
#else
#define SKIP_UNDER_TSAN() (void)0
#endif

int run_tests(const char *name, const TTest *const *tests, int count);

#define START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE_FEN "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

/* A board of any size; Chess960 castling needs file letters. */
Position position_from(const char *fen);

/* In any notation that san_parse() reads. */
Move move_in(const Position *position, const char *text);

/* `moves` are separated by spaces. The caller destroys the game. */
Game *game_from(const char *fen, const char *moves);

/* NO_MOVE if there is none. */
Move random_legal_move(const Position *position, Random *random);

/* Calls `visit` on every position of seeded random games: ordinary, Chess960 and small. */
void visit_random_positions(int games, void (*visit)(const Position *position));

typedef struct Path {
    char text[PATH_SIZE];
} Path;

/* A path in a folder that is removed when the test program ends. */
Path scratch_path(const char *name);
Path scratch_file(const char *name, const void *bytes, size_t size);
