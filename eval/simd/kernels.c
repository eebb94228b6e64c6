#include "eval/simd/kernels.h"

const Kernels *kernels_best(void)
{
    return kernels_avx2() ? kernels_avx2() : kernels_scalar();
}
