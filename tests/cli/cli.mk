# Caps on memory and preloaded libraries need the build without sanitizers.
test-cli/calls test-cli/output test-cli/limits: $(BUILD)/t2gen

# `make limits` measures time and memory at and past each limit.
PACKAGES_limits := time

.PHONY: limits
limits: $(BUILD)/t2gen
	sh tests/cli/measure_limits.sh $(abspath $<) $(BUILD)/nested/limits
