#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

#include "board/base/interrupt.h"
#include "board/notation/fen.h"
#include "engine/play/factory.h"
#include "robot/camera/folder_camera.h"
#include "robot/camera/v4l2_camera.h"
#include "robot/game/table_game.h"
#include "search/level.h"

enum { DEFAULT_LEVEL = 3 };

typedef struct PlayOptions {
    RobotOptions robot;
    HintOptions hints;
    const char *camera, *pgn, *fen, *color, *engine, *person;
    bool chess960;
    int level, timeout_s;
    int64_t movetime_ms, seed;
    char state[PATH_SIZE + 8];
} PlayOptions;

static bool camera_is_simulated(const PlayOptions *options)
{
    return options->camera && strcmp(options->camera, "sim") == 0;
}

static void check_options(const Call *call, const PlayOptions *options)
{
    const char *color = options->color;

    robot_check_options(call, &options->robot);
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

static Game *create_game(const PlayOptions *options, const Sitting *sitting, Error *error)
{
    const Profile *profile = robot_profile(sitting->robot);
    const PgnGame *saved = &sitting->record.pgn;
    Variant variant = options->chess960 ? VARIANT_CHESS960 : profile_variant(profile);
    Position start;

    if (!(options->chess960 && options->fen
              ? fen_parse(&start, options->fen, variant, error)
              : profile_position(&start, profile, options->fen, error)))
        return NULL;
    if (!sitting->record.resumed) {
        Game *game = game_create(&start, variant);

        if (!game)
            error_set(error, "there is no memory for the game");
        return game;
    }
    if (saved->start.geometry == start.geometry && (!options->fen || saved->start.key == start.key))
        return pgn_to_game(saved, error);
    error_set(error,
              "the unfinished game in %s has another board or start; name a new file with --pgn",
              sitting->record.path);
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

static bool seat_visitor(Sitting *sitting, const PlayOptions *options, Error *error)
{
    const char *spec = options->person ? options->person : "level:1";
    Visitor *visitor = &sitting->visitor;

    if (strcmp(spec, "human") == 0)
        return true;
    *visitor =
        (Visitor){.mind = player_create(
                      spec, (PlayerSettings){.limits.movetime_ms = options->movetime_ms}, error),
                  .table = robot_sim_table(sitting->robot),
                  .camera = sitting->eye.camera,
                  .random = random_stream((uint64_t)options->seed, 1)};
    if (visitor->mind)
        player_new_game(visitor->mind, random_next(&visitor->random));
    return visitor->mind;
}

static bool open_eye(Sitting *sitting, const PlayOptions *options, const Call *call, Error *error)
{
    Eye *eye = &sitting->eye;
    struct stat status;

    if (!options->camera)
        return true;
    if (!hints_load(&eye->hints, &options->hints, game_position(sitting->game)->geometry, call,
                    error))
        return false;
    eye->timeout_ms = options->timeout_s * 1000LL;
    if (camera_is_simulated(options)) {
        eye->camera =
            sim_camera_open(robot_sim_table(sitting->robot), (uint64_t)options->seed, error);
        return eye->camera && seat_visitor(sitting, options, error);
    }
    eye->camera = stat(options->camera, &status) == 0 && S_ISDIR(status.st_mode)
                      ? folder_camera_open(options->camera, game_plies(sitting->game) > 0, error)
                      : v4l2_camera_open(options->camera, error);
    return eye->camera || error_prefix(error, "--camera");
}

/* A real table outlasts the program, so the arm keeps its own account of it beside the record. */
static bool open_arm(Sitting *sitting, PlayOptions *options, bool *remembers, Error *error)
{
    if (!options->robot.sim) {
        snprintf(options->state, sizeof options->state, "%s.table", sitting->record.path);
        options->robot.state = options->state;
        options->robot.person = (Person){.ask = table_game_ask, .context = sitting};
        *remembers = sitting->record.resumed && file_exists(options->state);
    }
    options->robot.seed = options->seed;
    sitting->robot = robot_open(&options->robot, error);
    return sitting->robot;
}

static void report_end(const Sitting *sitting)
{
    const Game *game = sitting->game;

    if (game_result(game) == RESULT_NONE)
        puts("* (unfinished)");
    else
        printf("%s (%s)\n", result_text(game_result(game)), ending_text(game_ending(game)));
    if (robot_sim_table(sitting->robot))
        puts("the simulated table equals the record");
    if (sitting->visitor.mind)
        printf("the simulated person gave %d answers by hand and typed %d\n",
               sitting->visitor.gestures, sitting->visitor.typed_lines);
}

static bool play(Sitting *sitting, PlayOptions *options, const Call *call, Error *error)
{
    Record *record = &sitting->record;
    bool arm_remembers = false;

    if (!record_open(record, options->pgn, error) ||
        !open_arm(sitting, options, &arm_remembers, error))
        return false;
    sitting->game = create_game(options, sitting, error);
    if (!sitting->game || !open_eye(sitting, options, call, error))
        return false;
    sitting->person = choose_color(options, &record->pgn);

    Player *engine = create_engine(options, &record->pgn, error);

    if (!engine)
        return false;
    name_players(&record->pgn, sitting->person, engine);
    sitting_say(sitting, "%s %s: you are %s against %s. Type help for the words I know.",
                record->resumed ? "Resuming" : "Saving to", record->path,
                color_name(sitting->person), engine->name);
    interrupt_catch();

    bool played = table_game_play(sitting, engine, arm_remembers, error);

    player_destroy(engine);
    if (played)
        report_end(sitting);
    if (game_result(sitting->game) == RESULT_NONE && file_exists(record->path))
        sitting_say(sitting, "The game is saved in %s; the same command resumes it.", record->path);
    return played;
}

static int run_play(Call *call)
{
    PlayOptions options = {.seed = random_fresh_seed()};
    const Option table[] = {
        ROBOT_OPTIONS(&options.robot),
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
    Sitting sitting = {0};
    Error error;

    hints_join_corners(&options.hints, call);
    command_parse(call, table);
    check_options(call, &options);

    bool played = play(&sitting, &options, call, &error);

    player_destroy(sitting.visitor.mind);
    eye_release(&sitting.eye);
    robot_close(sitting.robot);
    game_destroy(sitting.game);
    record_release(&sitting.record);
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
