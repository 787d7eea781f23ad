/* Found before the core's header of this name, so that a test can tell which method answered. */
#ifndef COUNTING_PROJECTIVE_H
#define COUNTING_PROJECTIVE_H

#include_next "jacobian/projective.h"

__attribute__((weak, visibility("default"))) unsigned long failed_multiplications;

#define jacobian_has_failed(mask) (jacobian_has_failed(mask) && ++failed_multiplications)

#endif
