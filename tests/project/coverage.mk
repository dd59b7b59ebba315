# `make coverage` runs the tests again, counting lines, and fails if too few of those in gen/ and
# runtime/ are reached. The lines that are not are listed in build/nested/coverage/missed.txt.

PACKAGES_coverage = $(PACKAGES_test) gcovr
COVERAGE_PERCENT := 95
COVERAGE := $(BUILD)/nested/coverage

.PHONY: coverage
coverage:
	mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERAGE) CC=gcc SANITIZE='-O0 -g --coverage' test
	gcovr --root . --filter gen/ --filter runtime/ --txt $(COVERAGE)/missed.txt --print-summary \
	    --fail-under-line $(COVERAGE_PERCENT) $(COVERAGE)/sanitized
