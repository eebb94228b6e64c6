#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "robot/bridge/bridge.h"
#include "robot/commands/rig.h"

/* The torres beside this program, or else the one on the PATH. */
static const char *default_engine(char path[PATH_SIZE])
{
    static const char name[] = "/torres";
    ssize_t length = readlink("/proc/self/exe", path, PATH_SIZE - sizeof name);
    char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;

    if (slash)
        memcpy(slash, name, sizeof name);
    return slash && file_exists(path) ? path : name + 1;
}

static int run_bridge(Call *call)
{
    RigOptions robot = {0};
    BridgeSettings settings = {.pause_seconds = DEFAULT_PAUSE_SECONDS};
    const char *engine = NULL;
    const Option options[] = {
        RIG_OPTIONS(&robot),
        OPTION_TEXT("engine", "COMMAND", &engine, "any UCI engine (default: torres)"),
        OPTION_FLAG("at-once", &settings.answers_at_once, "forward bestmove before the arm moves"),
        OPTION_FLAG("move-opponent", &settings.rules.moves_opponent,
                    "move the other side's pieces too"),
        OPTION_FLAG("set-up", &settings.rules.sets_up, "let the arm set up each game itself"),
        OPTION_INT("pause", "SECONDS", &settings.pause_seconds, 0, MAX_PAUSE_SECONDS,
                   "for a person to do as asked (default 20)"),
        OPTION_TEXT("state", "FILE", &robot.state,
                    "keep a record of the table, and resume from it"),
        OPTION_INT64("seed", "N", &robot.seed, 0, INT64_MAX,
                     "of the simulator's noise (default 0)"),
        OPTIONS_END};
    char path[PATH_SIZE];
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    interrupt_catch();
    signal(SIGPIPE, SIG_IGN); /* A client that vanishes must not leave a piece in the air. */

    Rig rig = {0};
    bool has_record = robot.state && file_exists(robot.state);
    bool done = rig_open_robot(&rig, &robot, &error) &&
                bridge_serve(rig.robot, has_record, engine ? engine : default_engine(path),
                             settings, &error);

    rig_close(&rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command bridge_command = {
    .name = "bridge",
    .summary = "Be a UCI engine whose moves the arm makes on the board",
    .operands = "",
    .details =
        "Load this command in Cute Chess or Arena like any engine. The dialogue is passed to\n"
        "the real engine, and the arm reports in lines that start `info string robot:`.",
    .example = "torres-robot bridge --profile my-arm.ini --port /dev/ttyACM0 --state table.ini",
    .run = run_bridge,
};
