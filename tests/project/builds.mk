test-project/install test-project/builds: $(BUILD)/t2gen

PACKAGES_tool-versions = $(PACKAGES_test)
SLOW_JOBS += tool-versions

# The same tests with the oldest and the newest make and CMake. It needs micromamba on the PATH.
.PHONY: tool-versions
tool-versions: $(BUILD)/t2gen $(BUILD)/sanitized/t2gen \
               $(addprefix $(BUILD)/sanitized/tests/project/,install_test builds_test)
	LONG_CASES=1 sh tests/project/tool_versions.sh $(abspath $(BUILD))
