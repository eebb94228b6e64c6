#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/console.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "robot/commands/rig.h"
#include "robot/link/serial.h"
#include "robot/motion/trajectory.h"
#include "robot/sim/console.h"

enum { MOST_LATE_MS = 200 };

typedef struct Server {
    const CommandCall *call;
    Simulator *simulator;
    PseudoTerminal terminal;
    const char *link_path;
    int keyboard; /* -1 once standard input has ended. */
    ConsoleLine line;
    bool quits;
    FenText shown;
    int accidents_shown;
} Server;

static void unplug(Server *server)
{
    if (server->link_path && server->terminal.device_end >= 0)
        unlink(server->link_path);
    pseudo_terminal_close(&server->terminal);
}

/* A link that an earlier run left behind is replaced, but never a file. */
static bool plug_in(Server *server, Error *error)
{
    const char *link_path = server->link_path;
    struct stat status;

    if (!pseudo_terminal_open(&server->terminal, error))
        return false;
    if (link_path && lstat(link_path, &status) == 0 && S_ISLNK(status.st_mode))
        unlink(link_path);
    if (link_path && symlink(server->terminal.path, link_path) != 0) {
        error_from_errno(error, link_path);
        pseudo_terminal_close(&server->terminal);
        return false;
    }
    printf("%s\n", server->terminal.path);
    return true;
}

static void show_news(Server *server, bool is_asked)
{
    const SimTable *table = &server->simulator->table;
    FenText placement = sim_table_placement(table);
    int accidents = table->missed + table->dropped + table->knocked;

    if (accidents > server->accidents_shown)
        printf("accident missed %d dropped %d knocked %d; first %s\n", table->missed,
               table->dropped, table->knocked, table->first_accident.message);
    server->accidents_shown = accidents;
    if (is_asked || (!table->is_held && strcmp(placement.text, server->shown.text) != 0)) {
        printf("table %s\n", placement.text);
        server->shown = placement;
    }
    fflush(stdout);
}

static void execute(Server *server, const char *line)
{
    Error error;

    if (strcmp(line, "quit") == 0)
        server->quits = true;
    else if (strcmp(line, "show") == 0)
        show_news(server, true);
    else if (!console_execute(server->simulator, line, &error))
        command_fail(server->call, &error);
}

static void read_keyboard(Server *server)
{
    PipeStatus status;

    while ((status = console_read_line(&server->line, 0)) == PIPE_OK)
        execute(server, text_trim(server->line.text));
    if (status == PIPE_CLOSED)
        server->keyboard = -1;
}

static void exchange_bytes(Server *server, int timeout_ms)
{
    struct pollfd ends[] = {{server->terminal.device_end, POLLIN, 0},
                            {server->keyboard, POLLIN, 0}};
    uint8_t bytes[sizeof server->simulator->outbox];
    ssize_t count = simulator_collect(server->simulator, bytes, (int)sizeof bytes);

    /* As on a wire, what nobody is listening for is lost. */
    if (count > 0 && write(ends[0].fd, bytes, (size_t)count) != count)
        server->simulator->corrupted_frames++;
    if (poll(ends, LENGTH(ends), timeout_ms) <= 0)
        return;
    if (ends[0].revents && (count = read(ends[0].fd, bytes, sizeof bytes)) > 0)
        simulator_receive(server->simulator, bytes, (size_t)count);
    if (ends[1].revents)
        read_keyboard(server);
}

static bool serve(Server *server, Error *error)
{
    int64_t next_tick_ms = clock_now_ms();

    while (!server->quits && !interrupt_requested()) {
        if (server->simulator->fault == FAULT_UNPLUGGED)
            unplug(server);
        else if (server->terminal.device_end < 0 && !plug_in(server, error))
            return false;
        next_tick_ms = int64_max(next_tick_ms, clock_now_ms() - MOST_LATE_MS);
        for (; next_tick_ms <= clock_now_ms(); next_tick_ms += TICK_MS)
            simulator_tick(server->simulator);
        show_news(server, false);
        exchange_bytes(server, (int)int64_max(next_tick_ms - clock_now_ms(), 0));
    }
    return true;
}

static int run_sim(CommandCall *call)
{
    Server server = {
        .call = call, .terminal = {.device_end = -1, .host_end = -1}, .keyboard = STDIN_FILENO};
    const char *path = NULL, *fen = NULL;
    double noise = 0;
    int64_t seed = 0;
    const Option options[] = {
        PROFILE_OPTION(&path),
        OPTION_TEXT("fen", "FEN", &fen, "the pieces on the table (default: the board's start)"),
        OPTION_TEXT("link", "PATH", &server.link_path, "make a symbolic link to the terminal"),
        OPTION_REAL("noise", "SHARE", &noise, 0, 1,
                    "of frames to lose, repeat or corrupt (default 0)"),
        OPTION_INT64("seed", "N", &seed, 0, INT64_MAX, "(default 0)"),
        OPTIONS_END};
    Profile profile;
    Position position;
    Error error;

    command_parse(call, options);
    if (command_load_profile(call, &profile, path, &error) &&
        profile_position(&position, &profile, fen, &error))
        server.simulator = simulator_create(&profile, (uint64_t)seed, &error);
    if (!server.simulator)
        return command_fail(call, &error);
    sim_table_set_up(&server.simulator->table, &position);
    server.simulator->noise = noise;
    interrupt_catch();
    signal(SIGTTIN, SIG_IGN); /* In the background, reading the keyboard then fails, not stops. */

    bool done = serve(&server, &error);

    unplug(&server);
    simulator_destroy(server.simulator);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command sim_command = {
    .name = "sim",
    .summary = "Serve a simulated device on a pseudo-terminal, in real time",
    .operands = "",
    .details =
        "Prints the terminal's path for --port, and then the table whenever it changes.\n"
        "Runs until Ctrl-C. Lines on standard input stand for a person at the table:\n" CONSOLE_HELP
        "\n  show, quit",
    .example = "torres-robot sim --profile robot/profiles/four-axis.ini --link arm.tty",
    .run = run_sim,
};
