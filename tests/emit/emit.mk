PACKAGES_test += tcc libc6-dev-i386 lib32gcc-12-dev
LINT_EXEMPT += $(wildcard tests/emit/games/*.c tests/emit/builds/*.c tests/emit/by_hand/*.c)
