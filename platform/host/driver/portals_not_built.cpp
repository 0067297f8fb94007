#include <cstdio>

#include <portals4.h>

void PtlAbort() { std::fputs("starvp: PtlAbort is not built yet\n", stderr); }
