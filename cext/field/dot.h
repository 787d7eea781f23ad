/* fp_dot by two products, for a backend with no kernel for it. It defines FP_DOT_LINKAGE. */
#ifndef G2K_FIELD_DOT_H
#define G2K_FIELD_DOT_H

FP_DOT_LINKAGE void fp_dot(fp *r, const fp *a, const fp *b, const fp *c, const fp *d) {
    fp first;
    fp_mul(&first, a, b);
    fp_mul(r, c, d);
    fp_add(r, r, &first);
}

#endif
