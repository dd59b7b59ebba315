# Caps on memory and preloaded libraries need the build without sanitizers.
test-cli/calls test-cli/output test-cli/limits: $(BUILD)/t2gen
