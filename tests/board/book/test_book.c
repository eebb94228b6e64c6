#include "board/book/book.h"
#include "board/book/book_maker.h"
#include "board/book/polyglot.h"
#include "board/movegen.h"
#include "tests/support/support.h"

static uint64_t key_after(const char *fen, const char *moves)
{
    Game *game = game_from(fen, moves);
    uint64_t key = polyglot_key(game_position(game));

    game_destroy(game);
    return key;
}

START_TEST(keys_are_those_that_the_format_publishes)
{
    ck_assert_uint_eq(key_after(START_FEN, ""), 0x463b96181691fc9c);
    ck_assert_uint_eq(key_after(START_FEN, "e4"), 0x823c9b50fd114196);
    ck_assert_uint_eq(key_after(START_FEN, "e4 d5"), 0x0756b94461c50fb0);
    ck_assert_uint_eq(key_after(START_FEN, "e4 d5 e5"), 0x662fafb965db29d4);
    ck_assert_uint_eq(key_after(START_FEN, "e4 d5 e5 f5"), 0x22a48b5a8e47ff78);
    ck_assert_uint_eq(key_after(START_FEN, "e4 d5 e5 f5 Ke2"), 0x652a607ca3f242c1);
    ck_assert_uint_eq(key_after(START_FEN, "e4 d5 e5 f5 Ke2 Kf7"), 0x00fdd303c946bdd9);
    ck_assert_uint_eq(key_after(START_FEN, "a4 b5 h4 b4 c4"), 0x3c8123ea7b067637);
    ck_assert_uint_eq(key_after(START_FEN, "a4 b5 h4 b4 c4 bxc3 Ra3"), 0x5c3f9b829b279560);
}
END_TEST

START_TEST(a_pinned_pawn_still_puts_en_passant_in_the_key)
{
    uint64_t played = key_after("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5");

    ck_assert_uint_eq(played, key_after("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2", ""));
    ck_assert_uint_ne(played, key_after("4r1k1/8/8/3pP3/8/8/8/4K3 w - - 0 2", ""));
}
END_TEST

static uint16_t code_of(const char *squares)
{
    return (uint16_t)(square_from_name(squares) << 6 | square_from_name(squares + 2));
}

START_TEST(castling_and_promotion_have_their_own_codes)
{
    Position position = position_from("7k/1P6/8/8/8/8/8/R3K3 w Q - 0 1");
    Move castling = move_in(&position, "O-O-O");

    ck_assert_uint_eq(polyglot_move_code(castling), code_of("e1a1"));
    ck_assert_uint_eq(polyglot_move(&position, code_of("e1a1")), castling);
    ck_assert_uint_eq(polyglot_move(&position, code_of("e1c1")), castling);
    ck_assert_uint_eq(polyglot_move_code(move_in(&position, "b8=N")), code_of("b7b8") | 1 << 12);
    ck_assert_uint_eq(polyglot_move_code(move_in(&position, "b8=Q")), code_of("b7b8") | 4 << 12);
    ck_assert_uint_eq(polyglot_move(&position, code_of("b7b8")), NO_MOVE);
}
END_TEST

START_TEST(no_code_gives_an_illegal_move_and_every_legal_move_has_one)
{
    Position position = position_from("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2");
    int exact = 0;

    for (int code = 0; code <= UINT16_MAX; code++) {
        Move move = polyglot_move(&position, (uint16_t)code);

        if (move != NO_MOVE) {
            ck_assert(move_is_legal(&position, move));
            exact += polyglot_move_code(move) == code;
        }
    }
    ck_assert_int_eq(exact, movegen_count(&position));
}
END_TEST

