/* The Makefile reads the version from here. */
#ifndef T2GEN_BASE_VERSION_H
#define T2GEN_BASE_VERSION_H

#define T2GEN_VERSION "0.1.0"

#endif
