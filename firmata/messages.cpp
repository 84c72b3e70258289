#include "messages.h"

#include <Arduino.h>

#include "buzzer.h"
#include "commands.h"
#include "i2c.h"
#include "inputs.h"
#include "leds.h"
#include "node_pixel.h"
#include "ping_queue.h"
#include "pins.h"
#include "queries.h"
#include "ranger.h"
#include "reports.h"
#include "servo.h"
#include "timer1.h"

namespace messages {

constexpr uint16_t DEFAULT_SAMPLING_MS = 19;
// START_SYSEX, the id and END_SYSEX.
constexpr uint8_t SYSEX_FRAME_BYTES = 3;
// Apart from an I2C read's, the longest answer in a session is a pin's state.
constexpr uint8_t SHORT_ANSWER_BYTES = 7;

static uint16_t samplingMs;
static uint16_t sampledAtMs;

__attribute__((noinline)) static void configureServo(const uint8_t *data) {
  if (pins::setMode(data[0], pins::Servo)) servo::setRange(data[0], joinSeptets(data + 1), joinSeptets(data + 3));
}

static bool isI2cRequest(const uint8_t *message, uint16_t length) {
  return message[0] == START_SYSEX && length >= SYSEX_FRAME_BYTES && message[1] == I2C_REQUEST;
}

// Each case ends in a call, which the compiler makes a jump, so that this function takes no stack under it.
static void executeSysex(uint8_t id, const uint8_t *data, uint16_t fullLength) {
  uint8_t length = min(fullLength, 0xFF);
  if (id == SYSEX_SHIFT_OUT && length >= 2) return pins::shiftOut(data[0], data[1], data + 2, (fullLength - 2) / 2);
  if (id == SYSEX_NODE_PIXEL && length >= 1) return node_pixel::execute(data, length);
  if (id == I2C_CONFIG) return i2c::configure(data, length);
  if (id == SERVO_CONFIG && length >= 5) return configureServo(data);
  if (id == PIN_STATE_QUERY && length >= 1) return queries::sendPinState(data[0]);
  if (id == PING_READ && length >= 1) return ping_queue::add(data[0]);
  if (id == SAMPLING_INTERVAL && length >= 2) samplingMs = joinSeptets(data);
  if (id == EXTENDED_ANALOG && length >= 2) {
    return pins::writeAnalog(data[0], length > 2 ? joinSeptets(data + 1) : data[1]);
  }
  if (reports::queued()) {
    if (id == SYSEX_NOTE && length >= 5) buzzer::playNote(data[0], joinSeptets(data + 1), joinSeptets(data + 3));
    return;
  }
  // These answers would not fit in a session's queue.
  if (id == REPORT_FIRMWARE) return queries::sendFirmware();
  if (id == CAPABILITY_QUERY) return queries::sendCapabilities();
  if (id == ANALOG_MAPPING_QUERY) queries::sendAnalogMapping();
}

void reset() {
  ping_queue::reset();
  servo::endSequence();
  i2c::reset();
  pins::reset(reports::queued() ? pins::Release : pins::DriveLow);
  leds::forgetStrips();
  if (!ranger::repeating()) timer1::returnToPwm();
  samplingMs = DEFAULT_SAMPLING_MS;
}

uint8_t lengthOf(uint8_t first) {
  switch (commandOf(first)) {
    case REPORT_VERSION:
    case SYSTEM_RESET:
      return 1;
    case REPORT_ANALOG:
    case REPORT_DIGITAL:
      return 2;
    case DIGITAL_MESSAGE:
    case ANALOG_MESSAGE:
    case SET_PIN_MODE:
    case SET_DIGITAL_PIN:
      return 3;
    default:
      return 0;
  }
}

__attribute__((noinline)) static void executeAtOnce(const uint8_t *message, uint16_t length) {
  uint8_t index = message[0] & 0x0F;
  switch (commandOf(message[0])) {
    case DIGITAL_MESSAGE:
      return pins::writePort(index, joinSeptets(message + 1));
    case REPORT_VERSION:
      return queries::sendVersion(reports::write);
    case SYSTEM_RESET:
      return reset();
    case REPORT_ANALOG:
      return inputs::reportChannel(index, message[1]);
    case REPORT_DIGITAL:
      return inputs::reportPort(index, message[1]);
    case ANALOG_MESSAGE:
      return pins::writeAnalog(index, joinSeptets(message + 1));
    case SET_PIN_MODE:
      pins::setMode(message[1], message[2]);
      return;
    case SET_DIGITAL_PIN:
      return pins::write(message[1], message[2]);
    case START_SYSEX:
      if (length >= SYSEX_FRAME_BYTES) executeSysex(message[1], message + 2, length - SYSEX_FRAME_BYTES);
  }
}

bool execute(const uint8_t *message, uint16_t length) {
  if (isI2cRequest(message, length)) return i2c::execute(message + 2, length - SYSEX_FRAME_BYTES);
  executeAtOnce(message, length);
  return true;
}

uint8_t answerBytes(const uint8_t *message, uint16_t length) {
  uint8_t readBytes = isI2cRequest(message, length) ? i2c::answerBytes(message + 2, length - SYSEX_FRAME_BYTES) : 0;
  return max(readBytes, SHORT_ANSWER_BYTES);
}

bool samplingDue() {
  uint16_t nowMs = millis();
  if (uint16_t(nowMs - sampledAtMs) < samplingMs) return false;
  sampledAtMs = nowMs;
  return true;
}

void run() {
  buzzer::run();
  ping_queue::run();
  inputs::sendChangedPorts();
  if (samplingDue()) {
    inputs::sendChannels();
    i2c::beginRound();
  }
  // One read at a time, so that incoming messages are read in between.
  i2c::readNext();
}

}  // namespace messages
