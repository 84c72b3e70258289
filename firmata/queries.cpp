#include "queries.h"

#include <Arduino.h>

#include "commands.h"
#include "pins.h"
#include "reports.h"

namespace queries {

constexpr uint8_t MAJOR_VERSION = 2;
constexpr uint8_t MINOR_VERSION = 5;
// Ends a pin's list of modes, and stands for "no analog channel".
constexpr uint8_t NONE = 0x7F;

// node-pixel's Strip works with no other name.
static const char NAME[] PROGMEM = "node_pixel_firmata.ino";

static void writePair(uint8_t first, uint8_t second) {
  reports::write(first);
  reports::write(second);
}

void sendVersion(void (*write)(uint8_t)) {
  write(REPORT_VERSION);
  write(MAJOR_VERSION);
  write(MINOR_VERSION);
}

void sendFirmware() {
  writePair(START_SYSEX, REPORT_FIRMWARE);
  writePair(MAJOR_VERSION, MINOR_VERSION);
  for (uint8_t i = 0; i < sizeof NAME - 1; i++) reports::writeSeptets(pgm_read_byte(NAME + i));
  reports::write(END_SYSEX);
}

static void writeMode(uint8_t pin, uint8_t mode, uint8_t resolutionBits) {
  if (pins::supports(pin, mode)) writePair(mode, resolutionBits);
}

__attribute__((noinline)) void sendCapabilities() {
  writePair(START_SYSEX, CAPABILITY_RESPONSE);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    writeMode(pin, pins::Input, 1);
    writeMode(pin, pins::PullUp, 1);
    writeMode(pin, pins::Output, 1);
    writeMode(pin, pins::Analog, 10);
    writeMode(pin, pins::Pwm, 8);
    writeMode(pin, pins::Servo, 14);
    writeMode(pin, pins::I2c, 1);
    writeMode(pin, pins::Ping, 1);
    reports::write(NONE);
  }
  reports::write(END_SYSEX);
}

void sendAnalogMapping() {
  writePair(START_SYSEX, ANALOG_MAPPING_RESPONSE);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    reports::write(pin < pins::FIRST_ANALOG ? NONE : pin - pins::FIRST_ANALOG);
  }
  reports::write(END_SYSEX);
}

__attribute__((noinline)) void sendPinState(uint8_t pin) {
  if (!pins::exists(pin)) return;
  writePair(START_SYSEX, PIN_STATE_RESPONSE);
  writePair(pin, pins::modeOf(pin));
  reports::writeSeptets(pins::stateOf(pin));
  reports::write(END_SYSEX);
}

}  // namespace queries
