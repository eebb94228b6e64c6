# torres-robot, and the firmware of the four-axis arm. Code for the ATmega328P alone is in avr/.

ROBOT_SOURCES := $(shell find robot -name '*.c' ! -name main.c ! -path '*/avr/*' | LC_ALL=C sort)
ROBOT := $(BUILD)/librobot.a

# A build.mk below this folder may add to ROBOT_LIBS.
ROBOT_LIBS += -linih

PROGRAMS += $(BUILD)/torres-robot
PACKAGES += libinih-dev
TEST_ARCHIVES_robot := $(ROBOT) $(HTTP)

.PHONY: robot

robot: $(BUILD)/torres-robot $(BUILD)/torres ## Build torres-robot

$(BUILD)/robot-sources: FORCE
	$(call remember,$(ROBOT_SOURCES))

$(ROBOT): $(call objects,$(ROBOT_SOURCES)) $(BUILD)/robot-sources
	$(archive)

$(call objects,robot/main.c): $(BUILD)/robot-sources
$(call objects,robot/main.c): private OWN_FLAGS = $(call commands,$(ROBOT_SOURCES))

$(BUILD)/torres-robot: private OWN_LIBS += $(ROBOT_LIBS)
$(BUILD)/tests/robot/%: private OWN_LIBS += $(ROBOT_LIBS)

$(BUILD)/torres-robot: $(call objects,robot/main.c) $(ROBOT) $(HTTP) $(CORE)
	$(link)
