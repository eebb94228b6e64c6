#include "eval/simd/kernels.h"

const Kernels *kernels_best(void)
{
    if (kernels_avx512())
        return kernels_avx512();
    if (kernels_avx2())
        return kernels_avx2();
    return kernels_neon() ? kernels_neon() : kernels_scalar();
}
