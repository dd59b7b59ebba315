# The pages are followed against an install, as their readers follow them.

$(BUILD)/sanitized/tests/docs/pages_test: $(call objects,sanitized,tests/docs/follow.c)

test-docs/pages: docs-install

.PHONY: docs-install
docs-install: all
	$(MAKE) install DESTDIR= PREFIX='$(abspath $(BUILD))/docs-install' > /dev/null
