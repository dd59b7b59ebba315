/* Linux on a 32-bit PowerPC, with its C library. */
#include <stdio.h>
#include <stdlib.h>

#if __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__
#error "this processor is here for its byte order"
#endif

#define SYSTEM_IN_FLASH
#define system_read(address) (*(address))
#define system_put putchar
#define system_exit() exit(0)
