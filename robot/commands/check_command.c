#include "robot/commands/rig.h"
#include "robot/plan/plan.h"
#include "robot/plan/reachability.h"

/* Returns how many are out of reach. */
static int report_spots(const Profile *profile, const char *kind, Spot first, Spot end)
{
    int count = 0, reached = 0;
    Error error;

    for (Spot spot = first; spot < end; spot++) {
        if (!layout_has_spot(&profile->layout, spot))
            continue;
        count++;
        if (reachability_check_spot(profile, spot, &error))
            reached++;
        else
            printf("unreachable %s\n", error.message);
    }
    printf("%s reachable: %d of %d\n", kind, reached, count);
    return count - reached;
}

static void report_largest(const Profile *profile, int files, int ranks)
{
    BoardFit fit = reachability_largest_board(profile, files, ranks);

    if (fit.square_mm > 0)
        printf("largest %dx%d board: squares of %.1f mm, centred at x %.0f y %.0f\n", files, ranks,
               fit.square_mm, fit.centre.x, fit.centre.y);
    else
        printf("largest %dx%d board: none fits\n", files, ranks);
}

static int run_check(CommandCall *call)
{
    const char *path = NULL;
    const Option options[] = {PROFILE_OPTION(&path), OPTIONS_END};
    Profile profile;
    const Layout *layout = &profile.layout;
    Joints rest;
    Error error;

    command_parse(call, options);
    if (!command_load_profile(call, &profile, path, &error))
        return command_fail(call, &error);
    printf("board: %dx%d, squares of %.1f mm\n", layout->files, layout->ranks,
           layout_square_mm(layout));

    bool sound = plan_rest_joints(&rest, &profile, &error);

    if (sound) {
        int beyond = report_spots(&profile, "squares", 0, SQUARES);

        beyond += report_spots(&profile, "slots", SQUARES, SPOTS);
        sound = beyond == 0 ? reachability_check_spacing(&profile, &error) &&
                                  reachability_check_jaws(&profile, &error)
                            : error_set(&error, "%d squares or slots are out of reach", beyond);
    }
    report_largest(&profile, layout->files, layout->ranks);
    if (profile_variant(&profile) != VARIANT_CHESS)
        report_largest(&profile, FILES, RANKS);
    if (sound)
        return STATUS_OK;
    error_prefix(&error, "%s", path);
    return command_fail(call, &error);
}

const Command check_command = {
    .name = "check",
    .summary = "Say whether every square and slot is in reach, and how large a board could be",
    .operands = "",
    .details = "A spot is in reach if the arm can take a piece there and lift it over a king.\n"
               "The exit status is 1 if one is not, or if the tool does not fit between pieces.",
    .example = "torres-robot check --profile robot/profiles/so101.ini",
    .run = run_check,
};
