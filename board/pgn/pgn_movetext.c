#include <stdio.h>

#include "board/movegen.h"
#include "board/notation/opcode.h"
#include "board/notation/san.h"
#include "board/pgn/pgn_parser.h"
#include "board/pgn/pgn_symbols.h"

void pgn_movetext_add_remark(PgnReader *reader, Word word)
{
    TextBuffer text = {0};

    text_buffer_add_bytes(&text, word.start, (size_t)word.length);
    if (text.failed)
        pgn_parser_fail(reader, "out of memory");
    pgn_add_comment(&reader->game, text_buffer_text(&text));
    text_buffer_release(&text);
}

/*
 * Legal moves with other numbers may be all that shows of a lost line, or of two games run
 * together. One wrong number is a slip of the pen; two in step, or a new start, are not.
 */
static void take_number(PgnReader *reader, int number)
{
    PgnParseState *state = &reader->state;
    int expected = pgn_position(&reader->game)->fullmove_number + state->number_offset;
    int plies = pgn_plies(&reader->game);

    if (state->depth > 0 || number == expected || state->stray_king_line)
        return;
    if (plies <= 1 && pgn_tag(&reader->game, "FEN")) {
        state->number_offset += number - expected;
    } else if (plies == 0) {
        pgn_parser_fail(reader, "the moves do not start at 1, and no FEN tag gives their position");
    } else if (number == 1 && plies > 2) {
        pgn_parser_fail(reader, "the moves start again at 1; are two games run together?");
    } else if (expected == state->misnumbered_move + 1 &&
               number - expected == state->misnumbered_by) {
        pgn_parser_fail(reader, "the move numbers are out of step; are moves missing or repeated?");
    } else {
        pgn_parser_warn(reader, "move %d is numbered %d; are moves missing?", expected, number);
        state->misnumbered_move = expected;
        state->misnumbered_by = number - expected;
    }
}

/* ---- Words */

static void name_move(const PgnReader *reader, Error *error)
{
    error_prefix(error, "move %d%s", pgn_position(&reader->game)->fullmove_number,
                 reader->state.depth ? " of a variation" : "");
}

static void fail_at_move(PgnReader *reader, Error *error)
{
    name_move(reader, error);
    pgn_parser_fail(reader, error->message);
}

static bool parse_in(const PieceLetters *letters, Move *move, const Position *position, Word word,
                     Error *error)
{
    if (!letters)
        return san_parse(move, position, word, error);

    EnglishMove english = piece_letters_translate(letters, word);

    return san_parse(move, position, word_of(english.text), NULL) ||
           error_set(error, "'%.*s' is not one legal move for %s with the letters %s (%s)",
                     WORD_SHOWN(word), color_name(position->side), letters->letters,
                     letters->language);
}

/* A language in which the word is a move other than `english`, or NULL. */
static const char *foreign_reading(const Position *position, Word word, Move english)
{
    const PieceLetters *letters = NULL;
    Move move;

    for (int i = 1; (letters = piece_letters_at(i)); i++) {
        if (parse_in(letters, &move, position, word, NULL) && move != english)
            return letters->language;
    }
    return NULL;
}

static bool parse_move(const PgnReader *reader, Move *move, Word word, Error *error)
{
    const Position *position = pgn_position(&reader->game);

    if (word.length == OPCODE_DIGITS && word_is_opcode(word))
        return opcode_parse(move, position, word, error);
    if (!parse_in(reader->letters, move, position, word, error))
        return false;

    /* English seldom writes the pawn's P, which is a knight in Dutch. */
    return reader->letters || (*word.start != 'P' && *word.start != 'p') ||
           !foreign_reading(position, word, *move) ||
           error_set(error, "'%.*s' may be a pawn's move or a knight's", WORD_SHOWN(word));
}

/* N also marks a novelty, and D a diagram, but not in "2. N f3". */
static bool is_letter_set_apart(const PgnReader *reader, Word word)
{
    const char *rest = text_skip_spaces(pgn_scanner_rest_of_line(&reader->scanner));
    char joined[16];
    Move move;

    if (word.length != 1 || pgn_glyph_of_word(word) == NO_GLYPH)
        return false;
    snprintf(joined, sizeof joined, "%c%.*s", *word.start, (int)strcspn(rest, " \t{()$"), rest);
    return reader->state.after_number || parse_move(reader, &move, word_of(joined), NULL);
}

