#include "board/base/random.h"

#include <math.h>

#include "board/base/bsd.h"

double random_normal(Random *random)
{
    double radius = sqrt(-2 * log(1 - random_unit(random)));

    return radius * cos(2 * M_PI * random_unit(random));
}

int64_t random_fresh_seed(void)
{
    uint64_t bits = 0;

    arc4random_buf(&bits, sizeof bits);
    return (int64_t)(bits >> 16);
}
