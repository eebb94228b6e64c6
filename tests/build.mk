# Each tests/.../test_NAME.c is one Check program, and each tests/.../test_NAME.py one unittest
# file. Both run from the root of the source, with TORRES_BUILD naming the folder of the programs.
# ONLY=TEXT keeps the files with TEXT in their path.

tests_named = $(sort $(shell find tests -name '$(1)' -path '*$(ONLY)*' ! -path '*/node_modules/*'))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call tests_named,test_*.c))
TEST_SCRIPTS := $(call tests_named,test_*.py)
TEST_SUPPORT := $(BUILD)/libsupport.a

$(TEST_SUPPORT): $(call objects,$(call sources,tests/support))
	$(archive)

# A build.mk gives its tests more with `$(BUILD)/tests/FOLDER/%: OWN_LIBS += ...`, and names the
# archives that they need in TEST_ARCHIVES_FOLDER, such as TEST_ARCHIVES_engine_web.
test_archives = $(TEST_ARCHIVES_$(word 1,$(subst /, ,$(1)))) \
	$(TEST_ARCHIVES_$(word 1,$(subst /, ,$(1)))_$(word 2,$(subst /, ,$(1))))

.SECONDEXPANSION:
$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $$(call test_archives,$$*) $(TEST_SUPPORT) $(CORE)
	@mkdir -p $(@D)
	$(link) $(shell $(PKG_CONFIG) --libs check)

$(BUILD)/objects/tests/%.o: WARNINGS := -Wall -Wextra -Werror=unused-variable $(WERROR)

.PHONY: test run-tests sanitize run-c-tests run-threaded-tests lint format setup-lint

test: ## Build with assertions and run the tests (ONLY=TEXT for some; MODE=address or thread)
	@$(MAKE) --no-print-directory MODE=$(if $(filter release,$(MODE)),check,$(MODE)) run-tests

run-tests: $(TEST_PROGRAMS) $(if $(TEST_SCRIPTS),$(PROGRAMS))
	@TORRES_BUILD=$(abspath $(BUILD)) tests/run.sh $(TEST_PROGRAMS) $(TEST_SCRIPTS)

# A C test is taken to use threads if its source has one of these words.
THREADED_TESTS = $(patsubst %.c,$(BUILD)/%,$(shell grep -l -i -E 'thread|api_client|uci/server|arm_worker|bridge\.h' \
	$(call tests_named,test_*.c) /dev/null))

sanitize: ## Run the C tests under ASan and UBSan, and the threaded ones under TSan (ONLY=TEXT)
	@$(MAKE) --no-print-directory MODE=address run-c-tests
	@$(MAKE) --no-print-directory MODE=thread run-threaded-tests

run-c-tests: $(TEST_PROGRAMS)
	@TORRES_BUILD=$(abspath $(BUILD)) tests/run.sh $^

run-threaded-tests: $(THREADED_TESTS)
	@$(if $^,TORRES_BUILD=$(abspath $(BUILD)) tests/run.sh $^)

LINT_PACKAGES += clang-format clang-tidy shellcheck mypy

setup-lint: ## Install the linters that Debian has; ruff comes from conda-forge or pip
	$(call install_packages,$(LINT_PACKAGES))

# A build.mk adds its include paths to LINT_FLAGS, and its own checks to LINT_TARGETS.
lint: $(LINT_TARGETS) ## Run the formatters' checks, the linters and the type checkers (ONLY=TEXT for some)
	tests/lint.sh '$(ONLY)' -std=c11 $(DEFINES) $(call commands,$(CORE_SOURCES)) $(LINT_FLAGS)

format: ## Lay out the C and Python source
	git ls-files -co --exclude-standard '*.c' '*.h' | grep -F '$(ONLY)' | xargs -r clang-format -i
	git ls-files -co --exclude-standard '*.py' | grep -F '$(ONLY)' | xargs -r ruff format -q
