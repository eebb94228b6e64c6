# Torres. `make help` lists the targets. A folder with needs of its own has a build.mk.

ARCH ?= default
MODE ?= release
BUILD ?= $(if $(filter release,$(MODE)),build,build/$(MODE))
EVALFILE ?= eval/torres.net
POLICYFILE ?= eval/torres.policy
PKG_CONFIG ?= pkg-config

# The flags depend on what is installed, so `make setup GOAL` runs GOAL in a second make.
AFTER_SETUP := $(if $(filter setup,$(MAKECMDGOALS)),$(filter-out setup,$(MAKECMDGOALS)))
ifneq ($(AFTER_SETUP),)
.PHONY: $(MAKECMDGOALS)
setup:
	@$(MAKE) --no-print-directory $(if $(filter-out run engine,$(AFTER_SETUP)),setup,setup-engine)
	@$(MAKE) --no-print-directory -j$$(nproc) $(AFTER_SETUP)
$(AFTER_SETUP): setup
	@:
else

# ---- Flags

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
IS_CLANG := $(findstring clang,$(shell $(CC) --version 2>/dev/null))

ARCH_FLAGS_default := $(if $(findstring x86_64,$(MACHINE)),-march=x86-64-v2)
ARCH_FLAGS_native := -march=native
ARCH_FLAGS_generic :=

SANITIZE := -O1 -g -DSANITIZING -fno-omit-frame-pointer -fno-sanitize-recover=all
MODE_FLAGS_release := -O3 -DNDEBUG $(if $(IS_CLANG),-flto,-flto=auto)
MODE_FLAGS_tune := $(MODE_FLAGS_release) -DTUNING
MODE_FLAGS_check := -O2 -g1
MODE_FLAGS_address := $(SANITIZE) -fsanitize=address,undefined
MODE_FLAGS_thread := $(SANITIZE) -fsanitize=thread

ifeq ($(origin ARCH_FLAGS_$(ARCH)),undefined)
$(error ARCH is default, native or generic)
endif
ifeq ($(origin MODE_FLAGS_$(MODE)),undefined)
$(error MODE is release, tune, check, address or thread)
endif

# The engine's optional libraries: those that the compiler can find. LIBRARIES= builds with none.
LIBRARIES := $(foreach name,bsd fathom,$(if $(wildcard \
	$(shell $(CC) -print-file-name=lib$(name).so 2>/dev/null)),$(name)))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes $(WERROR)
DEFINES := -I. -D_GNU_SOURCE -DEMBEDDED_NETWORK='"$(EVALFILE)"' \
	-DEMBEDDED_POLICY='"$(POLICYFILE)"' \
	$(patsubst bsd,-DHAVE_LIBBSD,$(patsubst fathom,-DHAVE_FATHOM,$(LIBRARIES)))
ifneq ($(CPPFLAGS),)
DEFINES += $(CPPFLAGS)
endif
# MinGW does not align its stack for AVX spills, and its own isfinite() draws a warning.
SYSTEM_FLAGS := $(if $(findstring mingw,$(MACHINE)),\
	-Xassembler -muse-unaligned-vector-move -Wno-float-conversion)
FLAGS := -std=c11 -pthread -fno-math-errno $(ARCH_FLAGS_$(ARCH)) \
	$(MODE_FLAGS_$(MODE)) $(SYSTEM_FLAGS) $(CFLAGS)
LIBS := -lm $(addprefix -l,$(LIBRARIES)) $(LDLIBS)

# $(call step,WORD) starts a recipe's line. It prints the word and the target, or with V=1 the command.
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V)),,@$(if $(IS_SILENT),,printf '  %-4s %s\n' $(1) '$@';))

# ---- Sources

# $(call sources,FOLDERS) is every C file below them but the main.c of each program.
sources = $(sort $(shell find $(1) -name '*.c' ! -name main.c ! -path '*/node_modules/*'))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
# $(call commands,SOURCES) is the COMMANDS macro for a main.c: see engine/main.c.
commands = -DCOMMANDS='$(patsubst %_command.c,EACH(%),$(sort $(notdir \
	$(filter %_command.c,$(filter-out engine/learn/%,$(1))))))'

