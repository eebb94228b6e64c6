#include "robot/firmware/controller.h"
#include "robot/wire/feetech.h"
#include "robot/wire/gcode.h"
#include "tests/robot/rig.h"

static int count_frames(const char *text, int length, Frame *frame)
{
    FrameReader reader = {0};
    int count = 0;

    for (int i = 0; i < length; i++)
        count += frame_read(&reader, (uint8_t)text[i], frame);
    return count;
}

START_TEST(a_frame_reads_back_and_no_wrong_byte_passes)
{
    char text[FRAME_SIZE];
    int length = frame_write(text, 0x11, "c_-3.0_18.0_6.5"), passed = 0;
    Frame frame;

    ck_assert_int_eq(frame_crc("123456789", 9), 0x29B1);
    ck_assert_int_eq(count_frames(text, length, &frame), 1);
    ck_assert_int_eq(frame.sequence, 0x11);
    ck_assert(instruction_is(&frame.instruction, "c", 3));
    ck_assert_double_eq(frame.instruction.numbers[0], -3);
    ck_assert_double_eq(frame.instruction.numbers[2], 6.5);
    for (int at = 0; at < length - 1; at++) {
        for (int change = 1; change < 256; change++) {
            text[at] = (char)(text[at] ^ change);
            passed += count_frames(text, length, &frame);
            text[at] = (char)(text[at] ^ change);
        }
    }
    ck_assert_int_eq(passed, 0);
}
END_TEST

START_TEST(feetech_packets_match_the_vendors_example)
{
    static const uint8_t request[] = {0xFF, 0xFF, 0x01, 0x04, 0x02, 0x38, 0x02, 0xBE};
    static const uint8_t reply[] = {0x00, 0xFF, 0xFF, 0xFF, 0x01, 0x04, 0x00, 0x18, 0x05, 0xDD};
    Packet packet = {1, FEETECH_READ, 2, {REGISTER_POSITION, 2}};
    PacketReader reader = {0};
    uint8_t bytes[FEETECH_PACKET_SIZE];

    ck_assert_int_eq(packet_write(bytes, &packet), sizeof request);
    ck_assert_mem_eq(bytes, request, sizeof request);
    for (int i = 0; i < LENGTH(reply); i++)
        ck_assert_int_eq(packet_read(&reader, reply[i], &packet), i == LENGTH(reply) - 1);
    ck_assert_int_eq(feetech_word(packet.parameters), 1304);
    ck_assert_int_eq(feetech_word((const uint8_t[]){0x05, 0x80}), -5);
}
END_TEST

START_TEST(gantry_reports_are_read_strictly)
{
    GrblStatus status;
    Point point;

    ck_assert(grbl_parse_status(&status, "<Hold:0|WPos:40.000,20.000,-10.000|FS:0,0|WCO:1,2,3>"));
    ck_assert_str_eq(status.state, "Hold");
    ck_assert(status.is_work_position && status.has_offset);
    ck_assert_double_eq(status.position.z, -10);
    ck_assert(!grbl_parse_status(&status, "<Idle|MPos:40.000,20.000|FS:0,0>"));
    ck_assert(!grbl_parse_status(&status, "<Idle|MPos:40.000,20.000,-1x.000|FS:0,0>"));
    ck_assert(!grbl_parse_status(&status, "<Idle|MPos:40.000,20.000,-1"));
    ck_assert(grbl_parse_status(&status, "<Idle|MPos:0,0,0|FS:0,1000|Ov:100,100,100|A:S>"));
    ck_assert(status.has_outputs && grbl_status_shows(&status, "M3 S1000"));
    ck_assert(grbl_status_shows(&status, "M9") && !grbl_status_shows(&status, "M8"));
    ck_assert(!grbl_status_shows(&status, "M5") && !grbl_status_shows(&status, "M3 S100"));
    ck_assert(marlin_parse_position(&point, "X:10.00 Y:-2.50 Z:5.00 E:0.00 Count X:800"));
    ck_assert_double_eq(point.y, -2.5);
    ck_assert_int_eq(marlin_checksum("N3 T0", 5), 57);
}
END_TEST

