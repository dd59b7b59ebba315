/* Linux on a 68040 with -mshort. No C library has that calling convention. */
#include <stddef.h>

#if __SIZEOF_INT__ != 2 || __SIZEOF_DOUBLE__ != 8
#error "this processor is here for its 16-bit int with a 64-bit double"
#endif

#define SYSTEM_IN_FLASH
#define system_read(address) (*(address))

static void system_call(long number, long first, const void *second, long third) {
    register long d0 __asm__("d0") = number;
    register long d1 __asm__("d1") = first;
    register const void *d2 __asm__("d2") = second;
    register long d3 __asm__("d3") = third;
    __asm__ volatile("trap #0" : "+d"(d0) : "d"(d1), "d"(d2), "d"(d3) : "memory");
}

enum { SYSTEM_EXIT = 1, SYSTEM_WRITE = 4 };

static void system_put(char character) {
    system_call(SYSTEM_WRITE, 1, &character, 1);
}

static void system_exit(void) {
    system_call(SYSTEM_EXIT, 0, NULL, 0);
}

/* The compiler calls these of its own accord. */

void *memset(void *to, int byte, size_t size) {
    for (volatile char *at = to; size > 0; size--) {
        *at++ = (char)byte;
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) {
    const char *next = from;
    for (volatile char *at = to; size > 0; size--) {
        *at++ = *next++;
    }
    return to;
}