/* After a game, the kings go to the centre of an electronic board to tell it the result. */
static bool puts_king_in_centre(const PgnReader *reader, Word word)
{
    const char *letters = reader->letters ? reader->letters->letters : "K";
    const char *square = word.start + word.length - 2;

    return reader->state.depth == 0 && word.length >= 3 && word.length <= 4 &&
           *word.start == *letters && (square[0] == 'd' || square[0] == 'e') &&
           (square[1] == '4' || square[1] == '5');
}

static void refuse_word(PgnReader *reader, Word word, Error *error)
{
    const char *language = foreign_reading(pgn_position(&reader->game), word, NO_MOVE);

    if (puts_king_in_centre(reader, word)) {
        name_move(reader, error);
        reader->stray_king = *error;
        reader->state.stray_king_line = reader->scanner.token.line_number;
        return;
    }
    if (!text_is_utf8(word.start))
        error_set(error, "%s; the line is not UTF-8, so " PGN_ENCODING_HINT, error->message);
    else if (language && !reader->letters)
        error_set(error, "%s; name the language of the piece letters, as in --letters %s",
                  error->message, language);
    fail_at_move(reader, error);
}

static void fail_at_stray_king(PgnReader *reader)
{
    pgn_parser_fail_at(reader, reader->state.stray_king_line, reader->stray_king.message);
}

static void take_word(PgnReader *reader, Word word)
{
    PgnGame *game = &reader->game;
    const Position *position = pgn_position(game);
    Word last_letter = {word.start + word.length - 1, 1};
    Move move = NO_MOVE;
    Error error;

    if (reader->state.stray_king_line) {
        if (!puts_king_in_centre(reader, word))
            fail_at_stray_king(reader);
    } else if (parse_move(reader, &move, word, &error)) {
        pgn_add_move(game, move);
    } else if (pgn_word_is_null_move(word) && position->checkers) {
        error_set(&error, "%s is in check and cannot pass", color_name(position->side));
        fail_at_move(reader, &error);
    } else if (pgn_word_is_null_move(word)) {
        pgn_add_move(game, NO_MOVE);
    } else if (is_letter_set_apart(reader, word)) {
        error_set(&error, "'%c' stands alone; join it to its square, or write the glyph $%d",
                  *word.start, pgn_glyph_of_word(word));
        fail_at_move(reader, &error);
    } else if (pgn_glyph_of_word(word) != NO_GLYPH) {
        pgn_add_glyph(game, pgn_glyph_of_word(word));
    } else if (word_is(last_letter, "N") &&
               parse_move(reader, &move, (Word){word.start, word.length - 1}, NULL)) {
        pgn_add_move(game, move);
        pgn_add_glyph(game, pgn_glyph_of_word(last_letter));
    } else if (pgn_word_is_remark(word)) {
        pgn_movetext_add_remark(reader, word);
    } else if (!word_is(word, "ep")) {
        refuse_word(reader, word, &error);
    }
}

/* For speed alone: it stops before anything that needs more thought than a legal move does. */
static void take_plain_moves(PgnReader *reader)
{
    PgnGame *game = &reader->game;
    PgnPlainMove plain;
    Move move;

    while (!game->failure && pgn_scanner_peek_move(&reader->scanner, &plain)) {
        const Position *position = pgn_position(game);
        int expected = position->fullmove_number + reader->state.number_offset;

        if ((plain.number && plain.number != expected) ||
            !parse_move(reader, &move, plain.word, NULL))
            return;
        pgn_add_move(game, move);
        pgn_scanner_pass_move(&reader->scanner, &plain);
        reader->state.moves_seen++;
    }
}

/* ---- Results */

static void take_result(PgnReader *reader, const PgnToken *token)
{
    PgnGame *game = &reader->game;
    Result result = (Result)token->number;

    if (reader->state.depth > 0) { /* A quoted game's. */
        if (result != RESULT_NONE)
            pgn_add_comment(game, result_text(result));
        return;
    }
    if (game->result == RESULT_NONE)
        game->result = result;
    else if (result != game->result && result != RESULT_NONE)
        reader->state.stated_result = result;
    reader->state.stage = AFTER_RESULT;
}

