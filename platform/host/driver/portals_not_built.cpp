#include <cstdio>

#include <portals4.h>
