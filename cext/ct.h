/* Constant-time building blocks. A secret condition is a mask: a word of all ones or all zeros. */
#ifndef G2K_CT_H
#define G2K_CT_H

#include "core.h"

#ifdef G2K_VALGRIND
#include <valgrind/memcheck.h>
#endif
#ifdef G2K_MSAN
#include <sanitizer/msan_interface.h>
#endif

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
G2K_INLINE word ct_barrier(word x) {
#ifdef G2K_MSAN
    /* MemorySanitizer follows no carry, and would take only one bit of a mask for secret. */
    if (__msan_test_shadow(&x, sizeof x) >= 0) {
        __msan_poison(&x, sizeof x);
    }
#endif
#if defined(__GNUC__) && !defined(G2K_MSAN)
    __asm__("" : "+r"(x));
    return x;
#else
    volatile word hidden = x;
    return hidden;
#endif
}

/* Marks a value that was computed from secrets as public. Each use says why it is. */
G2K_INLINE word ct_declassify(word x) {
#ifdef G2K_VALGRIND
    (void)VALGRIND_MAKE_MEM_DEFINED(&x, sizeof x);
#endif
#ifdef G2K_MSAN
    __msan_unpoison(&x, sizeof x);
#endif
    return x;
}

/* The mask of a bit, which must be 0 or 1. */
G2K_INLINE word ct_mask(word bit) {
    return ct_barrier((word)0 - ct_barrier(bit));
}

#if G2K_WORD_BITS == 64
/* x < y, as 0 or 1. Beside x - y, or where x = y + z, gcc would take it for a test of overflow. It
 * compiles that as a jump, and a later pass removes most such jumps but not all. */
G2K_INLINE word ct_less(word x, word y) {
#if defined(__GNUC__) && !defined(__clang__)
    if (!__builtin_constant_p(x < y)) {
        x = ct_barrier(x);
    }
#endif
    return x < y;
}
#endif

/* x >> count, for a public count. avr-gcc would shift by 31 with a skip. */
G2K_INLINE word ct_shift_right(word x, int count) {
#ifdef __AVR__
    return count == 31 ? ct_barrier(x >> 24) >> 7 : x >> count;
#else
    return x >> count;
#endif
}

G2K_INLINE word ct_mask_zero(word x) {
#ifdef G2K_MSAN
    x = ct_barrier(x);
#endif
#ifdef __AVR__
    const uint8_t any = (uint8_t)(x | x >> 8 | x >> 16 | x >> 24);
    return ct_barrier((word)(int8_t)((any - 1U) >> 8));
#else
    return ct_mask((~x & (x - 1)) >> (G2K_WORD_BITS - 1));
#endif
}

/* The mask of one bit of a little-endian integer. The position is public. */
G2K_INLINE word ct_mask_bit(const uint8_t *integer, size_t position) {
    return ct_mask((word)(integer[position / 8] >> (position % 8)) & 1);
}

/* mask ? a : b */
G2K_INLINE word ct_select(word mask, word a, word b) {
    return b ^ (mask & (a ^ b));
}

G2K_INLINE void ct_swap(word mask, word *a, word *b) {
    const word difference = mask & (*a ^ *b);
    *a ^= difference;
    *b ^= difference;
}

#endif
