#include "robot/page/snapshot.h"

#include "board/base/clock.h"
#include "board/movegen.h"
#include "board/notation/san.h"
#include "robot/game/take_back.h"

static bool asks_the_same(const Snapshot *snapshot, const RobotSession *session)
{
    const Prompt *old = &snapshot->prompt, *new = &session->prompt;

    return snapshot->game && snapshot->stage == session->stage &&
           game_plies(snapshot->game) == game_plies(session->game) &&
           old->kind == new->kind &&strcmp(old->text, new->text) == 0;
}

bool snapshot_take(Snapshot *snapshot, const RobotSession *session)
{
    const BoardCamera *vision = &session->vision;
    const char *opponent = pgn_tag(&session->record.pgn, color_name(opponent_of(session->person)));
    bool is_news = !asks_the_same(snapshot, session);
    Game *game = game_copy(session->game);

    if (!game)
        return false;

    /* The match starts the engine's clock just after this stage is entered. */
    if (session->stage == STAGE_THINKING)
        chess_clock_start(game_clock(game), game_position(game)->side, clock_now_ms());
    game_destroy(snapshot->game);
    snapshot->game = game;
    snapshot->person = session->person;
    snapshot->stage = session->stage;
    snapshot->prompt = session->prompt;
    snapshot->notice = session->notice;
    snapshot->may_correct = take_back_correctable(session) != NULL;
    snprintf(snapshot->record_path, sizeof snapshot->record_path, "%s", session->record.path);
    snprintf(snapshot->opponent, sizeof snapshot->opponent, "%s", opponent ? opponent : "");
    text_make_printable(snapshot->opponent);
    snapshot->layout = &robot_profile(session->robot)->layout;
    snapshot->table = *robot_arrangement(session->robot);
    snapshot->camera = !vision->camera            ? CAMERA_STATE_NONE
                       : session_can_see(session) ? CAMERA_STATE_WORKING
                                                  : CAMERA_STATE_LOST;
    snapshot->has_grid = vision->detector || vision->hints.has_grid;
    snapshot->grid = vision->detector ? *move_detector_grid(vision->detector) : vision->hints.grid;
    return is_news;
}

void snapshot_release(Snapshot *snapshot)
{
    game_destroy(snapshot->game);
}

/* ---- The game */

static const char *color_key(Color color)
{
    return color == WHITE ? "white" : "black";
}

static MoveText move_key(const Game *game, Move move)
{
    return coordinates_format(move, game_variant(game) == VARIANT_CHESS960);
}

/* The page's board is always 8 by 8, and is cropped to a smaller one. */
static void add_placement(Json json, const uint8_t *squares)
{
    json_add_text(json, "fen",
                  placement_format(squares, &(Layout){.files = FILES, .ranks = RANKS}).text);
}

static void add_legal_moves(Json json, const Game *game, const Position *position)
{
    Json legal = json_add(json, "legal", cJSON_CreateArray());
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++)
        json_add_text(legal, NULL, move_key(game, list.moves[i]).text);
}

static bool arm_has_work(const Snapshot *snapshot)
{
    return snapshot->stage >= STAGE_ARM_READY && snapshot->stage <= STAGE_ARM_PAUSED;
}

static void add_position(Json json, const Snapshot *snapshot)
{
    const Game *game = snapshot->game;
    const Position *position = game_position(game);
    bool is_behind = arm_has_work(snapshot);
    Mailbox squares = mailbox_of(position);

    add_placement(json, is_behind ? snapshot->table.on : squares.on);
    json_add_text_or_null(json, "last",
                          game_plies(game) ? move_key(game, game_last_move(game)).text : "");
    json_add_text_or_null(json, "check",
                          position->checkers && !is_behind
                              ? square_name(king_square(position, position->side)).text
                              : "");
    add_legal_moves(json, game, position);
}

static void add_moves(Json json, const Game *game)
{
    Json moves = json_add(json, "moves", cJSON_CreateArray());

    json_add_text(json, "start_fen", fen_format(game_position_at(game, 0)).text);
    for (int ply = 0; ply < game_plies(game); ply++)
        json_add_text(moves, NULL,
                      san_format(game_position_at(game, ply), game_move_at(game, ply)).text);
}

static void add_clock(Json json, const ChessClock *clock)
{
    json_add_number(json, "white_ms", chess_clock_remaining_ms(clock, WHITE, clock_now_ms()));
    json_add_number(json, "black_ms", chess_clock_remaining_ms(clock, BLACK, clock_now_ms()));
    json_add_text_or_null(json, "running", clock->running ? color_key(clock->side) : "");
}

/* ---- The robot */

static void add_transfers(Json list, const Snapshot *snapshot)
{
    Arrangement table = snapshot->table;
    Mailbox goal = mailbox_of(game_position(snapshot->game));
    Transfer next;

    for (int count = 0; count < SPOTS && arm_has_work(snapshot) &&
                        arrangement_next_transfer(&table, snapshot->layout, &goal, &next);
         count++) {
        Json json = json_add(list, NULL, cJSON_CreateObject());

        json_add_text(json, "piece", piece_description(next.piece).text);
        json_add_text_or_null(json, "from", next.from == NO_SPOT ? "" : spot_name(next.from).text);
        json_add_text_or_null(json, "to", next.to == NO_SPOT ? "" : spot_name(next.to).text);
        arrangement_lift(&table, next);
        arrangement_set_down(&table, next);
    }
}

