T2GEN_SPECS = specs/door.fsm specs/bell.fsm
include $(shell pkg-config --variable=makefile t2gen)

game: main.o $(T2GEN_SOURCES:.c=.o)
	$(CC) -o $@ $^

CPPFLAGS += $(T2GEN_CFLAGS)
main.o: $(T2GEN_HEADERS)
