#include "transfer.h"

#include <Arduino.h>

#include "commands.h"
#include "i2c.h"
#include "inputs.h"
#include "messages.h"
#include "ping_queue.h"
#include "pins.h"
#include "reports.h"
#include "transaction.h"

namespace transfer {

// After this long no further message is started, so that the frame is not kept waiting.
constexpr uint8_t BUDGET_MS = 4;
constexpr uint8_t DIGITAL_WRITE_BYTES = 3;

static uint16_t taken;

// A message runs up to the next command byte. If that is END_SYSEX, it is the message's last byte.
static uint8_t *endOfMessage(uint8_t *message, const uint8_t *end) {
  uint8_t *place = message + 1;
  while (place != end && !isCommand(*place)) place++;
  return place != end && *place == END_SYSEX && *message == START_SYSEX ? place + 1 : place;
}

static bool isWhole(const uint8_t *message, uint16_t length) {
  if (message[0] == START_SYSEX) return message[length - 1] == END_SYSEX;
  uint8_t wanted = messages::lengthOf(message[0]);
  return wanted > 0 && length >= wanted;
}

// False if the three bytes are not a write to a pin or a port.
static bool executeDigitalWrite(const uint8_t *message) {
  if (isCommand(message[1] | message[2])) return false;
  if (message[0] == SET_DIGITAL_PIN) {
    pins::write(message[1], message[2]);
    return true;
  }
  if (commandOf(message[0]) != DIGITAL_MESSAGE) return false;
  pins::writePort(message[0] & 0x0F, joinSeptets(message + 1));
  return true;
}

static bool inTime(uint8_t sinceMs) { return uint8_t(millis() - sinceMs) < BUDGET_MS; }

// False if it stopped at a message that is waiting for the I2C bus.
static bool executeMessages(uint8_t *message, const uint8_t *end, uint8_t sinceMs) {
  while (message != end && inTime(sinceMs)) {
    // Digital writes come by the hundred, and make no reports, so they take a shorter way.
    while (end - message >= DIGITAL_WRITE_BYTES && executeDigitalWrite(message)) {
      taken += DIGITAL_WRITE_BYTES;
      message += DIGITAL_WRITE_BYTES;
    }
    if (message == end) break;
    uint16_t length = endOfMessage(message, end) - message;
    // A message that is unknown or cut short is skipped.
    if (isWhole(message, length)) {
      if (!reports::hasRoom(messages::answerBytes(message, length))) break;
      if (!messages::execute(message, length)) return false;
    }
    taken += length;
    message += length;
    inputs::watch();
  }
  return true;
}

void reset() {
  taken = 0;
  reports::reset();
}

// Never inlined, so that the registers that it saves are not on the stack while a palette is.
__attribute__((noinline)) void execute(const Head &head) {
  reports::acknowledge(head.reportsHeard);
  uint8_t sinceMs = millis();
  uint16_t repeatedBytes = taken - head.messagesFrom;
  uint8_t *first = memory::messages();
  bool awaitsBus =
      repeatedBytes < head.messageBytes && !executeMessages(first + repeatedBytes, first + head.messageBytes, sinceMs);
  ping_queue::run();
  if (messages::samplingDue()) i2c::beginRound();
  // One read is begun even with no time left, so that a flood of messages cannot starve a sensor. None is begun ahead
  // of a message that waits for the bus, so that slow sensors cannot starve messages.
  while (!awaitsBus && i2c::readNext() && inTime(sinceMs)) continue;
}

void afterShow() { transaction::run(); }

uint16_t messagesTaken() { return taken; }

}  // namespace transfer