/* What a mate or a stalemate at the end of the main line makes the result. */
static Result result_on_board(const PgnGame *game)
{
    const Position *position = pgn_position(game);

    if (movegen_count(position) > 0)
        return RESULT_NONE;
    return position->checkers ? result_win_for(opponent_of(position->side)) : RESULT_DRAW;
}

static void correct_result(PgnGame *game, Result result)
{
    if (result != game->result)
        pgn_set_tag(game, "OriginalResult", result_text(game->result));
    game->result = result;
}

void pgn_movetext_finish(PgnReader *reader)
{
    PgnGame *game = &reader->game;
    const PgnParseState *state = &reader->state;

    if (state->stray_king_line && game->result == RESULT_NONE)
        fail_at_stray_king(reader);
    if (state->broken || game->result == RESULT_NONE)
        return;

    Result shown = result_on_board(game);

    if (state->stated_result != RESULT_NONE) {
        pgn_parser_warn(reader, "the moves end in %s but the Result tag says %s; it counts as %s",
                        result_text(state->stated_result), result_text(game->result),
                        result_text(shown));
        correct_result(game, shown);
    } else if (shown != RESULT_NONE && shown != game->result) {
        pgn_parser_warn(reader, "the result %s contradicts the %s on the board; it counts as %s",
                        result_text(game->result), shown == RESULT_DRAW ? "stalemate" : "mate",
                        result_text(shown));
        correct_result(game, shown);
    }
    if (state->stray_king_line)
        pgn_parser_warn(reader,
                        "%.100s; this last king move is left out, as an electronic board records "
                        "one when the kings are put in the centre",
                        reader->stray_king.message);
}

/* A forfeit may end in 0-0 or +/-, which are otherwise castling and a glyph. */
static bool is_irregular_result(const PgnReader *reader, const PgnToken *token)
{
    const PgnParseState *state = &reader->state;

    if ((token->kind != TOKEN_WORD && token->kind != TOKEN_GLYPH) || state->after_number ||
        state->depth > 0 || (state->moves_seen > 0 && *token->word.start != '0'))
        return false;

    const char *tag = pgn_tag(&reader->game, "Result");

    return tag && *tag && strncmp(token->word.start, tag, strlen(tag)) == 0 &&
           !*text_skip_spaces(token->word.start + strlen(tag));
}

static void take_parenthesis(PgnReader *reader, const PgnToken *token)
{
    PgnParseState *state = &reader->state;

    if (state->stray_king_line)
        fail_at_stray_king(reader);
    if (token->kind == TOKEN_OPEN) {
        if (state->depth == 0)
            state->variation_line = token->line_number;
        state->depth = int_min(state->depth + 1, PGN_MAX_ITEMS);
        if (pgn_current_line(&reader->game)->plies == 0)
            pgn_parser_fail(reader, "a variation opens before the move that it would replace");
        if (!state->broken)
            pgn_open_variation(&reader->game);
    } else if (state->depth == 0) {
        pgn_parser_fail(reader, "a ) closes no variation");
    } else {
        state->depth--;
        if (!state->broken)
            pgn_close_variation(&reader->game);
    }
}

void pgn_movetext_take(PgnReader *reader, const PgnToken *token)
{
    PgnParseState *state = &reader->state;

    state->last_line = token->line_number;
    if (is_irregular_result(reader, token)) {
        pgn_scanner_skip_text(&reader->scanner);
        state->stage = AFTER_RESULT;
    } else if (token->kind == TOKEN_WORD) {
        state->moves_seen++;
        if (!state->broken)
            take_word(reader, token->word);
        if (!state->broken && !state->stray_king_line)
            take_plain_moves(reader);
    } else if (token->kind == TOKEN_NUMBER) {
        take_number(reader, token->number);
    } else if (token->kind == TOKEN_GLYPH) {
        pgn_add_glyph(&reader->game, token->number);
    } else if (token->kind == TOKEN_RESULT) {
        take_result(reader, token);
    } else if (pgn_token_is_bad(token)) {
        pgn_parser_fail(reader, token->text);
    } else {
        take_parenthesis(reader, token);
    }
    state->after_number = token->kind == TOKEN_NUMBER;
}
