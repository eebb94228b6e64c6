# The SO-101's printable fingers.

FINGERS := $(BUILD)/fingers/so101-fixed-finger.stl $(BUILD)/fingers/so101-moving-finger.stl

.PHONY: fingers

fingers: $(FINGERS) ## Write the SO-101's printable fingers to build/fingers

$(FINGERS) &: robot/fingers/make_fingers.py
	@mkdir -p $(@D)
	python3 $< $(@D)

.PHONY: install-fingers uninstall-fingers

install: install-fingers
uninstall: uninstall-fingers

install-fingers: $(FINGERS)
	install -D -m 644 -t "$(ROOT)/share/torres/fingers" $^

uninstall-fingers:
	rm -rf "$(ROOT)/share/torres/fingers"
