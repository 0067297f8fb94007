/* What a program can tell the platform. It needs no library, and outside `starvp run` it does
   nothing, so the same program runs on a real machine. */
#ifndef STARVP_H
#define STARVP_H

#include <dlfcn.h>

/* Declares that the computation at this point takes so many seconds. */
static inline void starvp_compute(double seconds) {
  static __thread int looked;
  static __thread void (*declare)(double);
  if (!looked) *(void**)&declare = dlsym(dlopen(0, RTLD_LAZY), "starvp_declare_compute");
  looked = 1;
  if (declare) declare(seconds);
}

#endif /* STARVP_H */
