/*
 * The pins, timers and serial port of an Arduino Uno or Nano at 16 MHz.
 *
 *   joint      sensor   PWM   direction (high for a negative drive)
 *   base       A0       D6    D2
 *   shoulder   A1       D5    D4
 *   elbow      A2       D11   D7
 *   wrist      A3       D3    D8
 *   gripper    D9 closes, D10 opens
 */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdlib.h>
#include <string.h>
#include <util/atomic.h>

#include "robot/firmware/controller.h"

enum { BAUD = 115200, SAMPLES = 4, QUEUE_SIZE = 128 };

/* One side only adds and the other only takes, so neither needs a lock. */
typedef struct Queue {
    volatile uint8_t bytes[QUEUE_SIZE];
    volatile uint8_t added, taken;
} Queue;

static Queue incoming, outgoing;

/* Shared with the timer's interrupt, which keeps the motors in hand while a trajectory is planned.
 */
static MotorCommand command;
static int16_t latest[WIRE_JOINTS];
static volatile bool has_ticked;

static uint8_t queue_length(const Queue *queue)
{
    return (uint8_t)(queue->added - queue->taken);
}

/* A byte that does not fit is lost, which the frame's CRC will show. */
static void queue_add(Queue *queue, uint8_t byte)
{
    if (queue_length(queue) < QUEUE_SIZE) {
        queue->bytes[queue->added % QUEUE_SIZE] = byte;
        queue->added++;
    }
}

static uint8_t queue_take(Queue *queue)
{
    uint8_t byte = queue->bytes[queue->taken % QUEUE_SIZE];

    queue->taken++;
    return byte;
}

static void set_bit(volatile uint8_t *port, uint8_t bit, bool high)
{
    *port = (uint8_t)(high ? *port | 1 << bit : *port & ~(1 << bit));
}

ISR(USART_RX_vect)
{
    queue_add(&incoming, UDR0);
}

ISR(USART_UDRE_vect)
{
    if (queue_length(&outgoing))
        UDR0 = queue_take(&outgoing);
    else
        set_bit(&UCSR0B, UDRIE0, false);
}

static void send(void *context, const char *text)
{
    (void)context;
    while (*text)
        queue_add(&outgoing, (uint8_t)*text++);
    set_bit(&UCSR0B, UDRIE0, true);
}

static void read_sensors(int16_t readings[WIRE_JOINTS])
{
    for (uint8_t joint = 0; joint < WIRE_JOINTS; joint++) {
        uint16_t sum = 0;

        ADMUX = _BV(REFS0) | joint;
        for (int i = 0; i < SAMPLES; i++) {
            set_bit(&ADCSRA, ADSC, true);
            loop_until_bit_is_clear(ADCSRA, ADSC);
            sum += ADC;
        }
        readings[joint] = (int16_t)sum;
    }
}

static void drive_motors(const int16_t drives[WIRE_JOINTS], int8_t gripper)
{
    OCR0A = (uint8_t)abs(drives[BASE]);
    OCR0B = (uint8_t)abs(drives[SHOULDER]);
    OCR2A = (uint8_t)abs(drives[ELBOW]);
    OCR2B = (uint8_t)abs(drives[WRIST]);
    set_bit(&PORTD, PD2, drives[BASE] < 0);
    set_bit(&PORTD, PD4, drives[SHOULDER] < 0);
    set_bit(&PORTD, PD7, drives[ELBOW] < 0);
    set_bit(&PORTB, PB0, drives[WRIST] < 0);
    set_bit(&PORTB, PB1, gripper > 0);
    set_bit(&PORTB, PB2, gripper < 0);
}

/* The conversions take 2 ms, during which the serial port must still be served. */
ISR(TIMER1_COMPA_vect, ISR_NOBLOCK)
{
    static PdLoop loop;
    int16_t drives[WIRE_JOINTS];

    read_sensors(latest);
    pd_loop_run(&loop, &command, latest, drives);
    drive_motors(drives, command.gripper);
    has_ticked = true;
}

static void start_hardware(void)
{
    MCUSR = 0;
    wdt_enable(WDTO_500MS);
    DDRD = _BV(PD2) | _BV(PD3) | _BV(PD4) | _BV(PD5) | _BV(PD6) | _BV(PD7);
    DDRB = _BV(PB0) | _BV(PB1) | _BV(PB2) | _BV(PB3);

    /* Phase-correct PWM at 3.9 kHz, which is fully off at 0. */
    TCCR0A = _BV(COM0A1) | _BV(COM0B1) | _BV(WGM00);
    TCCR0B = _BV(CS01);
    TCCR2A = _BV(COM2A1) | _BV(COM2B1) | _BV(WGM20);
    TCCR2B = _BV(CS21);

    TCCR1B = _BV(WGM12) | _BV(CS11);
    OCR1A = F_CPU / 8 / TICKS_PER_SECOND - 1;
    TIMSK1 = _BV(OCIE1A);

    ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
    DIDR0 = 0x0F;

    UCSR0A = _BV(U2X0);
    UBRR0 = (F_CPU / 4 / BAUD - 1) / 2;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
    sleep_enable();
}

static void sleep_until_needed(void)
{
    cli();
    if (has_ticked || queue_length(&incoming)) {
        sei();
    } else {
        sei(); /* Takes effect after the next instruction, so no interrupt is slept through. */
        sleep_cpu();
    }
}

int main(void)
{
    static Controller controller;
    int16_t readings[WIRE_JOINTS];

    start_hardware();
    read_sensors(readings);
    controller_init(&controller, readings, send, NULL);
    for (;;) {
        ATOMIC_BLOCK(ATOMIC_FORCEON)
        {
            command = controller.command;
        }
        sleep_until_needed();
        while (queue_length(&incoming) && !has_ticked)
            controller_receive(&controller, queue_take(&incoming));
        if (!has_ticked)
            continue;
        ATOMIC_BLOCK(ATOMIC_FORCEON)
        {
            memcpy(readings, latest, sizeof readings);
            has_ticked = false;
        }
        controller_tick(&controller, readings);
        wdt_reset();
    }
}
