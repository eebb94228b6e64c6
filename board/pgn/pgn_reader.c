#include "board/pgn/pgn_reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "board/notation/opcode.h"
#include "board/pgn/pgn_parser.h"
#include "board/pgn/pgn_setup.h"
#include "board/pgn/pgn_symbols.h"

static PgnReader *create(TextReader *source, Error *error)
{
    PgnReader *reader = source ? calloc(1, sizeof *reader) : NULL;

    if (reader) {
        reader->scanner.source = source;
    } else if (source) {
        error_set(error, "%s: out of memory", text_reader_name(source));
        text_reader_destroy(source);
    }
    return reader;
}

PgnReader *pgn_reader_create(const char *path, Error *error)
{
    return create(text_reader_create(path, error), error);
}

PgnReader *pgn_reader_create_with(const char *path, PgnOptions options, Error *error)
{
    PgnReader *reader = pgn_reader_create(path, error);

    if (!reader)
        return NULL;
    reader->needs_utf8 = options.needs_utf8;
    if (options.letters && !(reader->letters = piece_letters_find(options.letters, error)))
        error_prefix(error, "--letters");
    else if (!text_reader_set_encoding(reader->scanner.source, options.encoding, error))
        error_prefix(error, "--encoding");
    else
        return reader;
    pgn_reader_destroy(reader);
    return NULL;
}

PgnReader *pgn_reader_create_from_memory(const char *name, const void *bytes, size_t size,
                                         Error *error)
{
    return create(text_reader_create_from_memory(name, bytes, size, error), error);
}

void pgn_reader_destroy(PgnReader *reader)
{
    if (!reader)
        return;
    text_reader_destroy(reader->scanner.source);
    pgn_scanner_release(&reader->scanner);
    pgn_release(&reader->game);
    text_buffer_release(&reader->preface);
    free(reader);
}

const PgnGame *pgn_reader_game(const PgnReader *reader)
{
    return &reader->game;
}

int64_t pgn_reader_line_number(const PgnReader *reader)
{
    return reader->state.first_line;
}

const char *pgn_reader_warning(const PgnReader *reader)
{
    return reader->state.warned ? reader->warning.message : NULL;
}

/* ---- Faults */

void pgn_parser_fail_at(PgnReader *reader, int64_t line, const char *cause)
{
    if (!reader->state.broken)
        error_set(&reader->error, "%.200s:%" PRId64 ": %s",
                  text_reader_name(reader->scanner.source), line, cause);
    reader->state.broken = true;
}

void pgn_parser_fail(PgnReader *reader, const char *cause)
{
    const PgnToken *token = &reader->scanner.token;

    if (token->kind == TOKEN_BAD_LINE && !reader->state.broken)
        reader->error = reader->scanner.fault; /* It names the line itself. */
    reader->state.broken |= token->kind == TOKEN_BAD_LINE;
    pgn_parser_fail_at(reader, token->line_number, cause);
}

void pgn_parser_warn(PgnReader *reader, const char *format, ...)
{
    char cause[ERROR_SIZE / 2];
    va_list arguments;

    if (reader->state.broken)
        return;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (reader->state.warned)
        error_set(&reader->warning, "%s; line %" PRId64 ": %s", reader->warning.message,
                  reader->state.last_line, cause);
    else
        error_set(&reader->warning, "%.200s:%" PRId64 ": %s",
                  text_reader_name(reader->scanner.source), reader->state.last_line, cause);
    reader->state.warned = true;
}

/* ---- Tags */

static bool is_in_roster(const char *name)
{
    static const char *const roster[] = {"Event", "Site", "Date", "Round", "White", "Black"};

    for (int i = 0; i < LENGTH(roster); i++) {
        if (pgn_names_match(name, roster[i]))
            return true;
    }
    return false;
}

/* A game of tags alone ends where they start again; elsewhere a repeated tag is a slip. */
static bool tag_starts_next_game(const PgnReader *reader, const PgnToken *token)
{
    const PgnGame *game = &reader->game;

    if (reader->state.stage != IN_TAGS)
        return reader->state.stage != BEFORE_GAME;
    if (token->kind != TOKEN_TAG || game->tag_count == 0)
        return false;
    if (token->follows_blank_line)
        return pgn_tag(game, token->tag.name) ||
               (reader->state.broken && pgn_names_match(token->tag.name, "Event")) ||
               (game->tag_count > 1 && !reader->state.has_spaced_tags &&
                (pgn_names_match(token->tag.name, "Event") ||
                 (pgn_tag(game, "Result") && is_in_roster(token->tag.name))));
    return game->tag_count > 1 && pgn_names_match(token->tag.name, pgn_tag_at(game, 0).name);
}

