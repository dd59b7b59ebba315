test-sim/run: $(BUILD)/t2gen
