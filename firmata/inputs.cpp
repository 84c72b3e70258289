#include "inputs.h"

#include <Arduino.h>

#include "buzzer.h"
#include "commands.h"
#include "pins.h"
#include "ranger.h"
#include "reports.h"

namespace inputs {

static uint8_t sentLevels[pins::PORT_COUNT];
static uint8_t watchedAtMs;

static void sendPort(uint8_t port, uint8_t levels) {
  sentLevels[port] = levels;
  reports::write(DIGITAL_MESSAGE | port);
  reports::writeSeptets(levels);
}

static void sendChannel(uint8_t channel) {
  uint16_t value = pins::readChannel(channel);
  reports::write(ANALOG_MESSAGE | channel);
  reports::writeSeptets(value);
}

void reportPort(uint8_t port, bool on) {
  if (port >= pins::PORT_COUNT) return;
  bitWrite(pins::reportedPorts, port, on);
  if (on) sendPort(port, pins::readPort(port));
}

void reportChannel(uint8_t channel, bool on) {
  if (channel >= pins::CHANNEL_COUNT) return;
  uint8_t pin = pins::FIRST_ANALOG + channel;
  if (on && pins::exists(pin)) {
    // firmata-io never sends the analog pin mode, so asking for reports has to imply it.
    pins::setMode(pin, pins::Analog);
    if (pins::belongsToRig(pin)) return;
  }
  bitWrite(pins::reportedChannels, channel, on);
  // In a session there is no need to send a first value, since every receipt carries each channel's current one.
  if (on && !reports::queued()) sendChannel(channel);
}

void sendChangedPorts() {
  for (uint8_t port = 0; port < pins::PORT_COUNT; port++) {
    if (!bitRead(pins::reportedPorts, port)) continue;
    uint8_t levels = pins::readPort(port);
    if (levels != sentLevels[port] && reports::hasRoomForEdge()) sendPort(port, levels);
  }
}

void sendChannels() {
  for (uint8_t channel = 0; channel < pins::CHANNEL_COUNT; channel++) {
    if (bitRead(pins::reportedChannels, channel)) sendChannel(channel);
  }
}

// The work is done at most once a millisecond. That leaves time to keep up with the fastest baud rate, and stops a
// bouncing contact from filling the report queue.
void watch() {
  uint8_t nowMs = millis();
  if (nowMs == watchedAtMs) return;
  watchedAtMs = nowMs;
  ranger::run();
  buzzer::run();
  if (reports::queued()) sendChangedPorts();
}

}  // namespace inputs
