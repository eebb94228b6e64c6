#include "engine/web/game_json.h"

#include <time.h>

#include "board/notation/fen.h"
#include "board/notation/san.h"
#include "board/pgn/pgn_writer.h"
#include "engine/web/position_json.h"

static void add_colors(Json parent, const char *key, ColorSet colors)
{
    Json list = json_add(parent, key, cJSON_CreateArray());

    for (Color color = WHITE; color < COLORS; color++) {
        if (colors & color_bit(color))
            json_add_text(list, NULL, color_key(color));
    }
}

/* ---- The board. */

/* How many of each type each side has taken. */
typedef struct Captures {
    int counts[COLORS][PIECE_TYPES + 1]; /* The last place counts the moves that took nothing. */
} Captures;

static void count_capture(Captures *captures, const Game *game, int ply)
{
    const Position *position = game_position_at(game, ply);

    captures->counts[position->side][captured_type(position, game_move_at(game, ply))]++;
}

static void add_captures(Json parent, const Captures *captures, Color color)
{
    char letters[SQUARES] = "";
    int length = 0;

    for (PieceType type = PAWN; type < KING; type++) {
        for (int i = 0; i < captures->counts[color][type]; i++)
            letters[length++] = piece_letter(piece_of(BLACK, type));
    }
    json_add_text(parent, color_key(color), letters);
}

static int white_lead(const Position *position)
{
    int lead = 0;

    for (PieceType type = PAWN; type < KING; type++)
        lead += piece_worth_in_pawns(type) * (bitboard_count(pieces_of(position, WHITE, type)) -
                                              bitboard_count(pieces_of(position, BLACK, type)));
    return lead;
}

static void add_position(Json parent, const char *key, const Game *game, int ply,
                         const Captures *captures)
{
    const Position *position = game_position_at(game, ply);
    Json json = json_add(parent, key, cJSON_CreateObject());
    Json captured = json_add(json, "captured", cJSON_CreateObject());

    add_captures(captured, captures, WHITE);
    add_captures(captured, captures, BLACK);
    json_add_number(json, "lead", white_lead(position));
    position_json_add_board(json, position, ply > 0 ? game_move_at(game, ply - 1) : NO_MOVE);
}

static void add_record(Json json, const Game *game)
{
    Json moves = json_add(json, "moves", cJSON_CreateArray());
    Captures captures = {0};

    for (int ply = 0; ply < game_plies(game); ply++) {
        json_add_text(moves, NULL,
                      san_format(game_position_at(game, ply), game_move_at(game, ply)).text);
        count_capture(&captures, game, ply);
    }
    json_add_text(json, "start_fen", fen_format(game_position_at(game, 0)).text);
    add_position(json, "position", game, game_plies(game), &captures);
    json_add_text_or_null(json, "claim", ending_key(game_claimable_draw(game)));
}

/* ---- The game. */

static void add_clock(Json parent, const ChessClock *clock, int64_t now_ms)
{
    Json json = json_add(parent, "clock", clock->timed ? cJSON_CreateObject() : cJSON_CreateNull());

    if (!clock->timed)
        return;
    json_add_number(json, "base_ms", clock->control.base_ms);
    json_add_number(json, "increment_ms", clock->control.increment_ms);
    json_add_number(json, "white_ms", chess_clock_remaining_ms(clock, WHITE, now_ms));
    json_add_number(json, "black_ms", chess_clock_remaining_ms(clock, BLACK, now_ms));
    json_add_text_or_null(json, "running", clock->running ? color_key(clock->side) : "");
}

static void add_seats(Json parent, const WebGame *web_game, ColorSet present)
{
    Json seats = json_add(parent, "seats", cJSON_CreateObject());

    for (Color color = WHITE; color < COLORS; color++) {
        Json seat = json_add(seats, color_key(color), cJSON_CreateObject());

        json_add_text(seat, "kind",
                      token_exists(&web_game->seats[color].token) ? "person"
                      : web_game_engine_plays(web_game, color)    ? "engine"
                                                                  : "empty");
        json_add_text(seat, "name", web_game->seats[color].name.text);
        json_add(seat, "present", cJSON_CreateBool(!!(present & color_bit(color))));
    }
}

