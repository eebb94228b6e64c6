#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

#include "board/base/interrupt.h"
#include "board/notation/fen.h"
#include "engine/play/factory.h"
#include "robot/camera/folder_camera.h"
#include "robot/camera/v4l2_camera.h"
#include "robot/commands/rig.h"
#include "robot/game/table_game.h"
#include "robot/sim/sim_person.h"
#include "search/level.h"

enum { DEFAULT_LEVEL = 3 };

typedef struct PlayOptions {
    RigOptions robot;
    HintOptions hints;
    const char *camera, *pgn, *fen, *color, *engine, *person;
    bool chess960;
    int level, timeout_s;
    int64_t movetime_ms, seed;
    char state[PATH_SIZE + 8];
} PlayOptions;

/* What the session is played with. */
typedef struct PlayParts {
    Rig rig;
    SimView view;
    SimPerson person; /* Its player is NULL unless the person is simulated. */
} PlayParts;

static bool camera_is_simulated(const PlayOptions *options)
{
    return options->camera && strcmp(options->camera, "sim") == 0;
}

static void check_options(const Call *call, PlayOptions *options)
{
    const char *color = options->color;

    rig_check_options(call, &options->robot);
    if (color && strcasecmp(color, "white") != 0 && strcasecmp(color, "black") != 0 &&
        strcasecmp(color, "random") != 0)
        command_usage_error(call, "--color is white, black or random");
    if (camera_is_simulated(options) && !options->robot.sim)
        command_usage_error(call, "--camera sim shows the simulated table, so it needs --sim");
    if (options->person && !camera_is_simulated(options))
        command_usage_error(call, "--person needs --camera sim");
    if (!options->camera && (options->hints.corners || options->hints.empty || options->timeout_s))
        command_usage_error(call, "--corners, --empty and --camera-timeout need --camera");
    if (options->engine && options->level)
        command_usage_error(call, "give --level or --engine, not both");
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
        return pgn_to_game(saved, error);
    error_set(error,
              "the unfinished game in %s has another board or start; name a new file with --pgn",
              session->record.path);
    return NULL;
}

static Color choose_color(const PlayOptions *options, const PgnGame *saved)
{
    const char *type = pgn_tag(saved, "BlackType");
    Random random = random_stream((uint64_t)options->seed, 0);

    if (options->color && strcasecmp(options->color, "random") != 0)
        return strcasecmp(options->color, "black") == 0 ? BLACK : WHITE;
    if (type)
        return strcmp(type, "human") == 0 ? BLACK : WHITE;
    return options->color ? random_below(&random, COLORS) : WHITE;
}

/* A resumed game keeps its level unless another is given. */
static Player *create_engine(const PlayOptions *options, PgnGame *tags, Error *error)
{
    const char *saved = pgn_tag(tags, "Level");
    int64_t level = options->level ? options->level : DEFAULT_LEVEL;
    char spec[PATH_SIZE];

    if (saved && !options->level)
        word_to_integer(word_of(saved), 1, LEVELS, &level);
    if (options->engine) {
        snprintf(spec, sizeof spec, "uci:%s", options->engine);
    } else {
        snprintf(spec, sizeof spec, "level:%d", (int)level);
        pgn_set_tag(tags, "Level", strchr(spec, ':') + 1);
    }

    Player *engine =
        player_create(spec, (PlayerSettings){.limits.movetime_ms = options->movetime_ms}, error);

    if (engine)
        player_new_game(engine, (uint64_t)options->seed);
    return engine;
}

static void name_players(PgnGame *tags, Color person, const Player *engine)
{
    static const char *const type_tags[COLORS] = {"WhiteType", "BlackType"};
    const char *old_type = pgn_tag(tags, type_tags[person]);
    time_t now = time(NULL);
    struct tm today;
    char date[16];

    if (!pgn_tag(tags, "Date") && localtime_r(&now, &today) &&
        strftime(date, sizeof date, "%Y.%m.%d", &today))
        pgn_set_tag(tags, "Date", date);
    if (!pgn_tag(tags, color_name(person)) || (old_type && strcmp(old_type, "human") != 0))
        pgn_set_tag(tags, color_name(person), "Person");
    pgn_set_tag(tags, color_name(opponent_of(person)), engine->name);
    pgn_set_tag(tags, type_tags[person], "human");
    pgn_set_tag(tags, type_tags[opponent_of(person)], "program");
}

static bool create_sim_person(RobotSession *session, PlayParts *parts, const PlayOptions *options,
                              Error *error)
{
    const char *spec = options->person ? options->person : "level:1";
    SimPerson *person = &parts->person;

    if (strcmp(spec, "human") == 0)
        return true;
    *person =
        (SimPerson){.player = player_create(
                        spec, (PlayerSettings){.limits.movetime_ms = options->movetime_ms}, error),
                    .table = &parts->rig.simulator->table,
                    .view = &parts->view,
                    .random = random_stream((uint64_t)options->seed, 1)};
    if (person->player)
        player_new_game(person->player, random_next(&person->random));
    session->proxy = sim_person_proxy(person);
    return person->player;
}

