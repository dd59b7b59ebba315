# The language server's tests, and its slow job. See docs/testing.md.

LSP_TESTS := $(patsubst %.c,$(BUILD)/sanitized/%,$(wildcard tests/editor/lsp*_test.c))
$(LSP_TESTS): $(call objects,sanitized,$(SERVER_SOURCES) tests/editor/lsp_client.c \
                                       tests/editor/lsp_process.c)

PACKAGES_soak-lsp = $(PACKAGES_test)
SLOW_JOBS += soak-lsp

.PHONY: soak-lsp
soak-lsp:
	$(MAKE) test-editor/lsp_prefixes test-editor/lsp_soak PREFIX_STEP=1 SEED=$(SEED) \
	    COUNT=$(or $(COUNT),400)