static void add_outline(Json json, const WebGame *web_game, ColorSet colors, ColorSet present,
                        int64_t now_ms)
{
    json_add_text(json, "id", web_game->id.text);
    json_add_number(json, "created_at", web_game->created_at);
    json_add_text(json, "mode", mode_name(web_game->mode));
    json_add(json, "level",
             web_game->level ? cJSON_CreateNumber(web_game->level) : cJSON_CreateNull());
    add_colors(json, "you", colors);
    add_seats(json, web_game, present);
    add_clock(json, game_clock_view(web_game->game), now_ms);
    json_add_text(json, "turn", color_key(game_position(web_game->game)->side));
    json_add_text(json, "result", result_text(game_result(web_game->game)));
    json_add_text_or_null(json, "ending", web_game_ending_key(web_game));
}

void game_json_add_summary(Json json, const WebGame *web_game, ColorSet colors, int64_t now_ms)
{
    add_outline(json, web_game, colors, NO_COLORS, now_ms);
    json_add_number(json, "plies", game_plies(web_game->game));
    position_json_add_board(json_add(json, "position", cJSON_CreateObject()),
                            game_position(web_game->game), game_last_move(web_game->game));
}

char *game_json_state(const WebGame *web_game, Presence presence, Viewer viewer, int64_t now_ms)
{
    Json json = JSON_ROOT();
    bool is_over = web_game_is_over(web_game);

    add_outline(json, web_game, viewer.colors, presence.present, now_ms);
    json_add_number(json, "version", web_game->version);
    if (viewer.new_token)
        json_add_text(json, "token", viewer.new_token->text);
    if (viewer.colors != NO_COLORS && token_exists(&web_game->invitation))
        json_add_text(json, "invitation", web_game->invitation.text);
    json_add_number(json, "spectators", presence.spectators);
    json_add(json, "claim_win_in_ms",
             presence.mover_is_away ? cJSON_CreateNumber((double)presence.claim_in_ms)
                                    : cJSON_CreateNull());
    add_record(json, web_game->game);
    if (is_over)
        json_add(json, "legal", cJSON_CreateArray());
    else
        position_json_add_legal_moves(json, game_position(web_game->game));
    add_colors(json, "draw_offers", is_over ? NO_COLORS : web_game->draw_offers);
    add_colors(json, "rematch_offers", web_game->rematch_offers);
    json_add_text_or_null(json, "rematch", web_game->rematch.text);
    return json_finish(json);
}

char *game_json_history(const WebGame *web_game)
{
    Json json = JSON_ROOT();
    Json positions = json_add(json, "positions", cJSON_CreateArray());
    Captures captures = {0};

    for (int ply = 0; ply <= game_plies(web_game->game); ply++) {
        if (ply > 0)
            count_capture(&captures, web_game->game, ply - 1);
        add_position(positions, NULL, web_game->game, ply, &captures);
    }
    return json_finish(json);
}

/* ---- PGN. */

static PlayerName pgn_name(const WebGame *web_game, Color color)
{
    PlayerName name = web_game->seats[color].name;

    if (web_game_engine_plays(web_game, color))
        snprintf(name.text, sizeof name.text, "Torres level %d", web_game->level);
    return name.text[0] ? name : (PlayerName){"?"};
}

char *web_game_pgn(const WebGame *web_game)
{
    PlayerName names[COLORS] = {pgn_name(web_game, WHITE), pgn_name(web_game, BLACK)};
    char date[32] = "????.??.??";
    TimeControlTag clock = time_control_tag(game_clock_view(web_game->game)->control);
    Ending ending = game_ending(web_game->game);
    const char *termination =
        web_game->aborted || ending == ENDING_FORFEIT ? "abandoned" : pgn_termination(ending);
    struct tm day;

    if (gmtime_r(&(time_t){web_game->created_at}, &day))
        strftime(date, sizeof date, "%Y.%m.%d", &day);

    const PgnTag tags[] = {{"Event", "Casual game"},
                           {"Site", "torres-web"},
                           {"Date", date},
                           {"Round", "-"},
                           {"White", names[WHITE].text},
                           {"Black", names[BLACK].text},
                           {"TimeControl", clock.text},
                           {"Termination", termination},
                           {0}};
    const PgnTag names_only[] = {{"White", names[WHITE].text}, {"Black", names[BLACK].text}, {0}};

    return pgn_format_game(web_game->game, web_game->mode == MODE_IMPORTED ? names_only : tags,
                           NULL);
}
