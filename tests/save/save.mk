$(patsubst %,$(BUILD)/sanitized/tests/save/%_test,edits format): \
    $(BUILD)/sanitized/tests/save/playing.o

LINT_EXEMPT += tests/save/game/main.c tests/save/losses/main.c
