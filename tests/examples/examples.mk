# The programs that these tests run.

test-examples/blink: $(addprefix $(BUILD)/examples/sanitized/,blink blink_by_hand)
test-examples/platformer: $(BUILD)/examples/sanitized/platformer-replay
test-examples/adventure: $(BUILD)/examples/sanitized/adventure-replay
test-examples/live: $(BUILD)/examples/sanitized/adventure-dev-replay

$(foreach name,platformer adventure live,$(BUILD)/sanitized/tests/examples/$(name)_test): \
    $(call objects,sanitized,tests/examples/replay.c)
