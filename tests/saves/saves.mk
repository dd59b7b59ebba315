$(patsubst %,$(BUILD)/sanitized/tests/saves/%_test,edits format): \
    $(BUILD)/sanitized/tests/saves/playing.o

LINT_EXEMPT += tests/saves/game/main.c
