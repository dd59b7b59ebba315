# The slow jobs of the formatter and of the editors' packages. See docs/testing.md.

PACKAGES_soak-format = $(PACKAGES_test)
PACKAGES_editors := npm vim vim-ale chromium
SLOW_JOBS += soak-format editors

.PHONY: soak-format editors
soak-format:
	$(MAKE) test-editor/format_soak SEED=$(SEED) COUNT=$(or $(COUNT),4000)

# It needs micromamba on the PATH.
editors: $(BUILD)/t2gen $(VSIX)
	rm -rf $(BUILD)/nested/editors/prefix
	$(MAKE) install PREFIX=$(abspath $(BUILD))/nested/editors/prefix DESTDIR= > /dev/null
	sh tests/editor/clients/run.sh $(abspath $(BUILD))/nested/editors $(abspath $(VSIX)) $(EDITORS)