static void take_tag(PgnReader *reader, const PgnToken *token)
{
    if (reader->state.stage == BEFORE_GAME)
        reader->state.first_line = reader->state.setup_line = token->line_number;
    reader->state.has_spaced_tags |= reader->state.stage == IN_TAGS && token->follows_blank_line;
    reader->state.stage = IN_TAGS;
    reader->state.last_line = token->line_number;
    if (token->kind == TOKEN_BAD_TAG) {
        pgn_parser_fail(reader, token->text);
        return;
    }

    if (reader->needs_utf8 && !text_is_utf8(token->tag.value))
        pgn_parser_fail(reader, "the tag is not UTF-8, as the output must be; " PGN_ENCODING_HINT);
    if (!pgn_set_tag(&reader->game, token->tag.name, token->tag.value))
        pgn_parser_warn(reader, "the tag %.40s is repeated; its last value is kept",
                        token->tag.name);
    if (pgn_names_match(token->tag.name, "FEN") ||
        (pgn_names_match(token->tag.name, "Variant") && !pgn_tag(&reader->game, "FEN")))
        reader->state.setup_line = token->line_number;
}

static void end_tags(PgnReader *reader)
{
    Error error;

    if (reader->state.stage == BEFORE_GAME)
        reader->state.first_line = reader->scanner.token.line_number;
    reader->state.stage = IN_MOVES;
    reader->game.result = pgn_setup_result(&reader->game);
    if (!pgn_setup_start(&reader->game, &error))
        pgn_parser_fail_at(reader, reader->state.setup_line, error.message);
}

/* ---- Where games begin and end */

static bool is_first_number(const PgnToken *token)
{
    return token->kind == TOKEN_NUMBER && (word_is(token->word, "1.") || word_is(token->word, "1"));
}

/* Lists of openings have neither tags nor results: each starts a line with move 1. */
static bool number_starts_next_game(const PgnReader *reader, const PgnToken *token)
{
    const char *rest = text_skip_spaces(pgn_scanner_rest_of_line(&reader->scanner));

    if (!token->starts_line || !is_first_number(token) || reader->state.depth > 0 || *rest == '.' ||
        strncmp(rest, "…", strlen("…")) == 0)
        return false;
    if (reader->game.tag_count == 0)
        return reader->state.moves_seen > 0;
    return token->follows_blank_line && reader->state.moves_seen > (reader->state.broken ? 0 : 2);
}

/* Outside a game, this tells moves from a title, a mail header or a ruled line. */
static bool starts_moves(const PgnReader *reader, const PgnToken *token)
{
    const char *rest = text_skip_spaces(pgn_scanner_rest_of_line(&reader->scanner));

    if (token->kind == TOKEN_NUMBER)
        return is_first_number(token) ||
               pgn_word_looks_like_move((Word){rest, (int)strcspn(rest, " \t+#=!?{($")});
    return token->kind == TOKEN_WORD &&
           (pgn_word_looks_like_move(token->word) || word_is_opcode(token->word));
}

/* A comment set off by a blank line introduces the next game, if there is one. */
static void take_late_comment(PgnReader *reader, const PgnToken *token)
{
    TextBuffer *preface = &reader->preface;

    if (!token->follows_blank_line && preface->length == 0) {
        pgn_add_comment(&reader->game, token->text);
        return;
    }
    text_buffer_add(preface, token->text);
    text_buffer_add_char(preface, ' ');
    if (preface->failed)
        pgn_parser_fail(reader, "out of memory");
}

static void add_preface(PgnReader *reader)
{
    pgn_add_comment(&reader->game, text_buffer_text(&reader->preface));
    text_buffer_clear(&reader->preface);
}

/* False if the token belongs to the next game. */
static bool take_after_result(PgnReader *reader, const PgnToken *token)
{
    if (token->kind == TOKEN_COMMENT && reader->preface.length < PGN_MAX_COMMENT_BYTES) {
        take_late_comment(reader, token);
    } else if (token->starts_line || is_first_number(token) || !pgn_token_has_word(token)) {
        return false;
    } else if (starts_moves(reader, token)) {
        pgn_parser_fail(reader, "moves follow the result");
        reader->state.stage = IN_MOVES;
    } else if (token->kind != TOKEN_RESULT) { /* 1-0 (on time) */
        pgn_scanner_skip_text(&reader->scanner);
        pgn_movetext_add_remark(reader, token->word);
    }
    return true;
}

