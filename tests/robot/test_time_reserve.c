#include "robot/bridge/time_reserve.h"
#include "tests/robot/rig.h"

static const char *rewritten(const char *arguments, int64_t transfer_ms, int64_t *deadline_ms)
{
    static char line[200];
    TextBuffer buffer = {0};
    Position position;
    GoParams go;

    position_start(&position);
    ck_assert(uci_parse_go(&go, &position, arguments, NULL));

    TimeReserve reserve = time_reserve_plan(&go.limits, &position, transfer_ms);

    time_reserve_format_go(&buffer, arguments, WHITE, &reserve.limits);
    snprintf(line, sizeof line, "%s", buffer.text);
    text_buffer_release(&buffer);
    *deadline_ms = reserve.deadline_ms;
    return line;
}

START_TEST(the_arms_time_is_taken_off_before_the_engine_thinks)
{
    int64_t deadline_ms;

    ck_assert_str_eq(rewritten("movetime 10000", 6000, &deadline_ms), "go movetime 3750");
    ck_assert_int_eq(deadline_ms, 9750);
    ck_assert_str_eq(rewritten("movetime 1000", 6000, &deadline_ms), "go movetime 150");
    ck_assert_str_eq(rewritten("wtime 60000 btime 9 winc 10000 binc 7", 6000, &deadline_ms),
                     "go wtime 54000 btime 9 winc 4000 binc 7");
    ck_assert_str_eq(rewritten("depth 3 searchmoves e2e4", 6000, &deadline_ms),
                     "go depth 3 searchmoves e2e4");
    ck_assert_int_eq(deadline_ms, NO_DEADLINE);
}
END_TEST

START_TEST(waiting_for_the_slowest_arm_never_uses_up_a_clock)
{
    static const Limits clocks[] = {{.on_clock = true, .time_ms = 60000},
                                    {.on_clock = true, .time_ms = 10000, .increment_ms = 100},
                                    {.on_clock = true, .time_ms = 30000, .moves_to_go = 1},
                                    {.on_clock = true, .time_ms = 3000, .increment_ms = 9000}};
    Position position;

    position_start(&position);
    for (int i = 0; i < LENGTH(clocks); i++) {
        Limits limits = clocks[i];

        for (int move = 0; move < 500; move++) {
            limits.time_ms -= time_reserve_plan(&limits, &position, 60000).deadline_ms;
            ck_assert_int_ge(limits.time_ms, 2000);
            limits.time_ms += limits.increment_ms;
        }
    }
}
END_TEST

TEST_MAIN(the_arms_time_is_taken_off_before_the_engine_thinks,
          waiting_for_the_slowest_arm_never_uses_up_a_clock)
