# Each tests/fuzz/fuzz_NAME.c is a libFuzzer program that starts from the files in seeds/NAME.

FUZZ_SECONDS ?= 60
FUZZ_PACKAGES := clang libclang-rt-dev
FUZZ_SOURCES := $(sort $(shell find tests/fuzz -name 'fuzz_*.c' -path '*$(ONLY)*'))
FUZZ_PROGRAMS := $(patsubst tests/fuzz/%.c,$(BUILD)/%,$(FUZZ_SOURCES))

.PHONY: fuzz setup-fuzz run-fuzzers

setup-fuzz: ## Install clang and its fuzzing library
	$(call install_packages,$(FUZZ_PACKAGES))

fuzz: ## Fuzz each parser for FUZZ_SECONDS under sanitizers (ONLY=TEXT for some)
	@[ -d "$$(clang -print-runtime-dir 2>/dev/null)" ] || \
		{ echo "Fuzzing needs $(FUZZ_PACKAGES): run 'make setup setup-fuzz'." >&2; exit 1; }
	@$(MAKE) --no-print-directory CC=clang MODE=address BUILD=build/fuzz \
		CFLAGS='-fsanitize=fuzzer-no-link $(CFLAGS)' run-fuzzers

run-fuzzers: $(FUZZ_PROGRAMS)
	@tests/fuzz/run.sh $(FUZZ_SECONDS) $^

$(BUILD)/objects/tests/fuzz/fuzz_web.o: private OWN_FLAGS = $(HTTP_FLAGS)

FUZZ_ARCHIVES_web := $(BUILD)/libweb.a $(BUILD)/libhttp.a
FUZZ_LIBS_web = $(WEB_LIBS)
$(foreach name,profile serial image mjpeg,\
	$(eval FUZZ_ARCHIVES_$(name) := $(BUILD)/librobot.a)$(eval FUZZ_LIBS_$(name) = $$(ROBOT_LIBS)))

.SECONDEXPANSION:
$(FUZZ_PROGRAMS): $(BUILD)/fuzz_%: $(call objects,tests/fuzz/fuzz_%.c tests/fuzz/harness.c) \
		$$(FUZZ_ARCHIVES_$$*) $(CORE)
	$(link) -fsanitize=fuzzer $(FUZZ_LIBS_$*)
