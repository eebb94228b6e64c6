/* The image that `make firmware` builds, in simavr, with the motor model on its pins. */
#include <simavr/avr_adc.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

#include "robot/motion/trajectory.h"
#include "robot/sim/dc_motors.h"
#include "tests/robot/rig.h"

enum { CLOCK_HZ = 16000000, SUPPLY_MV = 5000, RAM_END = 0x8FF };

/* Addresses from the ATmega328P's register summary. */
enum { PORTB = 0x25, PORTD = 0x2B, OCR0A = 0x47, OCR0B = 0x48, OCR2A = 0xB3, OCR2B = 0xB4 };

typedef struct Chip {
    Device device;
    avr_t *avr;
    DcMotors motors;
    uint8_t waiting[4096];
    size_t added, taken;
    bool is_full;
    int conversions;
    unsigned static_ram;
} Chip;

/* simavr has no call that frees all it allocates. */
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void)  // NOLINT(bugprone-reserved-identifier)
{
    return "leak:libsimavr\n";
}

static avr_irq_t *uart(const Chip *chip, int irq)
{
    return avr_io_getirq(chip->avr, AVR_IOCTL_UART_GETIRQ('0'), irq);
}

static void on_uart(avr_irq_t *irq, uint32_t value, void *context)
{
    Chip *chip = context;

    if (irq->irq == UART_IRQ_OUTPUT)
        simulator_send(chip->device.simulator, &(uint8_t){(uint8_t)value}, 1);
    else
        chip->is_full = irq->irq == UART_IRQ_OUT_XOFF && value;
}

/* simavr's converter has 1023 steps to the supply voltage. */
static void on_conversion(avr_irq_t *irq, uint32_t value, void *context)
{
    Chip *chip = context;

    (void)irq, (void)value;
    chip->conversions++;
    for (int joint = 0; joint < WIRE_JOINTS; joint++)
        avr_raise_irq(
            avr_io_getirq(chip->avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + joint),
            (uint32_t)((dc_motors_sample(chip->device.simulator, joint) + 0.5) * SUPPLY_MV / 1023));
}

static void never_sleep(avr_t *avr, avr_cycle_count_t cycles)
{
    (void)avr, (void)cycles;
}

static void receive(Device *device, uint8_t byte)
{
    Chip *chip = (Chip *)device;

    chip->waiting[chip->added++ % sizeof chip->waiting] = byte;
}

static int16_t drive_on(const uint8_t *data, int compare, int port, int direction_bit)
{
    return (int16_t)(data[port] >> direction_bit & 1 ? -data[compare] : data[compare]);
}

static void tick(Device *device)
{
    Chip *chip = (Chip *)device;
    const uint8_t *data = chip->avr->data;
    avr_cycle_count_t period = CLOCK_HZ / TICKS_PER_SECOND;
    avr_cycle_count_t end = (chip->avr->cycle / period + 1) * period;

    while (chip->taken < chip->added && !chip->is_full)
        avr_raise_irq(uart(chip, UART_IRQ_INPUT),
                      chip->waiting[chip->taken++ % sizeof chip->waiting]);
    while (chip->avr->cycle < end) {
        if (avr_run(chip->avr) >= cpu_Done)
            ck_abort_msg("the chip has crashed");
    }

    int16_t drives[] = {drive_on(data, OCR0A, PORTD, 2), drive_on(data, OCR0B, PORTD, 4),
                        drive_on(data, OCR2A, PORTD, 7), drive_on(data, OCR2B, PORTB, 0)};

    dc_motors_run(&chip->motors, device->simulator, drives,
                  (data[PORTB] >> 1 & 1) - (data[PORTB] >> 2 & 1));
}

static Chip *install_chip(Simulator *simulator)
{
    static elf_firmware_t image;
    const char *kind = getenv("TORRES_BUILD");
    Chip *chip = calloc(1, sizeof *chip);
    uint32_t no_flags = 0;
    Path path;

    snprintf(path.text, sizeof path.text, "%s/firmware/torres-arm.elf",
             kind ? kind : "build/check");
    ck_assert_int_eq(elf_read_firmware(path.text, &image), 0);
    chip->device = (Device){.simulator = simulator, .receive = receive, .tick = tick};
    chip->static_ram = image.datasize + image.bsssize;
    chip->avr = avr_make_mcu_by_name("atmega328p");
    avr_init(chip->avr);
    avr_load_firmware(chip->avr, &image);
    chip->avr->frequency = CLOCK_HZ;
    chip->avr->vcc = chip->avr->avcc = SUPPLY_MV;
    chip->avr->sleep = never_sleep;
    for (uint8_t pin = 0; pin < 2; pin++) /* Or simavr looks at D2 and D3 in every cycle. */
        avr_extint_set_strict_lvl_trig(chip->avr, pin, 0);
    avr_ioctl(chip->avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    for (int irq = UART_IRQ_OUTPUT; irq <= UART_IRQ_OUT_XOFF; irq++)
        avr_irq_register_notify(uart(chip, irq), on_uart, chip);
    avr_irq_register_notify(avr_io_getirq(chip->avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER),
                            on_conversion, chip);
    free(simulator->device);
    simulator->device = &chip->device;
    return chip;
}

static int untouched_ram(const Chip *chip)
{
    unsigned start = 0x100 + chip->static_ram, end = start;

    while (end < RAM_END && chip->avr->data[end] == 0)
        end++;
    return (int)(end - start);
}

START_TEST(the_image_moves_a_piece_and_holds_when_the_link_goes_quiet)
{
    Rig *rig = simulated(FOUR_AXIS);
    Simulator *simulator = rig->simulator;
    Chip *chip = install_chip(simulator);
    Position position = position_on(&rig->profile, NULL);
    Move move = move_in(&position, "Nf3");
    Error error;

    ck_assert(!robot_move(rig->robot, &position, move, &error));
    assert_contains(error.message, "was reset");

    /* Silence early in the first swing, which has 70 degrees to go. */
    simulator_schedule(simulator, FAULT_SILENCE, 1000);
    ck_assert(!robot_move(rig->robot, &position, move, &error));
    assert_contains(error.message, "does not answer");

    Joints held = simulator->joints;
    int conversions = chip->conversions;

    ck_assert_double_gt(degrees_of(held.at[BASE]), -88);
    ck_assert_double_lt(degrees_of(held.at[BASE]), 5);
    for (int i = 0; i < TICKS_PER_SECOND; i++)
        simulator_tick(simulator);
    for (int i = 0; i < WIRE_JOINTS; i++)
        ck_assert_double_eq_tol(simulator->joints.at[i], held.at[i], radians_of(0.5));
    ck_assert_int_eq(chip->conversions - conversions, TICKS_PER_SECOND * WIRE_JOINTS * 4);

    simulator->fault = FAULT_NONE;
    arm_plays(rig, &position, "Nf3");
    ck_assert_double_lt(simulator->table.worst_error_mm, 2);
    ck_assert_int_gt(untouched_ram(chip), 200);
    close_rig(rig);
}
END_TEST

TEST_MAIN(the_image_moves_a_piece_and_holds_when_the_link_goes_quiet)
