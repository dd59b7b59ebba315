# `make mutants` plants each bug of bugs.txt in a copy of the checkout, and fails unless a test or
# the soak catches it. BUG=WORDS chooses those with such a title. See docs/testing.md.

PACKAGES_mutants = $(PACKAGES_soak)
SLOW_JOBS += mutants

.PHONY: mutants
mutants:
	sh tests/mutants/mutants.sh tests/mutants/bugs.txt $(BUILD)/nested/mutants '$(BUG)'
