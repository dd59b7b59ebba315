/* ---- What generated code calls ----
 *
 * Each machine has a copy of these unless T2_SAVE_SHARED is defined for every file. Then one file
 * has them, which defines T2_SAVE_IMPLEMENTATION before it includes this header. */
#ifndef T2SAVE_ENTRIES_H
#define T2SAVE_ENTRIES_H

#include "save/access.h"

#if !defined(T2_SAVE_SHARED) && !defined(T2_SAVE_IMPLEMENTATION)
#define T2_SAVE_ENTRY static inline
#elif defined(__cplusplus)
#define T2_SAVE_ENTRY extern "C"
#else
#define T2_SAVE_ENTRY
#endif

T2_SAVE_ENTRY size_t t2_save_write(const t2_save_spec *spec, const t2_save_access *access,
                                   void *self, uint32_t mode, uint32_t depth, void *bytes,
                                   size_t capacity);
T2_SAVE_ENTRY t2_status t2_save_read(const t2_save_spec *spec, const t2_save_access *access,
                                     void *self, const void *bytes, size_t size);
T2_SAVE_ENTRY t2_losses t2_save_tell(const t2_save_spec *spec, const void *bytes, size_t size,
                                     const char *margin, char *text, size_t capacity);

#endif