CORE_SOURCES := $(filter-out engine/web/% engine/http/%,\
	$(call sources,board eval search uci bench engine))
CORE := $(BUILD)/libtorres.a
ENGINE := $(BUILD)/torres $(BUILD)/torres-train
ENGINE_PACKAGES := build-essential libbsd-dev libfathom-dev

# What a build.mk may add to.
PROGRAMS := $(ENGINE)
PACKAGES := $(ENGINE_PACKAGES) pkg-config check git parallel python3

.PHONY: engine all setup setup-engine run compare magics clean help FORCE
.DELETE_ON_ERROR:
.SECONDARY:

engine: $(ENGINE) ## Build the engine and the trainer (the default; EXE=PATH copies the engine there)
ifdef EXE
	cp $(BUILD)/torres '$(EXE).tmp' && mv '$(EXE).tmp' '$(EXE)'
endif

# engine/ comes first, because the robot builds on engine/http/.
include $(filter-out tests/build.mk,$(sort $(wildcard */build.mk */*/build.mk)))
include engine/package/package.mk tests/build.mk

all: $(PROGRAMS) ## Build every program

# ---- Rules

# $(call remember,TEXT) rewrites the target only if TEXT has changed, so it can be depended on.
remember = @mkdir -p $(@D); text='$(subst ','\'',$(1))'; \
	[ "$$(cat $@ 2>/dev/null)" = "$$text" ] || printf '%s\n' "$$text" > $@
link = $(call step,LD) $(CC) $(FLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(OWN_LIBS) $(LIBS)
archive = $(call step,AR) rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/flags: FORCE
	$(call remember,$(CC) $(DEFINES) $(FLAGS) $(WARNINGS) $(PROFILE))

$(BUILD)/sources: FORCE
	$(call remember,$(CORE_SOURCES))

$(BUILD)/objects/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call step,CC) $(CC) $(DEFINES) $(OWN_FLAGS) $(FLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(call objects,eval/network_file.c): $(EVALFILE)
$(call objects,eval/policy_file.c): $(POLICYFILE)
$(call objects,engine/main.c): $(BUILD)/sources
$(call objects,engine/main.c): private OWN_FLAGS = $(call commands,$(CORE_SOURCES))

$(CORE): $(call objects,$(CORE_SOURCES)) $(BUILD)/sources
	$(archive)

$(BUILD)/torres: $(call objects,engine/main.c) $(CORE)
	$(link)

$(BUILD)/torres-train: $(call objects,engine/learn/main.c) $(CORE)
	$(link)

$(BUILD)/find-magics: $(call objects,board/magic_finder/main.c) $(CORE)
	$(link)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)

# ---- Tasks

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
# $(call install_packages,NAMES) installs those Debian packages that are missing.
install_packages = @missing=$$(for name in $(sort $(1)); do \
		dpkg-query -W -f '$${Status}' $$name 2>/dev/null | grep -q 'ok installed' || echo $$name; \
	done); [ -z "$$missing" ] || { $(SUDO) apt-get update && \
		$(SUDO) env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y --no-install-recommends $$missing; } </dev/null

setup: ## Install the Debian packages that building and testing need
	$(call install_packages,$(PACKAGES))

setup-engine: ## Install only those of the engine, as `make setup run` does
	$(call install_packages,$(ENGINE_PACKAGES))

run: $(BUILD)/torres ## Build and start the UCI engine
	@$(BUILD)/torres

compare: $(BUILD)/torres ## Measure perft and search speed beside the installed peers
	bench/compare.py $(BUILD)/torres

magics: $(BUILD)/find-magics ## Find the magic multipliers again
	$< > $(BUILD)/magic_numbers.h && mv $(BUILD)/magic_numbers.h board/magic_numbers.h

clean: ## Remove everything that was built
	rm -rf build

help: ## List these targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

endif