static bool open_camera(RobotSession *session, PlayParts *parts, const PlayOptions *options,
                        const Call *call, Error *error)
{
    BoardCamera *vision = &session->vision;
    struct stat status;

    if (!options->camera)
        return true;
    if (!hints_load(&vision->hints, &options->hints, game_position(session->game)->geometry, call,
                    error))
        return false;
    vision->timeout_ms = options->timeout_s * 1000LL;
    if (camera_is_simulated(options)) {
        sim_view_init(&parts->view, &parts->rig.simulator->table, (uint64_t)options->seed);
        vision->camera = sim_camera_open(&parts->view, 1, 0, error);
        return vision->camera && create_sim_person(session, parts, options, error);
    }
    vision->camera = stat(options->camera, &status) == 0 && S_ISDIR(status.st_mode)
                         ? folder_camera_open(options->camera, game_plies(session->game) > 0, error)
                         : v4l2_camera_open(options->camera, error);
    return vision->camera || error_prefix(error, "--camera");
}

/* A real table outlasts the program, so the arm keeps its own account of it beside the record. */
static bool open_arm(RobotSession *session, Rig *rig, PlayOptions *options, bool *remembers,
                     Error *error)
{
    if (!options->robot.sim) {
        snprintf(options->state, sizeof options->state, "%s.table", session->record.path);
        options->robot.state = options->state;

        *remembers = session->record.resumed && file_exists(options->state);
    }
    options->robot.seed = options->seed;
    if (!rig_open_robot(rig, &options->robot, error))
        return false;
    session->robot = rig->robot;
    robot_set_person(session->robot, (Person){.ask = table_game_ask, .context = session});
    return true;
}

static void report_end(const RobotSession *session, const PlayParts *parts)
{
    const Game *game = session->game;

    if (game_result(game) == RESULT_NONE)
        puts("* (unfinished)");
    else
        printf("%s (%s)\n", result_text(game_result(game)), ending_text(game_ending(game)));
    if (parts->rig.simulator)
        puts("the simulated table equals the record");
    if (parts->person.player)
        printf("the simulated person gave %d answers by hand and typed %d\n",
               parts->person.gestures, parts->person.typed_lines);
}

static bool play(RobotSession *session, PlayParts *parts, PlayOptions *options, const Call *call,
                 Error *error)
{
    GameRecord *record = &session->record;
    bool arm_remembers = options->robot.sim;

    if (!game_record_open(record, options->pgn, options->robot.sim, error) ||
        !open_arm(session, &parts->rig, options, &arm_remembers, error))
        return false;
    session->game = create_game(options, session, error);
    if (session->game && parts->rig.simulator &&
        !robot_assume(session->robot, game_position(session->game), error))
        return false;
    if (!session->game || !open_camera(session, parts, options, call, error))
        return false;
    session->person = choose_color(options, &record->pgn);

    Player *engine = create_engine(options, &record->pgn, error);

    if (!engine)
        return false;
    name_players(&record->pgn, session->person, engine);
    session_say(session, "%s %s: you are %s against %s. Type help for the words I know.",
                record->resumed ? "Resuming" : "Saving to", record->path,
                color_name(session->person), engine->name);
    interrupt_catch();

    bool played = table_game_play(session, engine, arm_remembers, error);

    player_destroy(engine);
    if (played)
        report_end(session, parts);
    if (game_result(session->game) == RESULT_NONE && file_exists(record->path))
        session_say(session, "The game is saved in %s; the same command resumes it.", record->path);
    return played;
}

static int run_play(Call *call)
{
    PlayOptions options = {.seed = random_fresh_seed()};
    const Option table[] = {
        RIG_OPTIONS(&options.robot),
        OPTION_TEXT("camera", "SOURCE", &options.camera,
                    "/dev/video0, a folder of pictures, or sim (default: type moves)"),
        OPTION_TEXT("color", "C", &options.color, "yours: white (default), black or random"),
        OPTION_INT("level", "N", &options.level, 1, LEVELS, "1 to 8 (default 3)"),
        OPTION_TEXT("engine", "COMMAND", &options.engine, "play against this UCI engine instead"),
        OPTION_INT64("movetime", "MS", &options.movetime_ms, 1, INT32_MAX,
                     "the most that the robot thinks"),
        OPTION_TEXT("fen", "FEN", &options.fen, "the position to start from"),
        OPTION_FLAG("chess960", &options.chess960, "castle as in Chess960"),
        OPTION_TEXT("pgn", "FILE", &options.pgn,
                    "save here after every move, and resume (default robot-game.pgn)"),
        HINT_OPTIONS(&options.hints),
        OPTION_INT("camera-timeout", "SECONDS", &options.timeout_s, 1, 86400,
                   "take a camera that is silent so long as lost"),
        OPTION_TEXT("person", "PLAYER", &options.person,
                    "who moves the pieces for --camera sim: level:1 (default), random, human..."),
        OPTION_INT64("seed", "N", &options.seed, 0, INT64_MAX, "fixes all chance"),
        OPTIONS_END};
    RobotSession session = {0};
    PlayParts parts = {0};
    Error error;

    hints_join_corners(&options.hints, call);
    command_parse(call, table);
    check_options(call, &options);

    bool played = play(&session, &parts, &options, call, &error);

    player_destroy(parts.person.player);
    board_camera_release(&session.vision);
    rig_close(&parts.rig);
    game_destroy(session.game);
    game_record_release(&session.record);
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
