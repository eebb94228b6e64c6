#include "board/base/interrupt.h"
#include "board/notation/fen.h"
#include "robot/commands/play_rig.h"
#include "robot/game/table_game.h"
#include "search/level.h"

#define DEFAULT_RECORD "robot-game.pgn"

/* One run of the command: a game, or with a page as many as the person likes. */
typedef struct Play {
    PlayOptions options;
    RobotSession session;
    PlayRig parts;
    char state_path[PATH_SIZE + 8];
} Play;

static void check_options(const CommandCall *call, PlayOptions *options, const char *color,
                          const char *clock)
{
    Error error;

    rig_check_options(call, &options->robot);
    if (options->web && options->robot.sim && !options->camera)
        options->camera = "sim";
    if (color && !side_parse(&options->settings.side, color))
        command_usage_error(call, "--color is white, black or random");
    if (clock && !time_control_parse(&options->settings.clock, clock, &error))
        command_usage_error(call, "%s", error.message);
    if (options->web && !page_parse_address(&options->page, options->web))
        command_usage_error(call,
                            "--web takes a port, as 8081, or an address too, as 0.0.0.0:8081");
    if (!options->web && options->page.names.count)
        command_usage_error(call, "--host needs --web");
    if (play_camera_is_simulated(options) && !options->robot.sim)
        command_usage_error(call, "--camera sim shows the simulated table, so it needs --sim");
    if (options->speed && !options->robot.sim)
        command_usage_error(call, "--speed needs --sim");
    if (options->person && !play_camera_is_simulated(options))
        command_usage_error(call, "--person needs --camera sim");
    if (!options->camera && (options->hints.corners || options->hints.empty || options->timeout_s))
        command_usage_error(call, "--corners, --empty and --camera-timeout need --camera");
    if (options->settings.engine && options->settings.level)
        command_usage_error(call, "give --level or --engine, not both");
    if (options->web && options->robot.sim && !options->speed)
        options->speed = 1;
}

/* A real table outlasts the program, so the arm keeps its own account of it beside the record. */
static bool open_record(Play *play, Error *error)
{
    const PlayOptions *options = &play->options;
    GameRecord *record = &play->session.record;
    bool is_open = options->pgn && !options->web
                       ? game_record_open(record, options->pgn, options->robot.sim, error)
                       : game_record_open_next(record, options->pgn ? options->pgn : DEFAULT_RECORD,
                                               options->robot.sim, error);

    snprintf(play->state_path, sizeof play->state_path, "%s.table", record->path);
    return is_open;
}

static bool open_arm(Play *play, Error *error)
{
    RigOptions *options = &play->options.robot;
    RobotSession *session = &play->session;

    options->state = options->sim ? NULL : play->state_path;
    options->seed = play->options.seed;
    if (!rig_open_robot(&play->parts.rig, options, error))
        return false;
    session->robot = play->parts.rig.robot;
    robot_set_person(session->robot, (Person){.ask = table_game_ask, .context = session});
    return true;
}

static Game *create_game(const PlayOptions *options, const RobotSession *session, Error *error)
{
    const Profile *profile = robot_profile(session->robot);
    const PgnGame *saved = &session->record.pgn;
    Variant variant = options->chess960 ? VARIANT_CHESS960 : profile_variant(profile);
    Position start;

    if (!(options->chess960 && options->fen
              ? fen_parse(&start, options->fen, variant, error)
              : profile_position(&start, profile, options->fen, error)))
        return NULL;
    if (!session->record.resumed) {
        Game *game = game_create(&start, variant);

        if (!game)
            error_set(error, "there is no memory for the game");
        return game;
    }
    if (saved->start.geometry == start.geometry && (!options->fen || saved->start.key == start.key))
        return game_record_load_game(&session->record, error);
    error_set(error,
              "the unfinished game in %s has another board or start; name a new file with --pgn",
              session->record.path);
    return NULL;
}

static bool open_game(Play *play, Error *error)
{
    RobotSession *session = &play->session;

    game_destroy(session->game);
    session->game = create_game(&play->options, session, error);
    return session->game && (!play->parts.rig.simulator ||
                             robot_assume(session->robot, game_position(session->game), error));
}

static void report_end(const Game *game, const PlayRig *parts)
{
    if (game_result(game) == RESULT_NONE)
        puts("* (unfinished)");
    else
        printf("%s (%s)\n", result_text(game_result(game)), ending_text(game_ending(game)));
    if (parts->rig.simulator && robot_verify(parts->rig.robot, game_position(game), NULL))
        puts("the simulated table equals the record");
    if (parts->person.player)
        printf("the simulated person gave %d answers by hand and typed %d\n",
               parts->person.gestures, parts->person.typed_lines);
    fflush(stdout);
}

