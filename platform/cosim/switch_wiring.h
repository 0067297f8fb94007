#pragma once

#include "platform/cosim/switch_model.h"

// Puts the values of one clock on the pins of a bundle switch.

namespace star {

void drive_settings(SwitchPins& pins, const SwitchSettings& settings);
void drive_inputs(SwitchPins& pins, const SwitchInputs& inputs);
void expect_outputs(SwitchPins& pins, const SwitchOutputs& outputs);

}  // namespace star
