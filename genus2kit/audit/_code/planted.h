/* Deliberate faults. A checker is believed only in a run in which it finds them. */
#ifndef PLANTED_H
#define PLANTED_H

#include <stdint.h>
#include <string.h>

#define PLANTED static __attribute__((noinline, unused))

PLANTED void planted_branch(uint8_t *result, const uint8_t *secret) {
    for (volatile int left = secret[0]; left > 0; left--) {
        result[0] ^= secret[0];
    }
}

PLANTED void planted_index(uint8_t *result, const uint8_t *secret) {
    static const volatile uint8_t table[256] = {1};
    result[0] = table[secret[0]] ^ secret[0];
}

/* The secret address is read inside the C library. */
PLANTED void planted_copy(uint8_t *result, const uint8_t *secret) {
    static const uint8_t table[256] = {1};
    const volatile size_t size = 1;
    memcpy(result, &table[secret[0]], size);
}

PLANTED void planted_overrun(uint8_t *result, const uint8_t *input) {
    result[0] = input[1];
}

PLANTED void planted_shift(uint8_t *result, const uint8_t *input) {
    result[0] = (uint8_t)(1 << input[0]);
}

#endif
