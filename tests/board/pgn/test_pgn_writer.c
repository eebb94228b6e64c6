#include <stdlib.h>

#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"
#include "tests/support/support.h"

START_TEST(a_game_is_written_in_export_format)
{
    Game *game = game_from(START_FEN, "f3 e5 g4 Qh4");
    char *text = pgn_format_game(game,
                                 (PgnTag[]){{"TimeControl", "60"},
                                            {"white", "A \"B\" \\\n[C]"},
                                            {"Result", "1-0"},
                                            {"Black", NULL},
                                            {"ECO", "A00"},
                                            {0}},
                                 NULL);

    ck_assert_str_eq(text, "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n"
                           "[White \"A \\\"B\\\" \\\\ [C]\"]\n[Black \"?\"]\n[Result \"0-1\"]\n"
                           "[ECO \"A00\"]\n[TimeControl \"60\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n");
    free(text);
    game_destroy(game);
}
END_TEST

static void add_random_notes(PgnGame *pgn, Random *random)
{
    static const char *const comments[] = {"short", "} {", "[%clk 0:10:00] [%eval 0.5]",
                                           "100 % sure [Event \"x\"]\nof it, naïvely"};

    if (random_below(random, 6) == 0)
        pgn_add_glyph(pgn, random_below(random, 256));
    if (random_below(random, 4) == 0)
        pgn_add_comment(pgn, comments[random_below(random, LENGTH(comments))]);
}

static void add_random_line(PgnGame *pgn, Random *random, int plies)
{
    for (Move move; plies-- > 0 && (move = random_legal_move(pgn_position(pgn), random));) {
        bool passes = !pgn_position(pgn)->checkers && random_below(random, 40) == 0;

        pgn_add_move(pgn, passes ? NO_MOVE : move);
        add_random_notes(pgn, random);
        if (pgn->depth < 3 && random_below(random, 8) == 0) {
            pgn_open_variation(pgn);
            add_random_line(pgn, random, 1 + random_below(random, 6));
            pgn_close_variation(pgn);
        }
    }
}

static void make_random_game(PgnGame *pgn, Random *random, int plies)
{
    Variant variant = (Variant)random_below(random, 3);
    Position start = position_from(variant_start_fen(variant));

    if (variant == VARIANT_CHESS960)
        position_start_chess960(&start, random_below(random, 960));
    if (variant == VARIANT_CHESS && random_below(random, 2))
        start = position_from("r3k2r/1P6/8/8/3pP3/8/6p1/R3K2R b KQkq e3 0 30");
    pgn_clear(pgn);
    pgn_set_start(pgn, &start, variant);
    pgn->result = (Result)random_below(random, 4);
    add_random_line(pgn, random, plies);
    if (movegen_count(pgn_position(pgn)) == 0)
        pgn->result = RESULT_NONE; /* A random one would contradict the board. */
}

static void check_lines(const char *text)
{
    for (const char *line = strstr(text, "\n\n") + 2; *line; line = strchr(line, '\n') + 1) {
        ck_assert_int_le(strcspn(line, "\n"), 79);
        ck_assert(line[0] != '%' && line[0] != ' ' && (line[0] != '[' || line[1] == '%'));
    }
}

/* What was read must be written, and then read and written again without a change. */
static void check_reads_back(const PgnGame *pgn)
{
    TextBuffer first = {0};
    TextBuffer second = {0};
    Error error;

    ck_assert(pgn_format(&first, pgn, NULL));

    PgnReader *reader = pgn_reader_create_from_memory("f", first.text, first.length, NULL);
    const PgnGame *read = pgn_reader_game(reader);

    ck_assert_msg(pgn_reader_next(reader, &error) == PGN_GAME, "%s", error.message);
    ck_assert_ptr_null(pgn_reader_warning(reader));
    ck_assert_int_eq(read->variant, pgn->variant);
    ck_assert_int_eq(pgn_plies(read), pgn_plies(pgn));
    ck_assert_uint_eq(pgn_position(read)->key, pgn_position(pgn)->key);
    ck_assert(pgn_format(&second, read, NULL));
    ck_assert_msg(strcmp(first.text, second.text) == 0, "%.1500s", first.text);
    ck_assert_int_eq(pgn_reader_next(reader, &error), PGN_END);
    pgn_reader_destroy(reader);
    text_buffer_release(&first);
    text_buffer_release(&second);
}

