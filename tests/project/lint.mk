# `make lint`: the format of the C and of specs/, the order of the phases, and each hand-written C
# file alone under gcc, clang and clang-tidy, with warnings as errors. A fragment adds what its files
# need to LINT_NEEDS and LINT_FLAGS, and to LINT_EXEMPT those that compile only inside a test.

PACKAGES_lint += clang clang-format clang-tidy check

LINT_FILES = $(shell find gen runtime tests examples -name '*.[ch]' -o -name '*.cpp' | sort)
LINT_WRITTEN = $(filter-out $(patsubst %.re,%.c,$(wildcard gen/*/*.re)) tests/behaviour/conformance/%,$(LINT_FILES))
LINT_UNITS = $(filter-out $(LINT_EXEMPT),$(filter %.c,$(LINT_WRITTEN)))
LINT_SPECS = $(shell find specs -name '*.fsm' | sort)
lint_flags = -std=c11 $(WARNINGS) -Werror $(INCLUDES) $(TEST_FLAGS) $(LINT_FLAGS)

LINT_EXEMPT += tests/project/game/main.c

.PHONY: lint lint-format lint-includes lint-specs format
lint:
	$(MAKE) $(ON_ALL_CORES) $(EMBEDDED) $(LINT_NEEDS)
	$(MAKE) --keep-going $(ON_ALL_CORES) lint-format lint-includes lint-specs \
	    $(patsubst %,$(BUILD)/lint/%.ok,$(LINT_UNITS))
	echo 'lint passed'

lint-format:
	clang-format --dry-run --Werror $(LINT_WRITTEN)

lint-specs: $(BUILD)/t2gen
	$< fmt --check $(LINT_SPECS)

format: $(BUILD)/t2gen
	clang-format -i $(LINT_WRITTEN)
	$< fmt $(LINT_SPECS)

lint-includes:
	sh tests/project/include_order.sh gen

# clang-tidy also reports clang's own warnings, which -Werror has made errors. It counts those that
# it hid in system headers, so its output is shown only if it fails.
$(BUILD)/lint/%.ok: % .clang-tidy | $(EMBEDDED)
	$(call step,lint)
	gcc $(lint_flags) -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	report=$$(clang-tidy --quiet --checks='clang-diagnostic-*,-clang-analyzer-*' $< -- $(lint_flags) 2>&1) || \
	    { printf '%s\n' "$$report" >&2; exit 1; }
	touch $@

# The static analyzer takes longer than all the other checks together, so it is in the slow tier.
PACKAGES_analyze = $(PACKAGES_lint)
SLOW_JOBS += analyze
.PHONY: analyze
analyze: $(EMBEDDED)
	$(MAKE) $(LINT_NEEDS)
	printf '%s\n' $(LINT_UNITS) | xargs -P $(CORES) -I UNIT clang-tidy --quiet UNIT -- $(lint_flags)