static bool play_game(Play *play, bool arm_remembers, uint64_t seed, Error *error)
{
    RobotSession *session = &play->session;
    const GameRecord *record = &session->record;

    if (play->parts.page && !page_await_start(play->parts.page, &play->options.settings)) {
        *error = session->failure;
        return !session->failed;
    }

    Player *engine = game_settings_apply(&play->options.settings, session, seed, error);

    if (!engine)
        return false;
    session_say(session, "%s %s: you are %s against %s. Type help for the words I know.",
                record->resumed ? "Resuming" : "Saving to", record->path,
                color_name(session->person), engine->name);

    bool played = table_game_play(session, engine, arm_remembers, error);

    player_destroy(engine);
    if (played)
        report_end(session->game, &play->parts);
    if (game_result(session->game) == RESULT_NONE && file_exists(record->path))
        session_say(session, "The game is saved in %s; the same command resumes it.", record->path);
    return played;
}

static bool play_games(Play *play, const CommandCall *call, Error *error)
{
    RobotSession *session = &play->session;
    bool is_simulated = play->options.robot.sim;

    if (!open_record(play, error))
        return false;

    bool arm_remembers = is_simulated || (session->record.resumed && file_exists(play->state_path));

    if (!open_arm(play, error) || !open_game(play, error))
        return false;
    interrupt_catch();
    if (!play_rig_open(&play->parts, session, &play->options, call, error))
        return false;
    for (uint64_t seed = (uint64_t)play->options.seed; play_game(play, arm_remembers, seed, error);
         seed++) {
        if (!play->parts.page || !page_await_new_game(play->parts.page))
            return true;
        if (!open_record(play, error) || !open_game(play, error))
            return false;
        arm_remembers = is_simulated;
    }
    return false;
}

static int run_play(CommandCall *call)
{
    Play play = {.options.seed = random_fresh_seed()};
    PlayOptions *options = &play.options;
    GameSettings *settings = &options->settings;
    const char *color = NULL, *clock = NULL;
    const Option table[] = {
        RIG_OPTIONS(&options->robot),
        OPTION_TEXT("camera", "SOURCE", &options->camera,
                    "/dev/video0, a URL, a folder of pictures, or sim (default: type moves)"),
        OPTION_TEXT("web", "[ADDRESS:]PORT", &options->web,
                    "serve a page for a phone; 0.0.0.0:8081 opens it to the network"),
        OPTION_LIST("host", "NAME", &options->page.names,
                    "a name that browsers may call the page's server; repeatable"),
        OPTION_TEXT("color", "C", &color, "yours: white (default), black or random"),
        OPTION_INT("level", "N", &settings->level, 1, LEVELS, "1 to 8 (default 3)"),
        OPTION_TEXT("engine", "COMMAND", &settings->engine, "play against this UCI engine instead"),
        OPTION_INT64("movetime", "MS", &settings->movetime_ms, 1, INT32_MAX,
                     "the most that the robot thinks"),
        OPTION_TEXT("clock", "M+S", &clock, "minutes each, and seconds a move (default: none)"),
        OPTION_TEXT("fen", "FEN", &options->fen, "the position to start from"),
        OPTION_FLAG("chess960", &options->chess960, "castle as in Chess960"),
        OPTION_TEXT("pgn", "FILE", &options->pgn,
                    "save here after every move, and resume (default " DEFAULT_RECORD ")"),
        HINT_OPTIONS(&options->hints),
        OPTION_INT("camera-timeout", "SECONDS", &options->timeout_s, 1, 86400,
                   "take a camera that is silent so long as lost"),
        OPTION_TEXT("person", "PLAYER", &options->person,
                    "who moves the pieces for --camera sim: level:1 (default), random, human..."),
        OPTION_INT("speed", "N", &options->speed, 1, 1000,
                   "keep --sim to N times real time (default 1 with --web, else no limit)"),
        OPTION_INT64("seed", "N", &options->seed, 0, INT64_MAX, "fixes all chance"),
        OPTIONS_END};
    Error error;

    hints_join_corners(&options->hints, call);
    command_parse(call, table);
    check_options(call, options, color, clock);

    bool played = play_games(&play, call, &error);

    play_rig_close(&play.parts);
    board_camera_release(&play.session.vision);
    game_destroy(play.session.game);
    game_record_release(&play.session.record);
    return played ? STATUS_OK : command_fail(call, &error);
}

const Command play_command = {
    .name = "play",
    .summary = "Play a whole game against a person, watching the board with a camera",
    .operands = "",
    .details =
        "Move your piece and take your hand away. When the robot is unsure it asks. To take a\n"
        "move back, put back its piece and then yours, or type undo.",
    .example = "torres-robot play --profile robot/profiles/so101.ini --port /dev/ttyACM0 --camera "
               "/dev/video0",
    .run = run_play,
};