START_TEST(random_games_keep_to_the_format_and_read_back)
{
    Random random = {1};
    PgnGame pgn = {0};
    TextBuffer text = {0};

    for (int i = 0; i < 200; i++) {
        make_random_game(&pgn, &random, 80);
        text_buffer_clear(&text);
        ck_assert(pgn_format(&text, &pgn, NULL));
        check_lines(text.text);
        check_reads_back(&pgn);
    }
    text_buffer_release(&text);
    pgn_release(&pgn);
}
END_TEST

START_TEST(whatever_is_read_from_damaged_text_reads_back)
{
    static const char damage[] = "[]{}()\"\\;%$*-+=./10 \n\r\xE2\x80\x99\xC2\xBD";
    Random random = {2};
    PgnGame pgn = {0};
    TextBuffer text = {0};
    int counts[PGN_END] = {0};

    for (int i = 0; i < 3000; i++) {
        text_buffer_clear(&text);
        for (int game = 0; game < 2; game++) {
            make_random_game(&pgn, &random, 8);
            pgn_format(&text, &pgn, NULL);
        }
        for (int hit = 0; hit < 4; hit++)
            text.text[random_below(&random, (int)text.length)] =
                damage[random_below(&random, LENGTH(damage))];

        PgnReader *reader = pgn_reader_create_from_memory("f", text.text, text.length, NULL);

        for (PgnStatus status; (status = pgn_reader_next(reader, NULL)) != PGN_END;) {
            counts[status]++;
            if (status == PGN_GAME)
                check_reads_back(pgn_reader_game(reader));
        }
        pgn_reader_destroy(reader);
    }
    ck_assert_int_gt(counts[PGN_GAME], 500);
    ck_assert_int_gt(counts[PGN_BROKEN], 500);
    text_buffer_release(&text);
    pgn_release(&pgn);
}
END_TEST

START_TEST(a_saved_game_loads_with_its_start_and_result)
{
    Game *game = game_from("4k3/8/8/8/8/8/8/R3K3 b Q - 3 20", "Kf8 O-O-O");
    Path path = scratch_path("saved.pgn");
    FILE *file = fopen(path.text, "wb");
    Result result = RESULT_NONE;
    Error error;

    game_declare(game, RESULT_WHITE_WINS, ENDING_RESIGNATION);
    ck_assert(pgn_write_game(file, game, NULL, NULL));
    fclose(file);
    game_destroy(game);

    game = pgn_load_game(path.text, &result, NULL);

    FenText last = fen_format(game_position(game));

    ck_assert_str_eq(last.text, "5k2/8/8/8/8/8/8/2KR4 b - - 5 21");
    ck_assert_int_eq(result, RESULT_WHITE_WINS);
    ck_assert_ptr_null(pgn_parse_game("\n", 1, NULL, &error));
    assert_contains(error.message, "no game");
    game_destroy(game);
}
END_TEST

static TextBuffer with_comment(const char *comment)
{
    PgnGame pgn = {0};
    TextBuffer text = {0};

    pgn_clear(&pgn);
    pgn_add_comment(&pgn, comment);
    ck_assert(pgn_format(&text, &pgn, NULL));
    pgn_release(&pgn);
    return text;
}

START_TEST(runs_of_spaces_do_not_change_where_a_comment_wraps)
{
    char comment[256];
    TextBuffer texts[2];

    for (int i = 0; i < 2; i++) {
        snprintf(comment, sizeof comment, "%066d [%%cal Ge2e4%*sGd2d4]", 0, 1 + 60 * i, "");
        texts[i] = with_comment(comment);
    }
    ck_assert_str_eq(texts[0].text, texts[1].text);
    text_buffer_release(&texts[0]);
    text_buffer_release(&texts[1]);
}
END_TEST

START_TEST(a_value_that_looks_like_two_tags_reads_back_as_one)
{
    static const char value[] = "a\"] [Black \"b";
    Game *game = game_from(START_FEN, "e4");
    char *text = pgn_format_game(game, (PgnTag[]){{"White", value}, {0}}, NULL);
    PgnReader *reader = pgn_reader_create_from_memory("", text, strlen(text), NULL);

    ck_assert_int_eq(pgn_reader_next(reader, NULL), PGN_GAME);
    ck_assert_str_eq(pgn_tag(pgn_reader_game(reader), "White"), value);
    pgn_reader_destroy(reader);
    free(text);
    game_destroy(game);
}
END_TEST

TEST_MAIN(a_value_that_looks_like_two_tags_reads_back_as_one,
          runs_of_spaces_do_not_change_where_a_comment_wraps, a_game_is_written_in_export_format,
          random_games_keep_to_the_format_and_read_back,
          whatever_is_read_from_damaged_text_reads_back,
          a_saved_game_loads_with_its_start_and_result)
