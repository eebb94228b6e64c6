#include "engine/web/view.h"

#include <cJSON.h>
#include <time.h>

#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/notation/san.h"
#include "board/pgn/pgn_writer.h"

/* ---- JSON. Any part may fail for lack of memory, and then the whole is thrown away. */

typedef struct Json {
    cJSON *node;
    bool *failed;
} Json;

/* With a NULL key, the parent is an array. Keys are not copied. */
static Json add(Json parent, const char *key, cJSON *node)
{
    if (key ? cJSON_AddItemToObjectCS(parent.node, key, node)
            : cJSON_AddItemToArray(parent.node, node))
        return (Json){node, parent.failed};
    cJSON_Delete(node);
    *parent.failed = true;
    return (Json){NULL, parent.failed};
}

static void add_text(Json parent, const char *key, const char *text)
{
    add(parent, key, cJSON_CreateString(text));
}

static void add_text_or_null(Json parent, const char *key, const char *text)
{
    add(parent, key, *text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_number(Json parent, const char *key, int64_t number)
{
    add(parent, key, cJSON_CreateNumber((double)number));
}

static void add_sides(Json parent, const char *key, Sides sides)
{
    Json list = add(parent, key, cJSON_CreateArray());

    for (Color color = WHITE; color < COLORS; color++) {
        if (sides & side_of(color))
            add_text(list, NULL, color_key(color));
    }
}

static char *finish(Json root)
{
    char *text = *root.failed ? NULL : cJSON_PrintUnformatted(root.node);

    cJSON_Delete(root.node);
    return text;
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
    add_text(parent, color_key(color), letters);
}

static int white_lead(const Position *position)
{
    static const int points[] = {[PAWN] = 1, [KNIGHT] = 3, [BISHOP] = 3, [ROOK] = 5, [QUEEN] = 9};
    int lead = 0;

    for (PieceType type = PAWN; type < KING; type++)
        lead += points[type] * (bitboard_count(pieces_of(position, WHITE, type)) -
                                bitboard_count(pieces_of(position, BLACK, type)));
    return lead;
}

static void add_position(Json parent, const char *key, const Game *game, int ply,
                         const Captures *captures)
{
    const Position *position = game_position_at(game, ply);
    Json json = add(parent, key, cJSON_CreateObject());
    Json captured = add(json, "captured", cJSON_CreateObject());

    add_captures(captured, captures, WHITE);
    add_captures(captured, captures, BLACK);
    add_number(json, "lead", white_lead(position));
    add_text(json, "fen", fen_format(position).text);
    add_text_or_null(json, "last",
                     ply > 0 ? coordinates_format(game_move_at(game, ply - 1), false).text : "");
    add_text_or_null(json, "check",
                     position->checkers ? square_name(king_square(position, position->side)).text
                                        : "");
}

static void add_record(Json json, const Game *game)
{
    Json moves = add(json, "moves", cJSON_CreateArray());
    Captures captures = {0};

    for (int ply = 0; ply < game_plies(game); ply++) {
        add_text(moves, NULL,
                 san_format(game_position_at(game, ply), game_move_at(game, ply)).text);
        count_capture(&captures, game, ply);
    }
    add_text(json, "start_fen", fen_format(game_position_at(game, 0)).text);
    add_position(json, "position", game, game_plies(game), &captures);
    add_text(json, "turn", color_key(game_position(game)->side));
    add_text(json, "result", result_text(game_result(game)));
    add_text_or_null(json, "ending", ending_key(game_ending(game)));
    add_text_or_null(json, "claim", ending_key(game_claimable_draw(game)));
}

static void add_legal_moves(Json json, const Sitting *sitting)
{
    Json legal = add(json, "legal", cJSON_CreateArray());
    MoveList list;

    movegen_all(game_position(sitting->game), &list);
    if (sitting_is_over(sitting))
        list.count = 0;
    for (int i = 0; i < list.count; i++)
        add_text(legal, NULL, coordinates_format(list.moves[i], false).text);
}

/* ---- The sitting. */

static void add_clock(Json parent, const ChessClock *clock, int64_t now_ms)
{
    Json json = add(parent, "clock", clock->timed ? cJSON_CreateObject() : cJSON_CreateNull());

    if (!clock->timed)
        return;
    add_number(json, "base_ms", clock->control.base_ms);
    add_number(json, "increment_ms", clock->control.increment_ms);
    add_number(json, "white_ms", chess_clock_remaining_ms(clock, WHITE, now_ms));
    add_number(json, "black_ms", chess_clock_remaining_ms(clock, BLACK, now_ms));
    add_text_or_null(json, "running", clock->running ? color_key(clock->side) : "");
}

static void add_seats(Json parent, const Sitting *sitting, Sides present)
{
    Json seats = add(parent, "seats", cJSON_CreateObject());

    for (Color color = WHITE; color < COLORS; color++) {
        Json seat = add(seats, color_key(color), cJSON_CreateObject());

        add_text(seat, "kind",
                 token_exists(&sitting->seats[color].token) ? "person"
                 : sitting_seats_engine(sitting, color)     ? "engine"
                                                            : "empty");
        add_text(seat, "name", sitting->seats[color].name.text);
        add(seat, "present", cJSON_CreateBool(!!(present & side_of(color))));
    }
}

char *view_state(const Sitting *sitting, Audience audience, Viewer viewer, int64_t now_ms)
{
    Json json = {cJSON_CreateObject(), &(bool){false}};

    add_text(json, "id", sitting->id.text);
    add_number(json, "version", sitting->version);
    add_text(json, "mode", mode_name(sitting->mode));
    add(json, "level", sitting->level ? cJSON_CreateNumber(sitting->level) : cJSON_CreateNull());
    add_sides(json, "you", viewer.sides);
    if (viewer.new_token)
        add_text(json, "token", viewer.new_token->text);
    if (viewer.sides != NO_SIDES && token_exists(&sitting->invitation))
        add_text(json, "invitation", sitting->invitation.text);
    add_seats(json, sitting, audience.present);
    add_number(json, "spectators", audience.spectators);
    add_record(json, sitting->game);
    add_legal_moves(json, sitting);
    add_clock(json, game_clock_view(sitting->game), now_ms);
    add_sides(json, "draw_offers", sitting_is_over(sitting) ? NO_SIDES : sitting->draw_offers);
    add_sides(json, "rematch_offers", sitting->rematch_offers);
    add_text_or_null(json, "rematch", sitting->rematch.text);
    return finish(json);
}

char *view_history(const Sitting *sitting)
{
    Json json = {cJSON_CreateObject(), &(bool){false}};
    Json positions = add(json, "positions", cJSON_CreateArray());
    Captures captures = {0};

    for (int ply = 0; ply <= game_plies(sitting->game); ply++) {
        if (ply > 0)
            count_capture(&captures, sitting->game, ply - 1);
        add_position(positions, NULL, sitting->game, ply, &captures);
    }
    return finish(json);
}

char *view_error(const Error *error)
{
    Json json = {cJSON_CreateObject(), &(bool){false}};

    add_text(json, "error", error->message);
    return finish(json);
}

/* ---- PGN. */

static Name pgn_name(const Sitting *sitting, Color color)
{
    Name name = sitting->seats[color].name;

    if (sitting_seats_engine(sitting, color))
        snprintf(name.text, sizeof name.text, "Torres level %d", sitting->level);
    return name.text[0] ? name : (Name){"?"};
}

char *view_pgn(const Sitting *sitting)
{
    Name names[COLORS] = {pgn_name(sitting, WHITE), pgn_name(sitting, BLACK)};
    char date[32] = "????.??.??";
    TimeControlTag clock = time_control_tag(game_clock_view(sitting->game)->control);
    struct tm day;

    if (gmtime_r(&(time_t){sitting->created_at}, &day))
        strftime(date, sizeof date, "%Y.%m.%d", &day);

    const PgnTag tags[] = {{"Event", "Casual game"},
                           {"Site", "torres-web"},
                           {"Date", date},
                           {"Round", "-"},
                           {"White", names[WHITE].text},
                           {"Black", names[BLACK].text},
                           {"TimeControl", clock.text},
                           {"Termination", pgn_termination(game_ending(sitting->game))},
                           {0}};

    return pgn_format_game(sitting->game, tags, NULL);
}
