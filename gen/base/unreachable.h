/* For the cases of a switch that its caller rules out. They are listed by name rather than left to
 * a `default`, so that a new kind stops the build; and reaching one stops the program, since to
 * carry on could give a wrong verdict. */
#ifndef T2GEN_BASE_UNREACHABLE_H
#define T2GEN_BASE_UNREACHABLE_H

#include <stdlib.h>

#define UNREACHABLE() abort()

#endif
