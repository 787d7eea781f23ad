/* Vectors of 64-bit lanes, and the type vfe: one field element in each lane.
 *
 * An element has V_LIMBS unsigned limbs for each component, with room above each for carries. Only
 * the generated steps compute with them: the generator follows the size of every limb through each
 * step, and places the carries. The parameter header gives V_LANES, V_LIMBS and V_OFFSETS. */
#ifndef G2K_FIELD_VECTOR_LANES_H
#define G2K_FIELD_VECTOR_LANES_H

#include <immintrin.h>

#include "field/field.h"
#include "field/x64.h"

#define VFE_LIMBS (FE_DEGREE * V_LIMBS)
#define V_ROWS ((2 * FE_DEGREE - 1) * V_LIMBS)

typedef uint64_t vec __attribute__((vector_size(8 * V_LANES)));

typedef struct {
    vec l[VFE_LIMBS];
} vfe;

/* A factor b that many products share. Row j is b times the weight of limb j, already reduced, so
 * a product by b has no high half. Over F_p^2 each of Karatsuba's three products has its rows. */
typedef struct {
    vec row[V_ROWS][V_LIMBS];
} vfactor;

G2K_INLINE vec broadcast(uint64_t x) {
    return (vec){0} + x;
}

#ifdef G2K_IFMA

/* sum + the low or the high 52 bits of a * b, where only the low 52 bits of a and b count. */
#if V_LANES == 8
G2K_INLINE vec add_low(vec sum, vec a, vec b) {
    return (vec)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

G2K_INLINE vec add_high(vec sum, vec a, vec b) {
    return (vec)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
#else
G2K_INLINE vec add_low(vec sum, vec a, vec b) {
    return (vec)_mm256_madd52lo_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

G2K_INLINE vec add_high(vec sum, vec a, vec b) {
    return (vec)_mm256_madd52hi_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

/* top - a in the lanes whose bits are set, and a in the others. */
G2K_INLINE vec subtract_in(__mmask8 lanes, vec top, vec a) {
    return (vec)_mm256_mask_sub_epi64((__m256i)a, lanes, (__m256i)top, (__m256i)a);
}
#endif

/* mask ? a : b, in each lane. */
G2K_INLINE vec blend(vec mask, vec a, vec b) {
    return b ^ (mask & (a ^ b));
}

#else

/* The product of the low 32 bits of a and b. */
G2K_INLINE vec mul32(vec a, vec b) {
    return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

/* sum + mul32(a, b). The barrier keeps sums in the order written; a compiler that regroups them
 * holds every product at once, and runs out of registers. */
G2K_INLINE vec add_low(vec sum, vec a, vec b) {
    sum += mul32(a, b);
    __asm__("" : "+x"(sum));
    return sum;
}

/* The low 32 bits of `low` and of `high`, side by side. */
G2K_INLINE vec pack(vec low, vec high) {
    return (vec)_mm256_blend_epi32((__m256i)low, (__m256i)(high << 32), 0xaa);
}

G2K_INLINE vec blend(vec mask, vec a, vec b) {
    return (vec)_mm256_blendv_pd((__m256d)b, (__m256d)a, (__m256d)mask);
}

#endif

#if V_LANES == 4
/* (x, y, z, t) to (y, x, t, z) */
G2K_INLINE vec swap_neighbours(vec a) {
    return (vec)_mm256_shuffle_epi32((__m256i)a, 0x4e);
}

/* (x, y, z, t) to (z, t, x, y) */
G2K_INLINE vec swap_halves(vec a) {
    return (vec)_mm256_permute2x128_si256((__m256i)a, (__m256i)a, 0x01);
}
#endif

/* mask ? a : b, in each lane. */
G2K_INLINE vfe v_select(vec mask, vfe a, vfe b) {
    G2K_UNROLL
    for (int i = 0; i < VFE_LIMBS; i++) {
        a.l[i] = blend(mask, a.l[i], b.l[i]);
    }
    return a;
}

/* What the generator proved of one value of a step: limb i, within `used`, is at most limit[i]. */
typedef struct {
    uint64_t used;
    uint64_t limit[VFE_LIMBS];
} vbound;

/* Returns a. The checked build asserts the bound first. */
G2K_INLINE vfe v_within(const vbound *bound, vfe a) {
#ifdef G2K_CHECKED
    vec excess = {0};
    for (int i = 0; i < VFE_LIMBS; i++) {
        excess |= (vec)((a.l[i] & bound->used) > bound->limit[i]);
    }
    for (int lane = 0; lane < V_LANES; lane++) {
        G2K_ASSERT_BOUND(excess[lane] == 0);
    }
#endif
    (void)bound;
    return a;
}

static const int v_offset[V_LIMBS + 1] = V_OFFSETS;

/* Puts a, fully reduced, into one lane. */
static inline void v_set_lane(vfe *r, int lane, const fe *a) {
    for (int c = 0; c < FE_DEGREE; c++) {
        fp integer;
        fp_to_integer(&integer, &a->c[c]);
        G2K_UNROLL
        for (int i = 0; i < V_LIMBS; i++) {
            r->l[c * V_LIMBS + i][lane] =
                fp_bits(&integer, v_offset[i], v_offset[i + 1] - v_offset[i]);
        }
    }
}

/* Reads one lane, up to a factor that is the same for every lane. Limbs are below 2^52. */
static inline void v_get_lane(fe *r, const vfe *a, int lane) {
    static const fp weight[V_LIMBS] = V_WEIGHTS;
    for (int c = 0; c < FE_DEGREE; c++) {
        fp sum = fp_zero;
        G2K_UNROLL
        for (int i = 0; i < V_LIMBS; i++) {
            fp term = {{a->l[c * V_LIMBS + i][lane]}};
            fp_mul(&term, &weight[i], &term);
            fp_add(&sum, &sum, &term);
        }
        r->c[c] = sum;
    }
}

#endif
