# Builds for other machines, installation and packages.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define TORRES_VERSION "\(.*\)"/\1/p' board/base/command.h)
CROSS_PACKAGES := gcc-mingw-w64-x86-64-win32 gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
	clang llvm qemu-user wine wine64
DEB_PACKAGES := dpkg-dev lintian

.PHONY: windows arm64 setup-cross setup-deb install install-engine uninstall dist deb

setup-cross: ## Install the cross compilers, and Wine and qemu to run their output
	$(call install_packages,$(CROSS_PACKAGES))

setup-deb: ## Install what making and checking the Debian package needs
	$(call install_packages,$(DEB_PACKAGES))

CROSS_FATHOM ?= build/fathom/src

build/fathom/src/tbprobe.c:
	$(call step,GET) engine/package/fathom_source.sh build/fathom

windows arm64: $(addsuffix /tbprobe.c,$(CROSS_FATHOM))

# FATHOM_SOURCE names a folder of Fathom's source, to compile into the programs.
ifneq ($(FATHOM_SOURCE),)
DEFINES += -DHAVE_FATHOM -isystem $(FATHOM_SOURCE)
$(CORE): $(BUILD)/fathom.o

$(BUILD)/fathom.o: $(FATHOM_SOURCE)/tbprobe.c $(BUILD)/flags
	$(call step,CC) $(CC) $(DEFINES) $(FLAGS) -std=gnu11 -fno-lto -fno-strict-aliasing -w -c $< -o $@
endif

# $(call cross_build,TRIPLET,FOLDER,PROGRAM) builds one file that needs no libraries beside it.
cross_build = $(MAKE) --no-print-directory CC=$(1)-gcc AR=$(1)-gcc-ar BUILD=build/$(2) \
	PROFILE=no LIBRARIES= FATHOM_SOURCE=$(CROSS_FATHOM) LDFLAGS=-static build/$(2)/$(3)

windows: ## Cross-build build/windows/torres.exe
	+@$(call cross_build,x86_64-w64-mingw32,windows,torres.exe)

arm64: ## Cross-build build/arm64/torres
	+@$(call cross_build,aarch64-linux-gnu,arm64,torres)

$(BUILD)/manifest.o: engine/package/windows.manifest
	@mkdir -p $(@D)
	$(call step,RC) echo '1 24 "$<"' | $(MACHINE)-windres -o $@

$(BUILD)/torres.exe: $(call objects,engine/main.c) $(BUILD)/manifest.o $(CORE)
	$(link) -s -Wl,--stack,8388608

$(BUILD)/man/%.6: $(BUILD)/% engine/package/man_page.sh
	@mkdir -p $(@D)
	$(call step,MAN) engine/package/man_page.sh $< > $@

ROOT = $(DESTDIR)$(PREFIX)
COMPLETIONS := share/bash-completion/completions
man_pages = $(patsubst $(BUILD)/%,$(BUILD)/man/%.6,$(1))

define install_programs
	install -D -m 755 -t "$(ROOT)/bin" $(1)
	install -D -m 644 -t "$(ROOT)/share/man/man6" $(call man_pages,$(1))
	for name in $(notdir $(1)); do \
		install -D -m 644 engine/package/completion.bash "$(ROOT)/$(COMPLETIONS)/$$name" || exit; done
	install -D -m 644 -t "$(ROOT)/share/doc/torres" README.md LICENSE engine/package/copyright
	install -D -m 644 -t "$(ROOT)/share/doc/torres/docs" $(wildcard docs/*.*)
endef

install: $(PROGRAMS) $(call man_pages,$(PROGRAMS)) ## Install everything below DESTDIR and PREFIX
	$(call install_programs,$(PROGRAMS))
	install -D -m 644 -t "$(ROOT)/share/torres/profiles" robot/profiles/*.ini

install-engine: $(ENGINE) $(call man_pages,$(ENGINE)) ## Install only the engine and the trainer
	$(call install_programs,$(ENGINE))

# Profiles that a user has added beside ours are left, with their folder.
uninstall: ## Remove what install put there
	for name in $(notdir $(PROGRAMS)); do rm -f "$(ROOT)/bin/$$name" \
		"$(ROOT)/share/man/man6/$$name.6" "$(ROOT)/$(COMPLETIONS)/$$name"; done
	for name in $(notdir $(wildcard robot/profiles/*.ini)); do \
		rm -f "$(ROOT)/share/torres/profiles/$$name"; done
	rm -rf "$(ROOT)/share/doc/torres"
	rmdir "$(ROOT)/share/torres/profiles" "$(ROOT)/share/torres" 2>/dev/null || true

dist: ## Pack the committed source as build/torres-VERSION.tar.gz
	@mkdir -p build
	git archive --prefix=torres-$(VERSION)/ -o build/torres-$(VERSION).tar.gz HEAD

# Debian's hardening flags. The optimisation level stays our own.
debian_flags = $(1)='$(filter-out -O2 -g,\
	$(shell DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get $(1))) $($(1))'

deb: ## Make a Debian package in build/
	@rm -rf build/deb/root
	@$(MAKE) --no-print-directory install BUILD=build/deb DESTDIR=build/deb/root PREFIX=/usr \
		$(foreach name,CPPFLAGS CFLAGS LDFLAGS,$(call debian_flags,$(name)))
	engine/package/deb.sh build/deb/root $(VERSION) build
