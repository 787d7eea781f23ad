/* The kernels that the portable backend builds from its product, for either shape of prime. */
#ifndef G2K_FIELD_PORTABLE_DERIVED_H
#define G2K_FIELD_PORTABLE_DERIVED_H

G2K_INLINE void fp_sqr(fp *r, const fp *a) {
    fp_mul(r, a, a);
}

#define FP_DOT_LINKAGE FP_KERNEL
#include "field/dot.h"

#endif
