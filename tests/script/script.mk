test-script/run: $(BUILD)/t2gen
