# The profile-guided build. The hot files are first compiled with counters and run, and then
# compiled again with the counts. It needs gcc 11 or later, building for the machine that it is on;
# PROFILE=no turns it off.

GCC_MAJOR := $(if $(IS_CLANG),0,$(firstword $(subst ., ,$(shell $(CC) -dumpversion 2>/dev/null))))
PROFILE ?= $(shell [ "$(MODE)" = release ] && [ "0$(GCC_MAJOR)" -ge 11 ] && \
	case "$(MACHINE)" in ($$(uname -m)-*linux*) echo yes;; esac)

ifeq ($(PROFILE),yes)

HOT_SOURCES := board/make.c board/movegen.c board/perft/perft.c board/perft/last_plies.c eval/bare_king.c eval/evaluator.c eval/features.c \
	$(wildcard search/*.c)
COLD_SOURCES := $(filter-out $(HOT_SOURCES) eval/train/%,\
	$(filter board/% eval/% search/% bench/%,$(CORE_SOURCES)))

# -dumpbase makes the counts land beside the final object, where gcc looks for them.
$(BUILD)/counting/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D) $(BUILD)/objects/$(*D)
	$(call step,CC) $(CC) $(DEFINES) $(FLAGS) -fno-lto -fprofile-generate \
		-dumpbase $(BUILD)/objects/$* -MMD -MP -MF $(@:.o=.d) -c $< -o $@

$(BUILD)/counting/libcold.a: $(call objects,$(COLD_SOURCES))
	@mkdir -p $(@D)
	$(archive)

$(BUILD)/counting/run: private OWN_LIBS += -fprofile-generate
$(BUILD)/counting/run: $(call objects,bench/profile/main.c) \
		$(patsubst %.c,$(BUILD)/counting/%.o,$(HOT_SOURCES)) $(BUILD)/counting/libcold.a
	$(link)

$(BUILD)/counting/done: $(BUILD)/counting/run
	@rm -f $(patsubst %.c,$(BUILD)/objects/%.gcda,$(HOT_SOURCES))
	$(call step,RUN) $< && touch $@

$(call objects,$(HOT_SOURCES)): $(BUILD)/counting/done
$(call objects,$(HOT_SOURCES)): private OWN_FLAGS = \
	-fprofile-use -fprofile-partial-training -Wno-missing-profile

-include $(patsubst %.c,$(BUILD)/counting/%.d,$(HOT_SOURCES))

endif
