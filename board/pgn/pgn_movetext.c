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

/* Moves that are legal but misnumbered may be all that shows of a lost line. */
static void take_number(PgnReader *reader, int number)
{
    PgnParseState *state = &reader->state;
    int expected = pgn_position(&reader->game)->fullmove_number;

    if (state->depth > 0 || number == expected + state->number_offset)
        return;

    bool is_set_up = pgn_tag(&reader->game, "FEN") != NULL;

    if (!is_set_up && pgn_plies(&reader->game) == 0 && number > 1)
        pgn_parser_fail(reader, "the moves do not start at 1, and no FEN tag gives their position");
    else if (!is_set_up || pgn_plies(&reader->game) > 1)
        pgn_parser_warn(reader, "move %d is numbered %d; are moves missing?",
                        expected + state->number_offset, number);
    state->number_offset = number - expected;
}

static void fail_at_move(PgnReader *reader, Error *error)
{
    const Position *position = pgn_position(&reader->game);

    error_prefix(error, "move %d%s", position->fullmove_number,
                 reader->state.depth ? " of a variation" : "");
    pgn_parser_fail(reader, error->message);
}

static void take_word(PgnReader *reader, Word word)
{
    PgnGame *game = &reader->game;
    const Position *position = pgn_position(game);
    Word last_letter = {word.start + word.length - 1, 1};
    Move move = NO_MOVE;
    Error error;

    if (san_parse(&move, position, word, &error) ||
        (word_is_opcode(word) && opcode_parse(&move, position, word, &error))) {
        pgn_add_move(game, move);
    } else if (pgn_word_is_null_move(word) && position->checkers) {
        error_set(&error, "%s is in check and cannot pass", color_name(position->side));
        fail_at_move(reader, &error);
    } else if (pgn_word_is_null_move(word)) {
        pgn_add_move(game, NO_MOVE);
    } else if (pgn_glyph_of_word(word) != NO_GLYPH) {
        pgn_add_glyph(game, pgn_glyph_of_word(word));
    } else if (word_is(last_letter, "N") &&
               san_parse(&move, position, (Word){word.start, word.length - 1}, NULL)) {
        pgn_add_move(game, move);
        pgn_add_glyph(game, pgn_glyph_of_word(last_letter));
    } else if (pgn_word_is_remark(word)) {
        pgn_movetext_add_remark(reader, word);
    } else if (!word_is(word, "ep")) {
        fail_at_move(reader, &error);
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
            !san_parse(&move, position, plain.word, NULL))
            return;
        pgn_add_move(game, move);
        pgn_scanner_pass_move(&reader->scanner, &plain);
        reader->state.moves_seen++;
    }
}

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
        pgn_parser_warn(reader, "the moves end in %s but the Result tag, which is kept, says %s",
                        result_text(result), result_text(game->result));
    reader->state.stage = AFTER_RESULT;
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

    if (is_irregular_result(reader, token)) {
        pgn_scanner_skip_text(&reader->scanner);
        state->stage = AFTER_RESULT;
    } else if (token->kind == TOKEN_WORD) {
        state->moves_seen++;
        if (!state->broken)
            take_word(reader, token->word);
        if (!state->broken)
            take_plain_moves(reader);
    } else if (token->kind == TOKEN_NUMBER) {
        take_number(reader, token->number);
    } else if (token->kind == TOKEN_GLYPH) {
        pgn_add_glyph(&reader->game, token->number);
    } else if (token->kind == TOKEN_RESULT) {
        take_result(reader, token);
    } else if (token->kind == TOKEN_BAD) {
        pgn_parser_fail(reader, token->text);
    } else {
        take_parenthesis(reader, token);
    }
    state->after_number = token->kind == TOKEN_NUMBER;
}
