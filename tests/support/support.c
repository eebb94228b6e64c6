#include "tests/support/support.h"

#include <ftw.h>
#include <stdlib.h>

#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/notation/san.h"

/* The timeout only ends a hang, so it allows for a sanitizer on a slow and busy machine. */
enum { TIMEOUT_SECONDS = 600, RANDOM_GAME_PLIES = 160 };

static char scratch_folder[] = "/tmp/torres-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int run_tests(const char *name, const TTest *const *tests, int count)
{
    if (!mkdtemp(scratch_folder))
        return EXIT_FAILURE;

    Suite *suite = suite_create(name);
    TCase *all = tcase_create("all");

    tcase_set_timeout(all, TIMEOUT_SECONDS);
    for (int i = 0; i < count; i++)
        tcase_add_test(all, tests[i]);
    suite_add_tcase(suite, all);

    SRunner *runner = srunner_create(suite);

    srunner_run_all(runner, CK_ENV);

    int failed = srunner_ntests_failed(runner);

    srunner_free(runner);
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

Position position_from(const char *fen)
{
    Position position;
    Error error;

    ck_assert_msg(fen_parse(&position, fen, VARIANT_SMALL, &error), "%s: %s", fen, error.message);
    return position;
}

static Move move_named(const Position *position, Word word)
{
    Move move = NO_MOVE;
    Error error;

    ck_assert_msg(san_parse(&move, position, word, &error), "%s", error.message);
    return move;
}

Move move_in(const Position *position, const char *text)
{
    return move_named(position, word_of(text));
}

Game *game_from(const char *fen, const char *moves)
{
    Position start = position_from(fen);
    Variant standard = position_needs_chess960(&start) ? VARIANT_CHESS960 : VARIANT_CHESS;
    Game *game =
        game_create(&start, geometry_is_standard(start.geometry) ? standard : VARIANT_SMALL);

    ck_assert_ptr_nonnull(game);
    for (Word word; (word = word_next(&moves)).length > 0;)
        ck_assert(game_play(game, move_named(game_position(game), word), NULL));
    return game;
}

Move random_legal_move(const Position *position, Random *random)
{
    MoveList list;

    movegen_all(position, &list);
    return list.count ? list.moves[random_below(random, list.count)] : NO_MOVE;
}

void visit_random_positions(int games, void (*visit)(const Position *position))
{
    const char *const starts[] = {START_FEN, KIWIPETE_FEN, variant_start_fen(VARIANT_SMALL),
                                  "rnbqk/ppppp/5/5/5/5/PPPPP/RNBQK w - - 0 1"};
    Random random = {1};

    for (int i = 0; i < games; i++) {
        Position position = position_from(starts[i / 2 % LENGTH(starts)]);

        if (i % 2)
            position_start_chess960(&position, random_below(&random, 960));
        for (int ply = 0; ply < RANDOM_GAME_PLIES; ply++) {
            Move move = random_legal_move(&position, &random);

            visit(&position);
            if (move == NO_MOVE)
                break;
            position_play(&position, move);
        }
    }
}

Path scratch_path(const char *name)
{
    Path path;

    snprintf(path.text, sizeof path.text, "%s/%s", scratch_folder, name);
    return path;
}

Path scratch_file(const char *name, const void *bytes, size_t size)
{
    Path path = scratch_path(name);

    ck_assert(file_write_all(path.text, bytes, size, NULL));
    return path;
}
