# The checks that need heavy tools.

PACKAGES_portability := clang g++ gcc-mingw-w64-x86-64 gcc-arm-none-eabi
PACKAGES_mermaid := npm chromium
SLOW_JOBS += portability

.PHONY: portability mermaid

# t2gen itself for Windows, and generated C under each compiler.
portability: all examples-generated
	$(MAKE) $(ON_ALL_CORES) BUILD=$(BUILD)/nested/mingw CC=x86_64-w64-mingw32-gcc CFLAGS='-O2 -Werror'
	sh tests/project/portability.sh $(BUILD)

# Draws the examples with Mermaid's own renderer, into build/nested/mermaid.
mermaid: all
	sh tests/project/mermaid.sh $(BUILD)
