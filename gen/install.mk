# install, uninstall, dist and vsix.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*T2GEN_VERSION "\(.*\)"/\1/p' gen/base/version.h)

# sh and zsh leave the ~ in PREFIX=~/x alone, so it is expanded here, as is ~NAME.
tilde_of = $(filter ~%,$(firstword $(subst /,/ ,$(1))))
home_of = $(or $(wildcard $(1)),$(error '$(1)' is no home folder))
with_home = $(if $(tilde_of),$(subst ^^$(tilde_of),$(call home_of,$(tilde_of)),^^$(1)),$(1))
shell_word = '$(subst ','\'',$(1))'
# Sets the shell's $prefix, and $root for where it is staged.
find_root = prefix=$(call shell_word,$(call with_home,$(PREFIX))); \
    root=$(call shell_word,$(call with_home,$(DESTDIR)))$$prefix

SHARED_BY_VIMS := ftplugin/fsm.vim indent/fsm.vim plugin/fsm.vim syntax/fsm.vim
# $(call editor_files,FOLDER,FILES)
editor_files = $(foreach file,$(2),$(1)/$(patsubst %/,%,$(dir $(file))):gen/editor/vim/$(file))

# As FOLDER:SOURCE. In a source that ends in .in, @VERSION@ and @PREFIX@ are filled in.
INSTALLED := bin:$(BUILD)/t2gen$(EXE) \
             include:runtime/t2fsm.h \
             share/man/man1:docs/t2gen.1.in \
             share/pkgconfig:runtime/t2gen.pc.in \
             share/t2gen:runtime/t2gen.mk \
             share/cmake/t2gen:runtime/t2gen-config.cmake \
             share/cmake/t2gen:runtime/t2gen-outputs.cmake \
             share/cmake/t2gen:runtime/t2gen-config-version.cmake.in \
             $(call editor_files,share/vim/vimfiles,$(SHARED_BY_VIMS) ale_linters/fsm/t2gen.vim) \
             $(call editor_files,share/nvim/site,$(SHARED_BY_VIMS) lsp/t2gen.lua plugin/t2gen.lua)

# For each entry, sets the shell's $source and $file and runs the commands $(1).
for_each_installed = set -e; for entry in $(INSTALLED); do source=$${entry\#*:}; \
    file="$$root/$${entry%%:*}/$$(basename $$source .in)"; $(1); done

.PHONY: install uninstall dist vsix

# pkg-config wants an absolute prefix, with a backslash before a space or a quote. sed wants one
# more before that, & and |.
install: all
	$(find_root); case $$prefix in /* | ?:* | '') ;; *) prefix=$$PWD/$$prefix ;; esac; \
	prefix=$$(printf '%s\n' "$$prefix" | sed -e 's/[ #&"'\'']/\\&/g' -e 's/[\\&|]/\\&/g'); umask 022; \
	$(call for_each_installed, \
	    printf '  %-8s %s\n' install "$$file"; mkdir -p "$${file%/*}"; rm -f "$$file"; \
	    if [ $$source = $${source%.in} ]; then cp $$source "$$file"; \
	    else sed -e 's|@VERSION@|$(VERSION)|' -e "s|@PREFIX@|$$prefix|" $$source > "$$file"; fi; \
	    chmod a+rX "$$file")

uninstall:
	$(find_root); $(call for_each_installed,printf '  %-8s %s\n' remove "$$file"; rm -f "$$file")
	$(find_root); rmdir "$$root/share/t2gen" "$$root/share/cmake/t2gen" 2>/dev/null || true

DIST := t2gen-$(VERSION)
dist: $(BUILD)/$(DIST).tar.gz

$(BUILD)/$(DIST).tar.gz: FORCE
	$(call step,pack)
	rm -rf $(BUILD)/$(DIST) && mkdir $(BUILD)/$(DIST)
	cp -R $(wildcard gen runtime specs examples tests docs Makefile README.md .ci .clang-* .gitignore) \
	    $(BUILD)/$(DIST)
	cd $(BUILD)/$(DIST) && for lexer in gen/*/*.re; do \
	    [ -f $${lexer%.re}.c ] || re2c --no-generation-date -o $${lexer%.re}.c $$lexer || exit; done
	tar -C $(BUILD) --owner=0 --group=0 -czf $@ $(DIST)
	rm -rf $(BUILD)/$(DIST)

# The extension for VS Code. Its package.json has no version of its own.
VSIX := $(BUILD)/$(DIST).vsix
PACKAGES_vsix := npm
vsix: $(VSIX)

$(VSIX): $(wildcard gen/editor/vscode/*) gen/base/version.h
	$(call step,pack)
	rm -rf $(BUILD)/nested/vsix && mkdir -p $(BUILD)/nested && cp -R gen/editor/vscode $(BUILD)/nested/vsix
	cd $(BUILD)/nested/vsix && export npm_config_ignore_scripts=true npm_config_loglevel=error && \
	    npm ci --no-audit --no-fund > log && \
	    npx --yes @vscode/vsce@3.6.0 package $(VERSION) --no-git-tag-version --skip-license \
	        --allow-missing-repository --out $(abspath $@) >> log
