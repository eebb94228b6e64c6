#include "engine/web/game_row.h"

#include <time.h>

#include "board/base/bsd.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "search/level.h"

enum { MAX_CLOCK_MS = INT32_MAX };

const char game_row_schema_sql[] =
    "CREATE TABLE games (\n"
    "  id TEXT PRIMARY KEY, version INTEGER, created_at INTEGER, updated_at INTEGER,\n"
    "  mode TEXT, level INTEGER, invitation TEXT,\n"
    "  white_token TEXT, black_token TEXT, white_name TEXT, black_name TEXT,\n"
    "  start_fen TEXT, moves TEXT, result TEXT, ending TEXT,\n"
    "  base_ms INTEGER, increment_ms INTEGER, white_ms INTEGER, black_ms INTEGER,\n"
    "  draw_offers INTEGER, rematch_offers INTEGER, rematch TEXT, engine_content INTEGER)";

/* In the order above. Of a pair, White's is named, and Black's follows it. */
typedef enum Column {
    ID,
    VERSION,
    CREATED_AT,
    UPDATED_AT,
    MODE,
    LEVEL,
    INVITATION,
    TOKENS,
    NAMES = TOKENS + COLORS,
    START_FEN = NAMES + COLORS,
    MOVES,
    RESULT,
    ENDING,
    BASE_MS,
    INCREMENT_MS,
    CLOCKS_MS,
    DRAW_OFFERS = CLOCKS_MS + COLORS,
    REMATCH_OFFERS,
    REMATCH,
    ENGINE_CONTENT
} Column;

/* An update in place writes one page, where REPLACE would also write the index. */
const char game_row_save_sql[] =
    "INSERT INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?) "
    "ON CONFLICT (id) DO UPDATE SET version = ?2, updated_at = ?4, invitation = ?7, "
    "white_token = ?8, black_token = ?9, white_name = ?10, black_name = ?11, moves = ?13, "
    "result = ?14, ending = ?15, white_ms = ?18, black_ms = ?19, draw_offers = ?20, "
    "rematch_offers = ?21, rematch = ?22, engine_content = ?23";

const char game_row_load_sql[] = "SELECT * FROM games WHERE id = ?";

/* ---- Writing. Parameters count from 1. */

static bool put_text(sqlite3_stmt *row, int column, const char *text)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant.
    return sqlite3_bind_text(row, column + 1, text, -1, SQLITE_TRANSIENT) == SQLITE_OK;
}

static bool put_number(sqlite3_stmt *row, int column, int64_t number)
{
    return sqlite3_bind_int64(row, column + 1, number) == SQLITE_OK;
}

static bool put_moves(sqlite3_stmt *row, const Game *game)
{
    char text[MAX_WEB_GAME_PLIES * sizeof "e7e8q"] = "";
    char *end = text;

    for (int ply = 0; ply < game_plies(game); ply++) {
        if (ply > 0)
            *end++ = ' ';
        end = stpcpy(end, coordinates_format(game_move_at(game, ply), false).text);
    }
    return put_text(row, MOVES, text);
}

static bool put_seat(sqlite3_stmt *row, const WebGame *web_game, Color color, int64_t now_ms)
{
    return put_text(row, TOKENS + color, web_game->seats[color].token.text) &&
           put_text(row, NAMES + color, web_game->seats[color].name.text) &&
           put_number(row, CLOCKS_MS + color,
                      chess_clock_remaining_ms(game_clock_view(web_game->game), color, now_ms));
}

static bool put_game(sqlite3_stmt *row, const WebGame *web_game)
{
    const Game *game = web_game->game;
    TimeControl control = game_clock_view(game)->control;

    return put_text(row, START_FEN, fen_format(game_position_at(game, 0)).text) &&
           put_moves(row, game) && put_text(row, RESULT, result_text(game_result(game))) &&
           put_text(row, ENDING, web_game_ending_key(web_game)) &&
           put_number(row, BASE_MS, control.base_ms) &&
           put_number(row, INCREMENT_MS, control.increment_ms);
}

bool game_row_bind(sqlite3_stmt *row, const WebGame *web_game, int64_t now_ms)
{
    return put_text(row, ID, web_game->id.text) && put_number(row, VERSION, web_game->version) &&
           put_number(row, CREATED_AT, web_game->created_at) &&
           put_number(row, UPDATED_AT, time(NULL)) &&
           put_text(row, MODE, mode_name(web_game->mode)) &&
           put_number(row, LEVEL, web_game->level) &&
           put_text(row, INVITATION, web_game->invitation.text) &&
           put_seat(row, web_game, WHITE, now_ms) && put_seat(row, web_game, BLACK, now_ms) &&
           put_game(row, web_game) && put_number(row, DRAW_OFFERS, web_game->draw_offers) &&
           put_number(row, REMATCH_OFFERS, web_game->rematch_offers) &&
           put_text(row, REMATCH, web_game->rematch.text) &&
           put_number(row, ENGINE_CONTENT, web_game->engine_content);
}

