# The robot's page, on the server and the board of torres-web.

ROBOT_LIBS += $(HTTP_LIBS) -lqrencode
PACKAGES += libqrencode-dev

$(call objects,$(call sources,robot/page)): private OWN_FLAGS = $(HTTP_FLAGS)
$(call objects,robot/page/assets.c): $(wildcard robot/page/pages/* engine/web/pages/*) $(WEB_BOARD)

run-tests: $(if $(call selected,tests/robot/page/test_browser.py),$(WEB_TOOLS))

LINT_TARGETS += $(if $(call selected,robot/page/pages/ tests/robot/page/),lint-pages)
