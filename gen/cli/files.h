/* How the commands read the files that a user names. */
#ifndef T2GEN_CLI_FILES_H
#define T2GEN_CLI_FILES_H

#include "diag/input.h"

/* As disk_reader, but it knows a folder also on Windows, which only refuses to open one. */
extern const FileReader file_reader;

#endif
