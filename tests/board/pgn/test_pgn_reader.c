#include <stdlib.h>

#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"
#include "tests/support/support.h"

#define GOOD_GAME "[Event \"good\"]\n\n1. d4 {fine} *\n"
#define GOOD_MOVES "1. d4 {fine} *"

/* Each game's movetext, or its error, with any warning before it; joined by " | ". */
static const char *digest_bytes(const char *bytes, size_t size)
{
    static TextBuffer digest;
    PgnReader *reader = pgn_reader_create_from_memory("f", bytes, size, NULL);
    Error error;

    text_buffer_clear(&digest);
    for (PgnStatus status = PGN_GAME; status != PGN_END;) {
        TextBuffer text = {0};

        status = pgn_reader_next(reader, &error);
        if (pgn_reader_warning(reader)) {
            text_buffer_add(&digest, digest.length ? " | " : "");
            text_buffer_add(&digest, pgn_reader_warning(reader));
        }
        text_buffer_add(&digest, digest.length && status != PGN_END ? " | " : "");
        if (status == PGN_BROKEN)
            text_buffer_add(&digest, error.message);
        if (status == PGN_GAME) {
            ck_assert(pgn_format(&text, pgn_reader_game(reader), NULL));
            for (const char *at = strstr(text.text, "\n\n") + 2; at[2]; at++)
                text_buffer_add_char(&digest, (char)(*at == '\n' ? ' ' : *at));
        }
        text_buffer_release(&text);
    }
    pgn_reader_destroy(reader);
    return text_buffer_text(&digest);
}

static void check_cases(const char *const cases[][2], int count)
{
    for (int i = 0; i < count; i++) {
        const char *found = digest_bytes(cases[i][0], strlen(cases[i][0]));

        ck_assert_str_eq(found, cases[i][1]);
    }
}

