# The four-axis arm's firmware, for an ATmega328P at 16 MHz.

FIRMWARE := $(BUILD)/firmware/torres-arm
FIRMWARE_SOURCES := $(wildcard robot/firmware/*.c robot/firmware/avr/*.c) \
	robot/motion/kinematics.c robot/motion/trajectory.c \
	robot/wire/frame.c robot/wire/instruction.c

PACKAGES += gcc-avr avr-libc libsimavr-dev libelf-dev

.PHONY: firmware

firmware: $(FIRMWARE).hex ## Build the four-axis arm's firmware for an Arduino Uno or Nano

$(FIRMWARE).elf: $(FIRMWARE_SOURCES) $(wildcard robot/firmware/*.h robot/motion/*.h robot/wire/*.h) \
		$(wildcard robot/math/*.h) robot/profile/mechanism.h
	@mkdir -p $(@D)
	$(call step,CC) avr-gcc -mmcu=atmega328p -DFIRMWARE -DF_CPU=16000000UL -I. -std=c11 -Os -mcall-prologues \
		-ffunction-sections -Wl,--gc-sections $(WARNINGS) -o $@ $(FIRMWARE_SOURCES) -lm

$(FIRMWARE).hex: $(FIRMWARE).elf
	$(call step,HEX) avr-objcopy -O ihex -R .eeprom $< $@

$(BUILD)/tests/robot/test_avr_image: $(FIRMWARE).elf
$(BUILD)/tests/robot/test_avr_image: private OWN_LIBS += -lsimavr -lelf

.PHONY: install-firmware uninstall-firmware

install: install-firmware
uninstall: uninstall-firmware

install-firmware: $(FIRMWARE).hex
	install -D -m 644 -t "$(ROOT)/share/torres/firmware" $^

uninstall-firmware:
	rm -rf "$(ROOT)/share/torres/firmware"
