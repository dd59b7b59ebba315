# `make compare` holds this t2gen against the commit RELEASE, on every spec in the repository and
# COUNT random ones from SEED on. SAME_C=1 also demands the same C, and allows no sharper verdict.
# RELEASE_TREE names a checkout of the release that is built already. See docs/testing.md.

RELEASE ?= 18dce85
RELEASE_TREE ?= $(BUILD)/nested/release-$(RELEASE)
PACKAGES_compare := check pkg-config git
SLOW_JOBS += compare

.PHONY: compare
compare: $(BUILD)/t2gen $(RELEASE_TREE)/build/soak/soak
	SAME_C='$(SAME_C)' sh tests/compare/compare.sh $(abspath $(RELEASE_TREE)/build $< \
	    $(BUILD)/nested/compare) $(SEED) $(or $(COUNT),2000) $$(find specs tests examples -name '*.fsm' | sort)

# With none of this make's variables, such as BUILD.
$(BUILD)/nested/release-%/build/soak/soak:
	$(call step,release)
	git archive -o $(@D)/release.tar $* && tar -xf $(@D)/release.tar -C $(@D)/../..
	MAKEFLAGS= $(MAKE) -C $(@D)/../.. -j$(CORES) BUILD=build CFLAGS=-O2 all build/soak/soak

test-compare/differences: $(BUILD)/t2gen
