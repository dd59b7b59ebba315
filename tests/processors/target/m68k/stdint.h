/* The compiler's own makes int32_t an int, even with -mshort. */
#ifndef T2GEN_TESTS_PROCESSORS_TARGET_M68K_STDINT_H
#define T2GEN_TESTS_PROCESSORS_TARGET_M68K_STDINT_H

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef int int16_t;
typedef unsigned uint16_t;
typedef long int32_t;
typedef unsigned long uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef unsigned long uintptr_t;

#define UINT8_MAX 255
#define UINT16_MAX 65535U
#define INT32_MAX 2147483647L
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295UL
#define UINT64_MAX 18446744073709551615ULL
#define SIZE_MAX __SIZE_MAX__

#define INT32_C(value) value##L
#define UINT32_C(value) value##UL
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL

#endif
