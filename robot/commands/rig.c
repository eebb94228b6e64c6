#include "robot/commands/rig.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/file.h"
#include "robot/link/serial.h"
#include "robot/plan/reachability.h"
#include "robot/sim/sim_link.h"

const char *rig_find_profile(const char *name, char found[PATH_SIZE])
{
    /* Beside an installed program, and beside one in build/ or build/MODE/. */
    static const char *const folders[] = {"../share/torres/profiles", "../robot/profiles",
                                          "../../robot/profiles"};
    char program[PATH_SIZE], relative[PATH_SIZE / 2];

    if (file_exists(name) || strpbrk(name, "/.") || !realpath("/proc/self/exe", program))
        return name;
    for (int i = 0; i < LENGTH(folders); i++) {
        snprintf(relative, sizeof relative, "%s/%.100s.ini", folders[i], name);
        profile_resolve_path(found, program, relative);
        if (file_exists(found))
            return found;
    }
    return name;
}

static void require_profile(const CommandCall *call, const char *path)
{
    if (!path)
        command_usage_error(
            call, "--profile FILE is needed; so101, four-axis and gantry name the shipped ones");
}

bool command_load_profile(const CommandCall *call, Profile *out, const char *path, Error *error)
{
    char found[PATH_SIZE];

    require_profile(call, path);
    return profile_load(out, rig_find_profile(path, found), error);
}

void rig_check_options(const CommandCall *call, RigOptions *options)
{
    require_profile(call, options->profile);
    options->profile = rig_find_profile(options->profile, options->shipped);
    if (options->sim == (options->port != NULL))
        command_usage_error(call, "give either --port DEVICE or --sim");
}

/* Each run adds to the log. A file that is no log is left alone. */
static bool open_log(Link *link, const char *path, Error *error)
{
    static const char header[] = "torres-robot-log 1\n";
    char first[sizeof header] = "";
    FILE *log = file_open_log(path, error);

    if (!log)
        return false;
    if (fread(first, 1, sizeof header - 1, log) > 0 && strcmp(first, header) != 0) {
        fclose(log);
        return error_set(error, "%s is not a log of serial traffic; name another file", path);
    }
    fseek(log, 0, SEEK_END);
    fputs(header, log);
    link->log = log;
    return true;
}

static bool obey_at_once(void *context, const char *request)
{
    (void)context;
    (void)request;
    return true;
}

bool rig_open_arm(Rig *rig, const RigOptions *options, Error *error)
{
    Link *link = NULL;

    if (!options->sim)
        link = serial_link_create(options->port, rig->profile.baud, error);
    else if ((rig->simulator = simulator_create(&rig->profile, (uint64_t)options->seed, error)))
        link = sim_link_create(rig->simulator, options->uses_terminal, error);
    rig->arm = arm_create(&rig->profile, link, error);
    if (!rig->arm)
        return false;
    rig->arm->ask = options->sim ? obey_at_once : robot_ask_at_terminal;
    rig->arm->is_output_confirmed |= options->sim;
    return !options->log || open_log(rig->arm->link, options->log, error);
}

static void arrange_simulated_table(void *table, const Arrangement *before,
                                    const Arrangement *after)
{
    sim_table_arrange(table, before, after);
}

static bool verify_simulated_table(void *table, const Position *position, Error *error)
{
    return sim_table_matches(table, position, error);
}

/* A new simulator's tool is empty, so a piece that was in the air starts from where it came. */
static void use_simulated_table(RobotParts *parts, SimTable *table)
{
    Arrangement *pieces = &parts->state.table;

    if (pieces->held != NO_PIECE)
        arrangement_set_down(pieces, (Transfer){pieces->held, NO_SPOT, pieces->held_from});
    sim_table_arrange(table, NULL, pieces);
    parts->state.certainty = TABLE_KNOWN;
    parts->state.is_simulated = true;
    parts->proxy = (TableProxy){arrange_simulated_table, verify_simulated_table, table};
}

static bool load_state(RobotParts *parts, const Profile *profile, Error *error)
{
    Position start;

    if (parts->state_path && file_exists(parts->state_path))
        return table_state_load(&parts->state, &profile->layout, parts->state_path, error);
    if (!profile_position(&start, profile, NULL, error))
        return false;
    arrangement_init(&parts->state.table, &profile->layout, &start);
    parts->state.certainty = TABLE_UNKNOWN;
    return true;
}

/* A simulation may start from a real table's record, but never changes it. */
static bool check_origin(RobotParts *parts, bool is_simulated, Error *error)
{
    if (parts->state.is_simulated && !is_simulated)
        return error_set(error, "%s records a simulated table; name another file",
                         parts->state_path);
    if (is_simulated && !parts->state.is_simulated && parts->state.certainty != TABLE_UNKNOWN) {
        fprintf(stderr, "%s records a real table, so the simulation leaves it unchanged.\n",
                parts->state_path);
        parts->state_path = NULL;
    }
    return true;
}

bool rig_open_robot(Rig *rig, const RigOptions *options, Error *error)
{
    RobotParts parts = {.state_path = options->state};

    if (!profile_load(&rig->profile, options->profile, error))
        return false;
    if ((!options->sim && !reachability_check_jaws(&rig->profile, error)) ||
        !reachability_check_all(&rig->profile, error))
        return error_prefix(error, "%s", options->profile);
    if (!load_state(&parts, &rig->profile, error) || !check_origin(&parts, options->sim, error) ||
        !rig_open_arm(rig, options, error))
        return false;
    parts.arm = rig->arm;
    if (rig->simulator)
        use_simulated_table(&parts, &rig->simulator->table);
    rig->robot = robot_create(&parts, error);
    return rig->robot;
}

void rig_close(Rig *rig)
{
    robot_destroy(rig->robot);
    if (rig->arm && rig->arm->link->log)
        fclose(rig->arm->link->log);
    arm_destroy(rig->arm);
    simulator_destroy(rig->simulator);
}