START_TEST(moves_are_read_however_they_are_numbered_and_spaced)
{
    static const char *const cases[][2] = {
        {"1.e4 1...e5 2 Nf3 2. ... Nc6 3.Bb5 3…a6*", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *"},
        {"e2e4, e7e5, g1f3", "1. e4 e5 2. Nf3 *"},
        {"005254 005755", "1. e4 e5 *"},
        {"1.\u00A0e4\u2009e5\t2.\n\nNf3\r\r\n\x1A", "1. e4 e5 2. Nf3 *"},
        {"1.e4 a6 2.e5 d5 3.exd6 e.p. *", "1. e4 a6 2. e5 d5 3. exd6 *"},
        {"1.e4 a6 2.e5 d5 3.exd6e.p.! *", "1. e4 a6 2. e5 d5 3. exd6 $1 *"},
        {"1.e4 a6 2.e5 d5 3.exd6 ep *", "1. e4 a6 2. e5 d5 3. exd6 *"},
        {"1.e4 a6 2.e5 d5 3.exd6(e.p.) *", "1. e4 a6 2. e5 d5 3. exd6 *"},
        {"1. e4 -- 2. d4 Z0 3. c4 0000 4. b4 @@@@ 5. a4 null",
         "1. e4 -- 2. d4 -- 3. c4 -- 4. b4 -- 5. a4 -- *"},
        {"1.f3 e5 2.g4 Qh4++ 0-1", "1. f3 e5 2. g4 Qh4# 0-1"},
        {"1.f3 e5 2.g4 ♛h4‡0-1", "1. f3 e5 2. g4 Qh4# 0-1"},
        {"[FEN \"r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1\"] 1.0-0 0-0-0 2.h8(Q)(2.h8N) 1-0",
         "1. O-O O-O-O 2. h8=Q (2. h8=N) 1-0"}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(glyphs_comments_and_variations_are_kept)
{
    static const char *const cases[][2] = {
        {"1. e4!! e5?! 2. Nf3$14$200 Nc6 ⩲ 3. Bb5+- a6= 4. Ba4 -/+ b5N 5. Bb3 TN ∞",
         "1. e4 $3 e5 $6 2. Nf3 $14 $200 Nc6 $14 3. Bb5 $18 a6 $10 4. Ba4 $17 b5 $146 "
         "5. Bb3 $146 $13 *"},
        {"{a}1.e4{b\n\n%c ; ( 1-0}{}e5 ; d } e\n% escaped\n2.Nf3(=)",
         "{a} 1. e4 {b %c ; ( 1-0} 1... e5 {d ) e} 2. Nf3 {draw offered} *"},
        {"1. e4 {a {b} c} e5 {d { e} 2. d4 {f}", "1. e4 {a (b) c} 1... e5 {d ( e} 2. d4 {f} *"},
        {"1. e4 {see\n[%clk 0:01]\n[Event \"x\"]\n1. d4} e5",
         "1. e4 {see [%clk 0:01] [Event \"x\"] 1. d4} 1... e5 *"},
        {"1.e4(1.d4 d5(1...f5 2.g3)2.c4)({or}$142 1.c4 1-0)e5",
         "1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4) ({or} $142 1. c4 {1-0}) 1... e5 *"},
        {"1. e4 {\x01} () ({words}) e5 White resigns",
         "1. e4 {words} 1... e5 {White} {resigns} *"}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(results_are_read_in_every_spelling)
{
    static const char *const cases[][2] = {
        {"1. e4 ½-½ 1. e4 1/2 1. e4 0.5-0.5 1. e4 ½–½",
         "1. e4 1/2-1/2 | 1. e4 1/2-1/2 | 1. e4 1/2-1/2 | 1. e4 1/2-1/2"},
        {"1. e4 1–0\n1. e4 0:1\n1. e4 1 - 0 1-0", "1. e4 1-0 | 1. e4 0-1 | 1. e4 1-0"},
        {"[Result \"0-1\"]\n1. e4 *", "1. e4 0-1"},
        {"[Result \"*\"]\n1. e4 1-0 (on time)", "1. e4 {(on time)} 1-0"},
        {"[Result \"0-0\"]\n\n0-0\n\n[Result \"+/-\"]\n\n+/-\n" GOOD_GAME, "* | * | " GOOD_MOVES}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(games_are_told_apart_without_the_usual_signs)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"[Event \"a\"]\n1. e4\n" GOOD_GAME, "1. e4 * | " GOOD_MOVES},
        {"[Event \"a\"][Site \"b\"] 1. e4 1-0" GOOD_GAME, "1. e4 1-0 | " GOOD_MOVES},
        {"[Event \"a\"]\n[Site \"b\"]\n" GOOD_GAME, "* | " GOOD_MOVES},
        {"[Event \"a\"]\n\n[Site \"b\"] ; c\n\n[Round \"1\"]\n\n1. e4 *", "{c} 1. e4 *"},
        {"1. e4\n1... e5\n1. d4\n\n1. c4\n1. ... c5", "1. e4 e5 * | 1. d4 * | 1. c4 c5 *"},
        {"1. e4 * {after}\n\n{before}\n" GOOD_GAME "\n{last}",
         "1. e4 {after} * | {before} 1. d4 {fine} {last} *"},
        {"[White \"a\"]\n[Result \"1-0\"]\n\n[Date \"?\"]\n[Black \"b\"]\n\n1. e4 *",
         "1-0 | 1. e4 *"},
        {"1. e4 1-0\xEF\xBB\xBF" GOOD_GAME, "1. e4 1-0 | " GOOD_MOVES},
        {"[pgn][Event \"a\"]<br />1. e4<br>\n[/pgn]\n", "1. e4 *"}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(what_is_doubtful_is_read_with_a_warning)
{
    static const char *const cases[][2] = {
        {"Subject: my {games\n-----\nRound1\n" GOOD_GAME "Regards",
         "f:1: text outside any game is skipped | " GOOD_MOVES
         " | f:7: text outside any game is skipped"},
        {"1. e4 e5\n3. d4 d5 3. c4", "f:2: move 2 is numbered 3; are moves missing? | "
                                     "1. e4 e5 2. d4 d5 3. c4 *"},
        {"[Result \"1-0\"]\n1. f3 e5 2. g4 Qh4# 1-0\n" GOOD_GAME,
         "f:2: the result 1-0 contradicts the mate on the board; it counts as 0-1 | "
         "1. f3 e5 2. g4 Qh4# 0-1 | " GOOD_MOVES},
        {"1. e4 e5 2. Ke4 Ke5 1-0",
         "f:1: move 2: 'Ke4' is not a legal move for White; this last king move is left out, as an "
         "electronic board records one when the kings are put in the centre | 1. e4 e5 1-0"},
        {"[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 40\"]\n1. Ra2 Kd8 2. Ra3", "40. Ra2 Kd8 41. Ra3 *"},
        {"[Result \"1-0\"]\n1. e4 0-1",
         "f:2: the moves end in 0-1 but the Result tag says 1-0; it counts as * | 1. e4 *"},
        {"[Result \"1-0\"]\n1. e4",
         "f:2: the file ends before the game's result; is it cut short? | 1. e4 1-0"},
        {"[Event \"a\"]\n[Site \"b\"]\n[Site \"c\"]\n*",
         "f:3: the tag Site is repeated; its last value is kept | *"}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(a_broken_game_is_reported_and_the_next_is_read)
{
    static const char *const cases[][2] = {
        {"1. e4 e5\n2. Ke3 Nc6 *", "f:3: move 2: 'Ke3' is not a legal move for White"},
        {"1. e4 (1. Sf3) e5", "f:2: move 1 of a variation: 'Sf3' is not a move"},
        {"1. e4 f5 2. Qh5+ -- *", "f:2: move 2: Black is in check and cannot pass"},
        {"1. e4 {open\ne5 *", "f:2: the comment that starts here has no closing }"},
        {"1. e4 (1. d4\nd5 *", "f:2: the variation that starts here has no closing )"},
        {"1. e4 e5 2. N f3 *", "f:2: move 2: 'N' stands alone"},
        {"1. e4 N f6 *", "f:2: move 1: 'N' stands alone"},
        {"1. e4 e5 2. Pf3 *", "f:2: move 2: 'Pf3' may be a pawn's move or a knight's; name the "
                              "language of the piece letters, as in --letters nl"},
        {"1. e4 \xBD-\xBD", "f:2: move 1: '?' is not a move; the line is not UTF-8, so name"},
        {"1. e4 e5 2. Nf3 Nc6 1. d4 *", "f:2: the moves start again at 1"},
        {"1. e4 e5 2. Ke4 Nc6 1-0", "f:2: move 2: 'Ke4' is not a legal move"},
        {"1. e4 e5 2. Ke4 *", "f:2: move 2: 'Ke4' is not a legal move"},
        {"1. e4 ) *", "f:2: a ) closes no variation"},
        {"1. e4 } *", "f:2: a } closes no comment"},
        {"(1. d4) 1. e4 *", "f:2: a variation opens before the move that it would replace"},
        {"1. e4 $256 *", "f:2: a $ needs a glyph's number, from 0 to 255"},
        {"1. e4 e5 1-0 2. Nf3 *", "f:2: moves follow the result"},
        {"1. e4\n[Diagram]\n1... e5 *", "f:3: a [ among the moves"},
        {"[Site \"open\n[Round \"1\"]\n1. e4 *", "f:2: the tag is not like [Name \"value\"]"},
        {"[Site \"open\n\n1. e4 *", "f:2: the tag is not like"},
        {"[Variant \"Atomic\"]\n\n1. e4 *", "f:2: the variant 'Atomic' is not chess"},
        {"[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n\n*", "f:2: the FEN tag: "}};

    for (int i = 0; i < LENGTH(cases); i++) {
        char text[256];

        snprintf(text, sizeof text, "[Event \"bad\"]\n%s\n\n" GOOD_GAME, cases[i][0]);

        const char *found = digest_bytes(text, strlen(text));

        ck_assert_msg(strstr(found, cases[i][1]) == found, "%s", found);
        ck_assert_pstr_eq(strstr(found, " | "), " | " GOOD_MOVES);
    }
}
END_TEST

START_TEST(an_open_comment_swallows_no_game_and_upsets_no_line_number)
{
    static const char *const cases[][2] = {
        {"1. e4 {open\n[Event \"a\"]\n1. c4 *\n[Event \"b\"]\n1. Ke2 *\n",
         "f:1: the comment that starts here has no closing } | 1. c4 * | "
         "f:5: move 1: 'Ke2' is not a legal move for White"},
        {"1. e4 {open 1-0\n\n1. d4 {x} 0-1",
         "f:1: the comment that starts here has no closing } | 1. d4 {x} 0-1"},
        {"1. e4 {open\n[Event \"a\"]\n1. c4 {again\n" GOOD_GAME,
         "f:1: the comment that starts here has no closing } | "
         "f:3: the comment that starts here has no closing } | " GOOD_MOVES}};

    check_cases(cases, LENGTH(cases));
}
END_TEST

START_TEST(a_broken_first_tag_swallows_no_game)
{
    static const char *const texts[] = {"[Event \"a\n\n*\n\n" GOOD_GAME,
                                        "[Event \"a\"\n*\n" GOOD_GAME,
                                        "[Event \"a\n[Site \"b\"]\n\n" GOOD_GAME};

    for (int i = 0; i < LENGTH(texts); i++)
        ck_assert_str_eq(
            digest_bytes(texts[i], strlen(texts[i])),
            "f:1: the tag is not like [Name \"value\"], or is over 4 KiB | " GOOD_MOVES);
}
END_TEST

START_TEST(what_is_not_a_game_is_never_taken_for_one)
{
    static const char damaged[] = "[Event \"a\"]\n1. e4 \0\0\n2. d4 *\n" GOOD_GAME;
    static const char *const cases[][2] = {
        {"{\"moves\":\"e4 e5\"}\n", "f:1: there is no game in this text; is it PGN?"},
        {"1. e4 e5\n3. d4 d5 4. c4",
         "f:2: move 2 is numbered 3; are moves missing? | f:2: the "
         "move numbers are out of step; are moves missing or repeated?"},
        {"Dear reader,\nthis is a letter.", "f:2: there is no game in this text; is it PGN?"},
        {"1. e4 e5 1-0\n2. Nf3 *",
         "1. e4 e5 1-0 | f:2: the moves do not start at 1, and no FEN tag gives their position"}};

    check_cases(cases, LENGTH(cases));
    ck_assert_str_eq(digest_bytes(damaged, sizeof damaged - 1),
                     "f:2: the line holds a NUL byte; is this a text file? UTF-16 needs a "
                     "byte-order mark at the start of the file | " GOOD_MOVES);
}
END_TEST

static void check_tag(const char *text, const char *name, const char *value)
{
    PgnReader *reader = pgn_reader_create_from_memory("f", text, strlen(text), NULL);
    Error error;

    ck_assert_msg(pgn_reader_next(reader, &error) == PGN_GAME, "%s: %s", text, error.message);
    ck_assert_pstr_eq(pgn_tag(pgn_reader_game(reader), name), value);
    pgn_reader_destroy(reader);
}

START_TEST(tag_values_survive_bad_quoting)
{
    static const char *const cases[][2] = {
        {"[Event \"a \\\"b\\\"] \\\\\"]", "a \"b\"] \\"},
        {"[Event \"The \"Big\" one\"]", "The \"Big\" one"},
        {"[Event \"a [\"b\"] c\"]", "a [\"b\"] c"},
        {"[Event \"C:\\games\\\"]", "C:\\games\\"},
        {"[Event \"Cup \\\"] [Site \"x\"]", "Cup \\"},
        {"[Event \"O\\'Neil\"] 1. e4 {\"x\"]}", "O'Neil"},
        {"  [ event\t\"\" ]", ""},
        {"[Event\"a\"]", "a"},
        {"[Event “curled”]", "curled"},
        {"[Event \"“kept”\"]", "“kept”"},
        {"[Event no quotes]", "no quotes"},
        {"[Event 'single']", "single"},
        {"[Event \"wrapped\nby mail\"]\n1. e4", "wrapped by mail"},
        {"[Event \"R\xE9ti\"]", "R\xE9ti"}};

    for (int i = 0; i < LENGTH(cases); i++)
        check_tag(cases[i][0], "Event", cases[i][1]);
    check_tag("[FEN \"4k3/8/8/8/8/8/8/4K3 b\"]", "FEN", "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
    check_tag("[Result \"0-0\"]", "OriginalResult", "0-0");
}
END_TEST

static Variant variant_of(const char *text)
{
    Error error;
    Game *game = pgn_parse_game(text, strlen(text), NULL, &error);

    ck_assert_msg(game, "%s", error.message);

    Variant variant = game_variant(game);

    game_destroy(game);
    return variant;
}

START_TEST(the_variant_comes_from_its_tag_or_from_the_position)
{
#define ARRAY_FEN "[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w "
    ck_assert_int_eq(variant_of(ARRAY_FEN "KQkq - 0 1\"] 1. O-O"), VARIANT_CHESS960);
    ck_assert_int_eq(variant_of(ARRAY_FEN "GBgb - 0 1\"] 1. f1g1"), VARIANT_CHESS960);
    ck_assert_int_eq(variant_of(ARRAY_FEN "- - 0 1\"]"), VARIANT_CHESS);
    ck_assert_int_eq(variant_of("[FEN \"r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1\"]"), VARIANT_CHESS);
    ck_assert_int_eq(variant_of("[Variant \"Fischer Random\"]"), VARIANT_CHESS960);
    ck_assert_int_eq(variant_of("[Variant \"From Position\"][FEN \"\"] 1. e4"), VARIANT_CHESS);
    ck_assert_int_eq(variant_of("[Variant \"small\"] 1. e3 d4"), VARIANT_SMALL);
}
END_TEST

static const char *digest_repeated(const char *start, const char *part, int times)
{
    TextBuffer text = {0};

    text_buffer_add(&text, start);
    while (times-- > 0)
        text_buffer_add(&text, part);
    text_buffer_add(&text, "\n" GOOD_GAME);

    const char *found = digest_bytes(text.text, text.length);

    text_buffer_release(&text);
    ck_assert_pstr_eq(strstr(found, " | "), " | " GOOD_MOVES);
    return found;
}

START_TEST(a_game_beyond_a_limit_is_skipped)
{
    assert_contains(digest_repeated("e4 ", "(d4 ", PGN_MAX_NESTING + 1), "nested");
    assert_contains(digest_repeated("e4 ", "! ", PGN_MAX_ITEMS), "a million");
    assert_contains(digest_repeated("e4 ", "-- ", MAX_GAME_PLIES), "250000 plies");
    assert_contains(digest_repeated("e4 {", "words\n", 200000), "1 MiB");
}
END_TEST

TEST_MAIN(moves_are_read_however_they_are_numbered_and_spaced,
          glyphs_comments_and_variations_are_kept, results_are_read_in_every_spelling,
          games_are_told_apart_without_the_usual_signs, what_is_doubtful_is_read_with_a_warning,
          a_broken_game_is_reported_and_the_next_is_read,
          an_open_comment_swallows_no_game_and_upsets_no_line_number,
          a_broken_first_tag_swallows_no_game, what_is_not_a_game_is_never_taken_for_one,
          tag_values_survive_bad_quoting, the_variant_comes_from_its_tag_or_from_the_position,
          a_game_beyond_a_limit_is_skipped)