/* False if the token starts the moves of a game without tags. */
static bool take_between_games(PgnReader *reader, const PgnToken *token)
{
    if (pgn_token_is_bad(token) || starts_moves(reader, token))
        return false;
    reader->state.last_line = token->line_number;
    if (!reader->state.skipped_text)
        pgn_parser_warn(reader, "text outside any game is skipped");
    reader->state.skipped_text = true;
    pgn_scanner_skip_text(&reader->scanner);
    return true;
}

/* False if the token belongs to the next game. */
static bool take(PgnReader *reader, const PgnToken *token)
{
    PgnStage stage = reader->state.stage;
    bool is_tag = token->kind == TOKEN_TAG || token->kind == TOKEN_BAD_TAG;

    if (stage == AFTER_RESULT)
        return take_after_result(reader, token);
    if (token->kind == TOKEN_COMMENT) {
        pgn_add_comment(&reader->game, token->text);
    } else if (is_tag && stage == IN_MOVES && !token->is_quoted && !token->follows_blank_line) {
        pgn_parser_fail(reader, PGN_STRAY_BRACKET);
    } else if (is_tag) {
        if (tag_starts_next_game(reader, token))
            return false;
        take_tag(reader, token);
    } else if (stage == IN_TAGS && pgn_token_is_bad(token)) {
        pgn_parser_fail(reader, token->text);
    } else if (stage != BEFORE_GAME || !take_between_games(reader, token)) {
        if (token->kind == TOKEN_NUMBER && number_starts_next_game(reader, token))
            return false;
        if (stage != IN_MOVES)
            end_tags(reader);
        pgn_movetext_take(reader, token);
    }
    return true;
}

static void read_game(PgnReader *reader)
{
    const PgnToken *token = &reader->scanner.token;

    add_preface(reader);
    do {
        if (!reader->token_waits)
            pgn_scanner_next(&reader->scanner);
        reader->token_waits = token->kind == TOKEN_END || !take(reader, token);
        if (reader->game.failure)
            pgn_parser_fail(reader, reader->game.failure);
    } while (!reader->token_waits);

    if (token->kind == TOKEN_END)
        add_preface(reader);
    if (reader->state.depth > 0)
        pgn_parser_fail_at(reader, reader->state.variation_line,
                           "the variation that starts here has no closing )");
    if (reader->state.stage == IN_TAGS)
        end_tags(reader);
    if (reader->state.stage == IN_MOVES && token->kind == TOKEN_END &&
        reader->game.result != RESULT_NONE)
        pgn_parser_warn(reader, "the file ends before the game's result; is it cut short?");
    pgn_movetext_finish(reader);
    if (reader->game.failure)
        pgn_parser_fail_at(reader, reader->state.last_line, reader->game.failure);
}

PgnStatus pgn_reader_next(PgnReader *reader, Error *error)
{
    const PgnParseState *state = &reader->state;

    reader->state = (PgnParseState){0};
    pgn_clear(&reader->game);
    read_game(reader);

    if (reader->scanner.unreadable) {
        reader->scanner.unreadable = false;
        error_set(error, "%s", reader->scanner.fault.message);
        return PGN_BROKEN;
    }
    if (state->stage == BEFORE_GAME && !state->broken) {
        if (reader->found_game || (!state->skipped_text && reader->game.item_count == 0))
            return PGN_END;
        reader->state.warned = false;
        pgn_parser_fail(reader, "there is no game in this text; is it PGN?");
    }
    reader->found_game = true;
    if (state->broken)
        error_set(error, "%s", reader->error.message);
    return state->broken ? PGN_BROKEN : PGN_GAME;
}

static Game *first_game(PgnReader *reader, Result *result, Error *error)
{
    PgnStatus status = reader ? pgn_reader_next(reader, error) : PGN_BROKEN;
    Game *game = status == PGN_GAME ? pgn_to_game(&reader->game, error) : NULL;

    if (status == PGN_END)
        error_set(error, "%s: there is no game in it", text_reader_name(reader->scanner.source));
    if (game && result)
        *result = reader->game.result;
    pgn_reader_destroy(reader);
    return game;
}

Game *pgn_load_game(const char *path, Result *result, Error *error)
{
    return first_game(pgn_reader_create(path, error), result, error);
}

Game *pgn_parse_game(const char *text, size_t size, Result *result, Error *error)
{
    return first_game(pgn_reader_create_from_memory("PGN", text, size, error), result, error);
}
