/* The inner loop of baby steps and giant steps, on the core's field. _steps.py writes the header.
 *
 * A block is the divisors C + T and C - T, for one centre C and STEP_OFFSETS fixed offsets T. They
 * share one inversion. Only the polynomial u of each is computed, so D and -D have the same key.
 *
 * Nothing here is secret. A sum that the general formula does not reach gets a meaningless key:
 * the caller confirms every match, and has another method for when there is none. */
#include "params.h"

/* An entry of the table is the low bits of a key, above a nonzero label. Zero is an empty slot. */
enum { KEYS = 2 * STEP_OFFSETS, LABEL_BITS = 24, LOOKAHEAD = 16 };
#define LABEL_MASK ((UINT64_C(1) << LABEL_BITS) - 1)
_Static_assert((size_t)2 * FE_BYTES <= sizeof(uint64_t), "u must fit in a key");

typedef struct {
    fe f[7];
    fe offsets[STEP_OFFSETS][4]; /* (u1, u0, v1, v0) */
    fe slopes[STEP_OFFSETS][STEP_SLOPE_ELEMENTS];
    fe denominators[STEP_OFFSETS];
    fe products[STEP_OFFSETS]; /* Of the denominators before each. */
    uint64_t keys[KEYS + LOOKAHEAD];
} walk;

size_t g2k_walk_bytes(void) {
    return sizeof(walk);
}

void g2k_walk_start(walk *w, const uint8_t *f, const uint8_t *offsets) {
    fe_from_bytes(w->f, f, 7);
    for (size_t j = 0; j < STEP_OFFSETS; j++) {
        fe_from_bytes(w->offsets[j], offsets + j * 4 * FE_BYTES, 4);
    }
}

/* Fibonacci hashing, which is one-to-one and mixes into the top bits. */
G2K_INLINE uint64_t key_of(const fe u[2]) {
    uint64_t key = 0;
    for (int i = 0; i < 2 * FE_DEGREE; i++) {
        fp integer;
        fp_to_integer(&integer, &u[i / FE_DEGREE].c[i % FE_DEGREE]);
        key = key << FP_BITS | integer.w[0];
    }
    return key * UINT64_C(0x9e3779b97f4a7c15);
}

/* keys[2j] and keys[2j + 1] are those of the centre plus and minus offset j. */
static void find_keys(walk *w, const uint8_t *centre_bytes) {
    fe centre[4], product = fe_one;
    fe_from_bytes(centre, centre_bytes, 4);
    for (size_t j = 0; j < STEP_OFFSETS; j++) {
        formula_slopes(w->slopes[j], &w->denominators[j], centre, w->offsets[j], w->f);
        if (fe_is_zero(&w->denominators[j])) {
            w->denominators[j] = fe_one;
        }
        w->products[j] = product;
        fe_mul(&product, &product, &w->denominators[j]);
    }
    fe_invert(&product, &product);
    for (size_t j = STEP_OFFSETS; j-- > 0;) {
        fe inverse, u[4];
        fe_mul(&inverse, &product, &w->products[j]);
        fe_mul(&product, &product, &w->denominators[j]);
        formula_sums(u, w->slopes[j], &inverse, centre, w->offsets[j], w->f);
        w->keys[2 * j] = key_of(u);
        w->keys[2 * j + 1] = key_of(u + 2);
    }
}

/* The slot that holds key k, or else an empty one, in a table of 2^bits that is never full. */
G2K_INLINE uint64_t *slot_of(const walk *w, size_t k, uint64_t *table, int bits) {
    __builtin_prefetch(&table[w->keys[k + LOOKAHEAD] >> (64 - bits)]);
    size_t slot = w->keys[k] >> (64 - bits);
    while (table[slot] && (table[slot] & ~LABEL_MASK) != w->keys[k] << LABEL_BITS) {
        slot = (slot + 1) & (((size_t)1 << bits) - 1);
    }
    return &table[slot];
}

/* Stores a block, with labels that count up from `label`. */
void g2k_walk_store(walk *w, const uint8_t *centre, uint64_t *table, int bits, uint32_t label) {
    find_keys(w, centre);
    for (size_t k = 0; k < KEYS; k++) {
        *slot_of(w, k, table, bits) = w->keys[k] << LABEL_BITS | (label + k);
    }
}

/* The label of the first key of a block that is in the table, with its position; or else 0. */
uint32_t g2k_walk_match(walk *w, const uint8_t *centre, uint64_t *table, int bits,
                        size_t *position) {
    find_keys(w, centre);
    for (size_t k = 0; k < KEYS; k++) {
        const uint64_t entry = *slot_of(w, k, table, bits);
        if (entry) {
            *position = k;
            return (uint32_t)(entry & LABEL_MASK);
        }
    }
    return 0;
}
