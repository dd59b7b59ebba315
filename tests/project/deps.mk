# `make deps GOAL...` installs what those goals need, and then makes them. A goal names its Debian
# packages in PACKAGES_goal. `make deps` alone is for the tests.

PACKAGES_all := gcc libc6-dev re2c libjansson-dev
PACKAGES_test += g++ clang check pkg-config cmake ninja-build gdb graphviz libxml2-utils git

deps_goals = $(or $(filter-out deps,$(patsubst test-%,test,$(MAKECMDGOALS))),test)

.PHONY: deps
deps:
	sh tests/project/deps.sh $(sort $(foreach goal,all $(deps_goals),$(PACKAGES_$(goal))))
	$(if $(filter-out deps clean,$(MAKECMDGOALS)),$(MAKE) $(ON_ALL_CORES) all)

# Under -j the other goals would not wait. So t2gen itself is built above, by a make of its own.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
