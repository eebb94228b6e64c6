#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/process.h"
#include "robot/bridge/arm_server.h"
#include "robot/bridge/bridge.h"
#include "robot/commands/launcher.h"
#include "robot/commands/rig.h"
#include "robot/plan/plan.h"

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

/* ---- The arm's own process */

/* Two bridges share an arm only if they agree on its files. */
static Message join_message(const RigOptions *options)
{
    char profile[PATH_SIZE], identity[MESSAGE_TEXT_SIZE];

    snprintf(identity, sizeof identity, "%.500s\n%.500s",
             realpath(options->profile, profile) ? profile : options->profile,
             options->state ? basename(options->state) : "");
    return message_with_text(MESSAGE_JOIN, 0, identity);
}

/* In a session of its own and without the client's pipes, so that nothing waits for it or kills it.
 */
static _Noreturn void become_server(const RigOptions *options, int channel, int listener)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    Rig rig = {0};
    Error error;

    setsid();
    interrupt_catch();

    bool is_open = rig_open_robot(&rig, options, &error);

    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nothing, descriptor);
    if (!is_open ||
        !arm_server_run(rig.robot, channel, listener, join_message(options).text, &error)) {
        Message failure = message_with_text(MESSAGE_FAILED, 0, error.message);

        channel_send(channel, &failure);
    }
    rig_close(&rig);
    _exit(STATUS_OK);
}

/* Returns the channel to the port's server, started if need be; or -1. A simulated arm is private.
 */
static int reach_server(const RigOptions *options)
{
    int listener = options->port ? channel_listen(options->port) : -1;
    int ends[2] = {-1, -1};

    if (options->port && listener < 0)
        return channel_connect(options->port);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        if (fork() == 0) {
            close(ends[0]);
            become_server(options, ends[1], listener);
        }
        close(ends[1]);
    }
    if (listener >= 0)
        close(listener);
    return ends[0];
}

/* A server that is just ending closes the channel, and then a new one is started. */
static int join_server(const RigOptions *options, Error *error)
{
    enum { ATTEMPTS = 20, PAUSE_MS = 50 };

    error_set(error, "the arm's process could not be started");
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int channel = reach_server(options);
        Message message = join_message(options);

        if (channel >= 0) {
            channel_send(channel, &message);

            bool has_reply = channel_receive(channel, &message);

            while (has_reply && message.kind != MESSAGE_WELCOME && message.kind != MESSAGE_FAILED)
                has_reply = channel_receive(channel, &message);
            if (has_reply && message.kind == MESSAGE_WELCOME)
                return channel;
            close(channel);
            if (has_reply) {
                error_set(error, "%s", message.text);
                break;
            }
        }
        clock_sleep_ms(PAUSE_MS);
    }
    return -1;
}

/* ---- The command */

/* Every argument but --save-launcher itself. */
static int copy_arguments(const CommandCall *call, const char **out)
{
    int count = 0;

    out[count++] = "bridge";
    for (int i = 0; i < call->count && count < MAX_COMMAND_WORDS; i++) {
        if (strcmp(call->arguments[i], "--save-launcher") == 0)
            i++;
        else if (strncmp(call->arguments[i], "--save-launcher=", strlen("--save-launcher=")) != 0)
            out[count++] = call->arguments[i];
    }
    return count;
}

static bool serve(const RigOptions *robot, const Profile *profile, const char *engine,
                  BridgeSettings settings, Error *error)
{
    char path[PATH_SIZE];
    int channel = join_server(robot, error);

    if (channel < 0)
        return false;

    /* Ctrl-C halts the arm. Any other end leaves it to finish the moves that it was given. */
    interrupt_catch();
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    settings.transfer_ms = robot->sim ? 0 : plan_longest_transfer_ms(profile);
    return bridge_serve(channel, profile, engine ? engine : default_engine(path), settings, error);
}

static int run_bridge(CommandCall *call)
{
    RigOptions robot = {0};
    BridgeSettings settings = {.rules.reminder_seconds = DEFAULT_PAUSE_SECONDS};
    const char *engine = NULL, *launcher = NULL, *arguments[MAX_COMMAND_WORDS];
    int argument_count = copy_arguments(call, arguments);
    const Option options[] = {
        RIG_OPTIONS(&robot),
        OPTION_TEXT("engine", "COMMAND", &engine, "any UCI engine (default: torres)"),
        OPTION_FLAG("at-once", &settings.answers_at_once, "forward bestmove before the arm moves"),
        OPTION_FLAG("move-opponent", &settings.rules.moves_opponent,
                    "move the other side's pieces too"),
        OPTION_FLAG("set-up", &settings.rules.sets_up, "let the arm set up each game itself"),
        OPTION_INT("pause", "SECONDS", &settings.rules.reminder_seconds, 0, MAX_PAUSE_SECONDS,
                   "between reminders of a request (default 20)"),
        OPTION_TEXT("state", "FILE", &robot.state,
                    "keep a record of the table, and resume from it"),
        OPTION_INT64("seed", "N", &robot.seed, 0, INT64_MAX,
                     "of the simulator's noise (default 0)"),
        OPTION_TEXT("save-launcher", "FILE", &launcher,
                    "write a script that runs this command, and end"),
        OPTIONS_END};
    Profile profile;
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);

    bool done = profile_load(&profile, robot.profile, &error) &&
                (launcher ? launcher_write(launcher, arguments, argument_count, &error)
                          : serve(&robot, &profile, engine, settings, &error));

    return done ? STATUS_OK : command_fail(call, &error);
}

const Command bridge_command = {
    .name = "bridge",
    .summary = "Be a UCI engine whose moves the arm makes on the board",
    .operands = "",
    .details = "Save a launcher, and load that in Cute Chess or Arena. The dialogue is passed to\n"
               "the real engine, and the arm reports in lines that start `info string robot:`.",
    .example =
        "torres-robot bridge --profile my-arm.ini --port /dev/ttyACM0 --save-launcher robot-engine",
    .run = run_bridge,
};
