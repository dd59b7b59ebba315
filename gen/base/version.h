/* The Makefile reads the version from here. */
#ifndef T2GEN_BASE_VERSION_H
#define T2GEN_BASE_VERSION_H

#define T2GEN_VERSION "0.2.0"

#endif