START_TEST(picks_follow_the_weights_and_avoid_illegal_and_forbidden_moves)
{
    static const struct {
        const char *squares;
        uint16_t weight;
    } entries[] = {{"e2e5", 900}, {"d2d4", 1}, {"e2e4", 2}, {"g2g4", 0}, {"e2e4", 1}, {"a1a1", 9}};
    uint8_t bytes[LENGTH(entries)][POLYGLOT_ENTRY_BYTES];
    Position start = position_from(START_FEN);
    Position other = position_from(KIWIPETE_FEN);
    Random random = {1};
    int kings = 0;
    int queens = 0;

    for (int i = 0; i < LENGTH(entries); i++)
        polyglot_entry_write(
            bytes[i],
            (PolyglotEntry){polyglot_key(&start), code_of(entries[i].squares), entries[i].weight});

    Book *book = book_open_memory((const uint8_t *)bytes, sizeof bytes, NULL);

    for (int i = 0; i < 1000; i++) {
        Move move = book_pick(book, &start, &random);

        kings += move == move_in(&start, "e4");
        queens += move == move_in(&start, "d4");
    }
    ck_assert_int_eq(kings + queens, 1000);
    ck_assert(kings > 700 && kings < 800);
    ck_assert_uint_eq(book_pick(book, &other, &random), NO_MOVE);
    book_close(book);
}
END_TEST

START_TEST(a_file_that_is_no_book_is_refused)
{
    static const uint8_t unsorted[2 * POLYGLOT_ENTRY_BYTES] = {1};
    Error error;

    ck_assert_ptr_null(book_open(scratch_file("empty.bin", "", 0).text, &error));
    assert_contains(error.message, "empty.bin: the book is empty");
    ck_assert_ptr_null(book_open_memory(unsorted, 20, &error));
    assert_contains(error.message, "cut short");
    ck_assert_ptr_null(book_open_memory(unsorted, sizeof unsorted, &error));
    assert_contains(error.message, "entry 2 is out of order");
}
END_TEST

START_TEST(positions_that_the_format_cannot_name_are_not_covered)
{
    Position outer = position_from("4k3/8/8/8/8/8/8/1K3R1R w H - 0 1");
    Position inner = position_from("4k3/8/8/8/8/8/8/1K3R1R w F - 0 1");
    Position small = position_from(variant_start_fen(VARIANT_SMALL));

    ck_assert(polyglot_covers(&outer) && !polyglot_covers(&inner) && !polyglot_covers(&small));
}
END_TEST

static void add_wins(BookMaker *maker, const char *first_move, int games)
{
    PgnGame pgn = {0};
    bool added = true;

    pgn_clear(&pgn);
    pgn_add_move(&pgn, move_in(&pgn.start, first_move));
    pgn.result = RESULT_WHITE_WINS;
    while (games-- > 0)
        added &= book_maker_add_game(maker, &pgn, NULL);
    ck_assert(added);
    pgn_release(&pgn);
}

START_TEST(weights_beyond_sixteen_bits_are_scaled_and_none_is_lost)
{
    BookMaker maker = {.depth = 1, .min_games = 1, .wanted = {true, true}};
    Position start = position_from(START_FEN);
    Path path = scratch_path("heavy.bin");
    FILE *file = fopen(path.text, "wb");
    BookMoves list;

    add_wins(&maker, "a3", 1);
    add_wins(&maker, "d4", 50000);
    add_wins(&maker, "e4", 150000);
    ck_assert_int_eq(book_maker_write(&maker, file).moves, 3);
    fclose(file);

    Book *book = book_open(path.text, NULL);

    book_moves(book, &start, &list);
    ck_assert_int_eq(list.moves[0].weight, 65535);
    ck_assert_int_eq(list.moves[1].weight, 21845);
    ck_assert_int_eq(list.moves[2].weight, 1);
    book_close(book);
    book_maker_release(&maker);
}
END_TEST

TEST_MAIN(keys_are_those_that_the_format_publishes, a_pinned_pawn_still_puts_en_passant_in_the_key,
          castling_and_promotion_have_their_own_codes,
          no_code_gives_an_illegal_move_and_every_legal_move_has_one,
          picks_follow_the_weights_and_avoid_illegal_and_forbidden_moves,
          a_file_that_is_no_book_is_refused, positions_that_the_format_cannot_name_are_not_covered,
          weights_beyond_sixteen_bits_are_scaled_and_none_is_lost)
