/* An ATmega under simavr, which prints what goes to the serial port. */
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>

#if __SIZEOF_INT__ != 2
#error "this processor is here for its 16-bit int"
#endif

#define SYSTEM_IN_FLASH PROGMEM
#define system_read pgm_read_byte

static void system_put(char character) {
    UCSR0B = 1 << TXEN0;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)character;
}

/* simavr ends when nothing can wake the processor. */
static void system_exit(void) {
    cli();
    sleep_enable();
    sleep_cpu();
}
