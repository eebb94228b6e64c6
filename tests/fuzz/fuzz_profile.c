/* The robot's text files: profiles, URDF, records of the table, and programs in the instruction
 * grammar.
 */
#include <stdlib.h>

#include "robot/plan/program.h"
#include "robot/plan/reachability.h"
#include "robot/plan/table_state.h"
#include "tests/fuzz/harness.h"

static Plan plan;

/* Any numbers that the reader takes must be safe to survey, and to plan with. */
static void use_profile(const Profile *profile)
{
    Error error = {""};
    Position position;
    Joints rest;

    accepted(profile_position(&position, profile, NULL, &error), &error);
    accepted(reachability_check_spacing(profile, &error), &error);
    accepted(reachability_check_spot(profile, 0, &error), &error);
    if (!accepted(plan_rest_joints(&rest, profile, &error), &error))
        return;
    plan.count = 2;
    plan.steps[0] = (Step){.kind = STEP_MOVE, .point = plan_grip_point(profile, 0, KING)};
    plan.steps[1] = (Step){.kind = STEP_CLOSE};
    if (accepted(plan_check(&plan, profile, &rest, NULL, &error), &error))
        EXPECT(plan.duration_ms >= 0);
}

static char *text_of_ini(const IniFile *file)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);

    ini_file_write(file, stream);
    fclose(stream);
    return text;
}

/* Calibration changes a value and writes the file back. */
static void expect_change_reads_back(IniFile *file)
{
    ini_file_set(file, "robot", "baud", "%d", 9600);

    char *text = text_of_ini(file);
    TextReader *reader = fuzz_reader(text, strlen(text));
    IniFile *again = ini_file_create(reader, NULL);
    Profile profile;

    EXPECT(again && profile_read(&profile, again, NULL) && profile.baud == 9600);
    ini_file_destroy(again);
    text_reader_destroy(reader);
    free(text);
}

static void read_urdf(const uint8_t *bytes, size_t size)
{
    Error error = {""};
    UrdfChain chain;

    if (accepted(urdf_parse(&chain, "arm.urdf", bytes, size, "cup", &error), &error))
        EXPECT(chain.count >= CHAIN_MIN_JOINTS && isfinite(chain.tool.shift.z));
}

static void read_profile(TextReader *reader)
{
    Error error = {""};
    IniFile *file = ini_file_create(reader, &error);
    Profile profile;

    if (accepted(file && profile_read(&profile, file, &error), &error)) {
        use_profile(&profile);
        expect_change_reads_back(file);
    }
    ini_file_destroy(file);
    text_reader_destroy(reader);
}

static void expect_ledger_reads_back(const TableState *state, const Layout *layout)
{
    const char *path = fuzz_scratch_path(0);
    TableState again;

    EXPECT(table_state_save(state, layout, path, NULL) &&
           table_state_load(&again, layout, path, NULL));
    EXPECT(memcmp(again.table.on, state->table.on, sizeof again.table.on) == 0);
    EXPECT(again.table.held == state->table.held);
    EXPECT(again.table.held_from == state->table.held_from);
    EXPECT(again.is_unfinished == state->is_unfinished);
    EXPECT(mailbox_equal(&again.goal, &state->goal));
}

static void read_ledger(TextReader *reader)
{
    static const Layout layout = {.files = 4, .ranks = 4, .slot_count = 3};
    Error error = {""};
    IniFile *file = ini_file_create(reader, &error);
    TableState state = {0};

    if (accepted(file && table_state_read(&state, &layout, file, &error), &error))
        expect_ledger_reads_back(&state, &layout);
    ini_file_destroy(file);
    text_reader_destroy(reader);
}

/* The program as it would be written, or NULL if it is refused. */
static char *rewrite_program(TextReader *reader)
{
    Error error = {""};
    char *text = NULL;
    size_t size = 0;

    if (accepted(program_read(&plan, reader, &error), &error)) {
        FILE *stream = open_memstream(&text, &size);

        program_write(&plan, stream);
        fclose(stream);
    }
    text_reader_destroy(reader);
    return text;
}

/* Rounding may carry the largest numbers past six digits, but no arm reaches that far. */
static void read_program(TextReader *reader)
{
    char *first = rewrite_program(reader);

    if (first && !strstr(first, "1000000.")) {
        char *second = rewrite_program(fuzz_reader(first, strlen(first)));

        EXPECT(second && strcmp(first, second) == 0);
        free(second);
    }
    free(first);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    read_urdf(bytes, size);
    read_profile(fuzz_reader(bytes, size));
    read_ledger(fuzz_reader(bytes, size));
    read_program(fuzz_reader(bytes, size));
    return 0;
}
