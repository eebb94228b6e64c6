/* A link to a simulator in this process. Waiting on it runs the simulation instead of sleeping. */
#pragma once

#include "robot/link/link.h"
#include "robot/sim/simulator.h"

/*
 * The simulator must outlive the link. With `uses_terminal`, every byte also passes through the
 * serial port's own code and a pseudo-terminal, which is much slower.
 */
Link *sim_link_create(Simulator *simulator, bool uses_terminal, Error *error);
