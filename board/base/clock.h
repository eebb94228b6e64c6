/* Time that never runs backwards, counted from an arbitrary moment. */
#pragma once

#include <stdint.h>

int64_t clock_now_us(void);
int64_t clock_now_ms(void);

/* The processor time that all threads of this process have used. */
int64_t clock_cpu_ms(void);

/* May return early when a signal arrives. */
void clock_sleep_ms(int64_t duration_ms);
