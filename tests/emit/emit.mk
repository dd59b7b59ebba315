PACKAGES_test += clang g++ gdb
LINT_EXEMPT += $(wildcard tests/emit/games/*.c)
