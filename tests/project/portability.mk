# The checks that need heavy tools.

PACKAGES_portability := clang g++ gcc-mingw-w64-x86-64 gcc-arm-none-eabi
PACKAGES_mermaid := npm chromium
PACKAGES_wine = wine wine64 gcc-mingw-w64-x86-64 $(PACKAGES_test)
SLOW_JOBS += portability wine

.PHONY: portability mermaid windows wine

windows:
	$(MAKE) $(ON_ALL_CORES) BUILD=$(BUILD)/nested/mingw CC=x86_64-w64-mingw32-gcc CFLAGS='-O2 -Werror'

# The command-line tests on t2gen.exe.
wine: windows
	sh tests/project/wine.sh $(BUILD)/nested/mingw/t2gen.exe $(BUILD)/nested/wine

# t2gen itself for Windows, and generated C under each compiler.
portability: all examples-generated windows
	sh tests/project/portability.sh $(BUILD)

# Draws the examples with Mermaid's own renderer, into build/nested/mermaid.
mermaid: all
	sh tests/project/mermaid.sh $(BUILD)
