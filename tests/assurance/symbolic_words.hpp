/* Stands in for core.h and ct.h, so that the portable kernels, compiled as C++, print what they do
 * to their words instead of doing it. Each line is an operation, its result and its operands. */
#define G2K_CORE_H
#define G2K_CT_H
#define G2K_WORD_BITS 64
#define G2K_INLINE static inline
#define G2K_OUTLINE static
#define G2K_UNROLL
#define G2K_ASSERT_BOUND(holds)
#define W64(x) UINT64_C(x)

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>

struct word {
    char name[24];
    word(uint64_t constant = 0) {
        snprintf(name, sizeof name, "%llu", (unsigned long long)constant);
    }
    /* This and |= have no definition: only code that is never run may use them. */
    template <class integer> explicit operator integer() const;
    void operator|=(word);
};

static int count;

static word operation(const char *kind, word a, word b = 0) {
    word result;
    snprintf(result.name, sizeof result.name, "v%d", ++count);
    printf("%s %s %s %s\n", kind, result.name, a.name, b.name);
    return result;
}

struct double_word {
    word low, high;
    double_word(word a) : low(a) {
    }
    explicit operator word() const {
        return low;
    }
};

/* Only a word is ever widened, and a wide value is only ever shifted by a word. */
static double_word operator*(double_word a, word b) {
    a.high = operation("high", a.low, b);
    a.low = operation("low", a.low, b);
    return a;
}
static double_word operator>>(double_word a, int) {
    return a.high;
}

static word operator+(word a, word b) {
    return operation("plus", a, b);
}
static word operator-(word a, word b) {
    return operation("minus", a, b);
}
static word operator<(word a, word b) {
    return operation("less", a, b);
}
static word operator&(word a, word b) {
    return operation("and", a, b);
}
static word operator^(word a, word b) {
    return operation("xor", a, b);
}
static word operator<<(word a, int count) {
    return operation("left", a, count);
}
static word operator>>(word a, int count) {
    return operation("right", a, count);
}
/* Only constants are compared. */
static bool operator==(word a, word b) {
    assert(a.name[0] <= '9' && b.name[0] <= '9');
    return !strcmp(a.name, b.name);
}
static void operator^=(word &a, word b) {
    a = a ^ b;
}
static void operator+=(word &a, word b) {
    a = a + b;
}
static word ct_shift_right(word a, int count) {
    return a >> count;
}
static word ct_less(word a, word b) {
    return a < b;
}
static word ct_mask(word bit) {
    return operation("mask", bit);
}
static word ct_select(word mask, word a, word b) {
    return (a & mask) + (b & operation("not", mask));
}
