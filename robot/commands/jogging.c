#include "robot/commands/jogging.h"

#include <string.h>

#include "board/base/text.h"
#include "robot/plan/plan.h"
#include "robot/wire/instruction.h"

static bool travel_over(Arm *arm, Point to, Error *error)
{
    Point here = arm_point(arm);
    double ceiling = plan_ceiling_mm(arm->profile);

    return (here.z >= ceiling || arm_move(arm, point_at_height(here, ceiling), error)) &&
           arm_move(arm, point_at_height(to, fmax(to.z, ceiling)), error);
}

static Spot spot_named(const Layout *layout, const char *word)
{
    int64_t number = 0;
    Spot spot = strlen(word) == 2 ? square_from_name(word) : NO_SQUARE;

    if (strncmp(word, "slot", 4) == 0 && word_to_integer(word_of(word + 4), 1, MAX_SLOTS, &number))
        spot = SQUARES + (int)number - 1;
    else if (spot == NO_SQUARE)
        return NO_SPOT;
    return layout_has_spot(layout, spot) ? spot : NO_SPOT;
}

static bool go_down(Arm *arm, Error *error)
{
    Spot spot = layout_spot_at(&arm->profile->layout, arm_point(arm));

    if (spot == NO_SPOT)
        return error_set(error, "the tool is not above a square or slot");
    return arm_move(
        arm, point_at_height(arm_point(arm), plan_grip_point(arm->profile, spot, PAWN).z), error);
}

static bool execute_word(Arm *arm, const char *word, Error *error)
{
    const Profile *profile = arm->profile;
    Point here = arm_point(arm);
    Spot spot = spot_named(&profile->layout, word);
    const char *end = word;
    Instruction instruction;
    double mm = 0;

    if (strchr("xyz", word[0]) && (word[1] == '+' || word[1] == '-') && text_to_real(word + 1, &mm))
        return arm_move(arm,
                        point_add(here, (Point){*word == 'x' ? mm : 0, *word == 'y' ? mm : 0,
                                                *word == 'z' ? mm : 0}),
                        error);
    if (spot != NO_SPOT)
        return travel_over(arm, layout_point(&profile->layout, spot), error);
    if (strcmp(word, "rest") == 0)
        return travel_over(arm, profile->rest, error) && arm_move(arm, profile->rest, error);
    if (strcmp(word, "up") == 0)
        return travel_over(arm, here, error);
    if (strcmp(word, "down") == 0)
        return go_down(arm, error);
    if (strcmp(word, "open") == 0 || strcmp(word, "p_0") == 0)
        return arm_grip(arm, false, error);
    if (strcmp(word, "close") == 0 || strcmp(word, "p_1") == 0)
        return arm_grip(arm, true, error);
    if (instruction_parse(&instruction, &end) && !*end && instruction_is(&instruction, "c", 3)) {
        const double *cm = instruction.numbers;

        return arm_move(arm, (Point){cm[0] * 10, cm[1] * 10, cm[2] * 10}, error);
    }
    return error_set(error, "'%.40s' is not a word for moving; `help` lists them", word);
}

bool jogging_execute(Arm *arm, const char *line, Error *error)
{
    for (Word word; (word = word_next(&line)).length > 0;) {
        char text[64];

        snprintf(text, sizeof text, "%.*s", word.length, word.start);
        if (!arm_prepare(arm, true, error) || !execute_word(arm, text, error))
            return false;
    }
    return true;
}
