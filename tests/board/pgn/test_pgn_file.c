#include <stdlib.h>
#include <sys/resource.h>

#include "board/pgn/pgn_file.h"
#include "tests/support/support.h"

static const char old_game[] = "[White \"A\"]\n\n1. d4 {mine} *";

static void assert_holds(const Path *path, int games, const char *moves)
{
    size_t size = 0;
    char *text = (char *)file_read_all(path->text, 1 << 16, &size, NULL);

    ck_assert_mem_eq(text, old_game, strlen(old_game));
    assert_contains(text, moves);
    for (const char *at = text; (at = strstr(at, "\n\n[Event")); at++)
        games--;
    ck_assert_int_eq(games, 1);
    free(text);
}

static bool append(const Path *path, const char *moves, TextBuffer *saved)
{
    Game *game = game_from(START_FEN, moves);
    bool added = pgn_file_append_game(path->text, game, NULL, saved, NULL);

    game_destroy(game);
    return added;
}

START_TEST(a_game_in_progress_replaces_only_its_own_last_state)
{
    Path path = scratch_file("a.pgn", old_game, strlen(old_game));
    TextBuffer saved = {0};

    ck_assert(append(&path, "e4", &saved) && append(&path, "e4 e5", &saved));
    assert_holds(&path, 2, "1. e4 e5 *");
    ck_assert(append(&path, "c4", NULL) && append(&path, "e4 e5 f4", &saved));
    assert_holds(&path, 4, "1. c4 *");
    text_buffer_release(&saved);
}
END_TEST

START_TEST(a_full_disk_leaves_the_file_as_it_was)
{
    char padded[5000];
    size_t size = (size_t)sprintf(padded, "%s%4000s\n\n", old_game, "");
    Path path = scratch_file("b.pgn", padded, size);
    TextBuffer saved = {0};

    ck_assert(append(&path, "e4", &saved));
    size += saved.length + 2;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
    ck_assert(!append(&path, "e4 e5 f4", &saved) && !append(&path, "c4", NULL));
    assert_holds(&path, 2, "1. e4 *\n\n");
    text_buffer_release(&saved);
}
END_TEST

START_TEST(no_game_is_added_to_another_kind_of_file)
{
    Path notes = scratch_file("notes", "Buy milk\n", 9);
    Path wide = scratch_file("wide",
                             "\xFF\xFE"
                             "e\0"
                             "4\0",
                             6);

    ck_assert(!pgn_file_check(notes.text, NULL) && !append(&notes, "e4", NULL));
    ck_assert(!pgn_file_check(wide.text, NULL));
    ck_assert(pgn_file_check(scratch_path("new").text, NULL));
    ck_assert(!file_exists(scratch_path("new").text));
}
END_TEST

TEST_MAIN(a_game_in_progress_replaces_only_its_own_last_state,
          a_full_disk_leaves_the_file_as_it_was, no_game_is_added_to_another_kind_of_file)
