#include "reply.h"

#include <Arduino.h>
#include <util/crc16.h>

#include "commands.h"
#include "inputs.h"
#include "line.h"
#include "pins.h"
#include "ranger.h"
#include "transfer.h"

namespace reply {

enum Code : uint8_t { Hello = 0x40, Done, Refused, NoSession, Receipt };

constexpr uint8_t OLDEST_PROTOCOL = 1;
constexpr uint8_t NEWEST_PROTOCOL = 2;
// One bit for each of the FEATURES in src/protocol/capabilities.ts.
constexpr uint8_t FEATURES = 0b1111111;
constexpr uint8_t GROUP_BYTES = 7;

// One reply on its way out. Exactly `length` bytes must be put in it before `end`.
class Envelope {
 public:
  Envelope(Code code, uint8_t sequence, uint8_t length) {
    line::write(START_SYSEX);
    line::write(SYSEX_PIXELRIG);
    writeSummed(code);
    writeSummed(sequence);
    writeSummed(length & 0x7F);
    writeSummed(length >> 7);
  }

  void put(uint8_t byte) {
    group[filled++] = byte;
    if (filled == GROUP_BYTES) writeGroup();
  }

  void putWord(uint16_t value) {
    put(lowByte(value));
    put(highByte(value));
  }

  void putBytes(const void *bytes, uint8_t count) {
    for (uint8_t i = 0; i < count; i++) put(static_cast<const uint8_t *>(bytes)[i]);
  }

  void end() {
    if (filled > 0) writeGroup();
    line::writeSeptets(crc);
    line::write(crc >> 14);
    line::write(END_SYSEX);
  }

 private:
  void writeSummed(uint8_t septet) {
    line::write(septet);
    crc = _crc_ccitt_update(crc, septet);
  }

  void writeGroup() {
    uint8_t topBits = 0;
    for (uint8_t i = filled; i-- > 0;) topBits = topBits << 1 | group[i] >> 7;
    writeSummed(topBits);
    for (uint8_t i = 0; i < filled; i++) writeSummed(group[i] & 0x7F);
    filled = 0;
  }

  uint16_t crc = 0xFFFF;
  uint8_t filled = 0;
  uint8_t group[GROUP_BYTES];
};

static uint8_t reportedChannelCount() { return __builtin_popcount(pins::reportedChannels); }

// None of the replies is inlined, so that an Envelope is never on the stack while a palette is.
__attribute__((noinline)) void hello(uint8_t sequence) {
  Envelope envelope(Hello, sequence, 3);
  envelope.put(OLDEST_PROTOCOL);
  envelope.put(NEWEST_PROTOCOL);
  envelope.put(FEATURES);
  envelope.end();
}

__attribute__((noinline)) void done(uint8_t sequence) {
  // An echo may have ended during the show.
  ranger::run();
  Envelope envelope(Done, sequence, pins::PORT_COUNT + 3 + 2 * reportedChannelCount());
  for (uint8_t port = 0; port < pins::PORT_COUNT; port++) {
    envelope.put(bitRead(pins::reportedPorts, port) ? pins::readPort(port) : 0);
  }
  envelope.put(ranger::pingCount());
  envelope.putWord(ranger::echoMicros());
  for (uint8_t channel = 0; channel < pins::CHANNEL_COUNT; channel++) {
    if (bitRead(pins::reportedChannels, channel)) envelope.putWord(pins::readChannel(channel));
  }
  envelope.end();
}

__attribute__((noinline)) void receipt(uint8_t sequence, uint16_t messagesTaken, uint8_t pingsHeard) {
  // The first run ends a ping whose echo fell during the show, and the second starts the next if that is due.
  ranger::run();
  ranger::run();
  inputs::sendChangedPorts();
  uint8_t pings = ranger::pingCount();
  uint8_t echoCount = min(uint8_t(pings - pingsHeard), ranger::KEPT_READINGS);
  uint8_t echoBytes = echoCount * sizeof(ranger::Reading);
  Envelope envelope(Receipt, sequence, 5 + echoBytes + reports::queuedBytes() + 3 * reportedChannelCount());
  envelope.putWord(messagesTaken);
  envelope.put(pings);
  envelope.put(echoCount);
  envelope.put(reports::queuedBytes());
  envelope.putBytes(ranger::takeReadings(echoCount), echoBytes);
  envelope.putBytes(memory::reports(), reports::queuedBytes());
  for (uint8_t channel = 0; channel < pins::CHANNEL_COUNT; channel++) {
    if (!bitRead(pins::reportedChannels, channel)) continue;
    uint16_t value = pins::readChannel(channel);
    envelope.put(ANALOG_MESSAGE | channel);
    envelope.put(value & 0x7F);
    envelope.put(value >> 7);
  }
  envelope.end();
}

__attribute__((noinline)) void refused(uint8_t sequence, reports::Reason reason) {
  Envelope envelope(Refused, sequence, reason ? 1 : 0);
  if (reason) envelope.put(reason);
  envelope.end();
}

__attribute__((noinline)) void noSession(uint8_t sequence, bool lapsed) {
  Envelope envelope(NoSession, sequence, lapsed ? 2 : 0);
  if (lapsed) envelope.putWord(transfer::messagesTaken());
  envelope.end();
}

}  // namespace reply