/* ---- Reading. */

static const char *text_at(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);

    return text ? text : "";
}

static int64_t number_at(sqlite3_stmt *row, int column, int64_t high)
{
    return int64_min(int64_max(sqlite3_column_int64(row, column), 0), high);
}

static bool read_moves(sqlite3_stmt *row, Game *game, Error *error)
{
    const char *cursor = text_at(row, MOVES);

    for (Word word; (word = word_next(&cursor)).length > 0;) {
        Move move = coordinates_parse(game_position(game), word);

        if (move == NO_MOVE || game_plies(game) == MAX_WEB_GAME_PLIES)
            return error_set(error, "'%.*s' cannot be played", WORD_SHOWN(word));
        if (!game_play(game, move, error))
            return false;
    }
    return true;
}

static bool read_result(sqlite3_stmt *row, Game *game, Error *error)
{
    const char *text = text_at(row, RESULT);

    if (strcmp(text, result_text(RESULT_NONE)) == 0 && game_plies(game) < MAX_WEB_GAME_PLIES)
        return true;
    for (Result result = RESULT_WHITE_WINS; result <= RESULT_DRAW; result++) {
        for (Ending ending = ENDING_CHECKMATE; ending <= ENDING_ADJUDICATION; ending++) {
            if (strcmp(text, result_text(result)) == 0 &&
                strcmp(text_at(row, ENDING), ending_key(ending)) == 0) {
                game_declare(game, result, ending);
                return true;
            }
        }
    }
    return error_set(error, "its result is unknown");
}

static void read_clock(sqlite3_stmt *row, ChessClock *clock)
{
    TimeControl control = {number_at(row, BASE_MS, MAX_CLOCK_MS),
                           number_at(row, INCREMENT_MS, MAX_CLOCK_MS)};

    if (control.base_ms == 0)
        return;
    chess_clock_init(clock, control);
    for (Color color = WHITE; color < COLORS; color++)
        clock->remaining_ms[color] =
            number_at(row, CLOCKS_MS + color, (int64_t)MAX_CLOCK_MS * MAX_WEB_GAME_PLIES);
}

static Seat seat_at(sqlite3_stmt *row, Color color)
{
    Seat seat = {.token = token_parse(text_at(row, TOKENS + color), SECRET_LENGTH)};

    strlcpy(seat.name.text, text_at(row, NAMES + color), sizeof seat.name.text);
    text_make_printable(seat.name.text);
    return seat;
}

bool game_row_read(sqlite3_stmt *row, WebGame *out, Error *error)
{
    WebGame web_game = {.id = token_parse(text_at(row, ID), ID_LENGTH),
                        .version = number_at(row, VERSION, INT64_MAX / 2),
                        .created_at = number_at(row, CREATED_AT, INT64_MAX),
                        .mode = mode_from_name(text_at(row, MODE)),
                        .level = (int)number_at(row, LEVEL, LEVELS),
                        .seats = {seat_at(row, WHITE), seat_at(row, BLACK)},
                        .invitation = token_parse(text_at(row, INVITATION), SECRET_LENGTH),
                        .aborted = strcmp(text_at(row, ENDING), ABORTED_KEY) == 0,
                        .draw_offers = (ColorSet)number_at(row, DRAW_OFFERS, BOTH_COLORS),
                        .rematch_offers = (ColorSet)number_at(row, REMATCH_OFFERS, BOTH_COLORS),
                        .rematch = token_parse(text_at(row, REMATCH), ID_LENGTH),
                        .engine_content = number_at(row, ENGINE_CONTENT, 1)};
    Position start;

    if (web_game.mode == MODES || (web_game.mode == MODE_ENGINE && web_game.level == 0))
        return error_set(error, "its mode or level is unknown");
    if (!fen_parse(&start, text_at(row, START_FEN), VARIANT_CHESS, error))
        return false;
    web_game.game = game_create(&start, VARIANT_CHESS);
    if (!web_game.game)
        return error_set(error, "out of memory");
    if (!read_moves(row, web_game.game, error) || !read_result(row, web_game.game, error)) {
        web_game_release(&web_game);
        return false;
    }
    read_clock(row, game_clock(web_game.game));
    *out = web_game;
    return true;
}