/* ---- The firmware, spoken to frame by frame */

static const char *tell(Simulator *simulator, uint8_t sequence, const char *instruction)
{
    static char reply[FRAME_SIZE];
    char frame[FRAME_SIZE];

    simulator->outbox_count = 0;
    simulator_receive(simulator, (uint8_t *)frame,
                      (size_t)frame_write(frame, sequence, instruction));
    reply[simulator_collect(simulator, (uint8_t *)reply, FRAME_SIZE - 1)] = '\0';
    return reply;
}

#define assert_reply(sequence, instruction, part) \
    ck_assert_ptr_nonnull(strstr(tell(simulator, sequence, instruction), part))

static void wait_ticks(Simulator *simulator, int ticks)
{
    while (ticks--)
        simulator_tick(simulator);
}

START_TEST(the_firmware_enforces_its_own_limits)
{
    Rig *rig = simulated(FOUR_AXIS);
    Simulator *simulator = rig->simulator;

    assert_reply(1, "hello_1", "done");
    assert_reply(2, "c_0_26_4", "refused_5");
    assert_reply(3, "c_0_-17_15", "refused_5");
    assert_reply(4, "joint_0_-90_90_181_700", "refused_4");
    assert_reply(5, "p_2", "refused_1");
    assert_reply(6, "c_1_2", "refused_1");
    assert_reply(9, "c_2_17_15", "refused_2");
    assert_reply(7, "joint_0_-180_180_100_700", "done");
    assert_reply(8, "c_2_17_15", "refused_3"); /* That range would hit the sensor's end stops. */
    simulator->fault = FAULT_RESET;
    wait_ticks(simulator, 1);
    assert_reply(1, "c_2_17_15", "refused_3");
    close_rig(rig);
}
END_TEST

START_TEST(the_firmware_never_repeats_an_instruction_and_holds_when_left_alone)
{
    Rig *rig = simulated(FOUR_AXIS);
    Simulator *simulator = rig->simulator;

    assert_reply(1, "hello_1", "done");
    assert_reply(2, "c_-15_0_15", "busy");
    wait_ticks(simulator, QUIET_MS / TICK_MS + 30);

    double stopped_at = simulator->joints.at[BASE];

    ck_assert_double_gt(degrees_of(stopped_at), -88);
    assert_reply(2, "c_-15_0_15", "quiet");
    wait_ticks(simulator, 500);
    ck_assert_double_eq_tol(simulator->joints.at[BASE], stopped_at, radians_of(0.5));
    assert_reply(3, "c_-15_0_15", "busy");
    simulator_receive(simulator, &(uint8_t){STOP_BYTE}, 1);
    assert_reply(3, "c_-15_0_15", "stopped");
    close_rig(rig);
}
END_TEST

START_TEST(every_device_survives_a_flood_of_junk)
{
    static const char letters[] = "GMXYZFNJ$=?!~@*;_.-0123456789 \n\n\xFF\xFF\xFE\x83\x18";
    Random random = {2};

    for (Machine machine = 0; machine < MACHINES; machine++) {
        Rig *rig = simulated(machine_path(machine).text);
        Simulator *simulator = rig->simulator;

        for (int i = 0; i < 100000; i++) {
            uint8_t byte = (uint8_t)letters[random_below(&random, LENGTH(letters))];

            simulator_receive(simulator, &byte, 1);
            wait_ticks(simulator, i % 50 == 0);
        }
        ck_assert(isfinite(point_distance(simulator->table.tool.point, (Point){0, 0, 0})));
        close_rig(rig);
    }
}
END_TEST

TEST_MAIN(a_frame_reads_back_and_no_wrong_byte_passes, feetech_packets_match_the_vendors_example,
          gantry_reports_are_read_strictly, the_firmware_enforces_its_own_limits,
          the_firmware_never_repeats_an_instruction_and_holds_when_left_alone,
          every_device_survives_a_flood_of_junk)
