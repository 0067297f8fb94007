/* The compiler's own <stdint.h> expects a C library to have one. */
#include <stdint-gcc.h>