static void add_prompt(Json json, const Prompt *prompt, const Game *game)
{
    static const char *const kinds[] = {
        [PROMPT_GUESS] = "guess",     [PROMPT_PUT_RIGHT] = "put-right",
        [PROMPT_SHIFTED] = "shifted", [PROMPT_IN_THE_WAY] = "in-the-way",
        [PROMPT_CONFIRM] = "confirm", [PROMPT_STOPPED] = "stopped",
        [PROMPT_HALTED] = "halted"};
    Json squares = json_add(json, "squares", cJSON_CreateArray());
    Json guesses = json_add(json, "guesses", cJSON_CreateArray());

    json_add_text(json, "kind", kinds[prompt->kind]);
    json_add_text(json, "text", prompt->text);
    for (Bitboard rest = prompt->squares; rest;)
        json_add_text(squares, NULL, square_name(bitboard_pop(&rest)).text);
    for (int i = 0; i < prompt->guesses.count; i++) {
        Json guess = json_add(guesses, NULL, cJSON_CreateObject());
        Move move = prompt->guesses.candidates[i];

        json_add_text(guess, "move", move_key(game, move).text);
        json_add_text(guess, "san", san_format(game_position(game), move).text);
    }
}

/* ---- The set-up */

static void add_check(Json list, const char *name, QualityCheck check)
{
    Json json = json_add(list, NULL, cJSON_CreateObject());

    json_add_text(json, "name", name);
    json_add(json, "good", cJSON_CreateBool(check.good));
    json_add_text(json, "text", check.text);
}

static void add_camera(Json json, const Snapshot *snapshot)
{
    Json corners = json_add(json, "corners", cJSON_CreateArray());
    Json quality = json_add(json, "quality", cJSON_CreateArray());

    json_add(json, "lost", cJSON_CreateBool(snapshot->camera == CAMERA_STATE_LOST));
    for (int i = 0; snapshot->has_grid && i < GRID_CORNERS; i++) {
        Vec2 corner = grid_corner(&snapshot->grid, i);

        json_add(corners, NULL, cJSON_CreateFloatArray((float[]){corner.x, corner.y}, 2));
    }
    if (snapshot->has_quality) {
        add_check(quality, "light", snapshot->quality.light);
        add_check(quality, "angle", snapshot->quality.angle);
        add_check(quality, "focus", snapshot->quality.focus);
    }
}

static void add_settings(Json json, const GameSettings *settings)
{
    char clock[64] = "";

    if (settings->clock.base_ms)
        snprintf(clock, sizeof clock, "%g+%g", (double)settings->clock.base_ms / 60000,
                 (double)settings->clock.increment_ms / 1000);
    json_add_text(json, "color",
                  settings->side == SIDE_RANDOM ? "random"
                                                : color_key(settings->side == SIDE_BLACK));
    json_add_text(json, "clock", clock);
    if (!settings->engine)
        json_add_number(json, "level", settings->level ? settings->level : DEFAULT_LEVEL);
}

void snapshot_add_json(Json json, const Snapshot *snapshot)
{
    static const char *const stages[] = {
        [STAGE_SET_UP] = "set-up",         [STAGE_CHECKING] = "checking",
        [STAGE_PERSON] = "person",         [STAGE_THINKING] = "thinking",
        [STAGE_ARM_READY] = "arm-ready",   [STAGE_ARM_MOVING] = "arm-moving",
        [STAGE_ARM_PAUSED] = "arm-paused", [STAGE_OVER] = "over"};
    const Game *game = snapshot->game;

    json_add_text(json, "stage", stages[snapshot->stage]);
    json_add_text(json, "you", color_key(snapshot->person));
    json_add_text(json, "opponent", snapshot->opponent);
    json_add_number(json, "files", snapshot->layout->files);
    json_add_number(json, "ranks", snapshot->layout->ranks);
    json_add_text(json, "result", result_text(game_result(game)));
    json_add_text(json, "ending", ending_text(game_ending(game)));
    json_add_text_or_null(json, "notice", snapshot->notice.message);
    add_moves(json, game);
    add_position(json_add(json, "position", cJSON_CreateObject()), snapshot);
    add_transfers(json_add(json, "transfers", cJSON_CreateArray()), snapshot);
    add_settings(json_add(json, "settings", cJSON_CreateObject()), &snapshot->settings);
    if (snapshot->may_correct) {
        const Position *earlier = game_position_at(game, game_plies(game) - 2);
        Json correction = json_add(json, "correction", cJSON_CreateObject());
        Mailbox squares = mailbox_of(earlier);

        add_placement(correction, squares.on);
        add_legal_moves(correction, game, earlier);
    }
    if (game_clock_view(game)->timed)
        add_clock(json_add(json, "clock", cJSON_CreateObject()), game_clock_view(game));
    if (snapshot->prompt.kind != PROMPT_NONE)
        add_prompt(json_add(json, "prompt", cJSON_CreateObject()), &snapshot->prompt, game);
    if (snapshot->camera != CAMERA_STATE_NONE)
        add_camera(json_add(json, "camera", cJSON_CreateObject()), snapshot);
}
