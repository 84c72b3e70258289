// Turns Firmata's I2C messages into transactions (transaction.h). A continuous read is kept in a table in the memory
// pool, and is made again once in each "round", which begins every sampling interval.
#include "i2c.h"

#include <Arduino.h>

#include "commands.h"
#include "memory.h"
#include "pins.h"
#include "reports.h"
#include "transaction.h"
#include "twi.h"

namespace i2c {

using transaction::Read;

// The second byte of a request.
enum Action : uint8_t { Write = 0x00, ReadOnce = 0x08, ReadContinuously = 0x10, StopReading = 0x18 };
constexpr uint8_t ACTION_BITS = 0x18;
constexpr uint8_t TEN_BIT_ADDRESS = 0x20;
constexpr uint8_t REPEATED_START = 0x40;

constexpr uint8_t LONGEST_READ = 32;
constexpr uint8_t MAX_CONTINUOUS_READS = 32;
// The most that Firmata's 14 bits can ask for, and so the longest pause that StandardFirmata makes.
constexpr uint8_t LONGEST_PAUSE_MS = 16;
static_assert(sizeof(Read) == 3, "docs/protocol.md gives this size.");

// Continuous reads still due in this round. They are made from the oldest, which lies highest in memory.
static uint8_t dueCount;

static Read *reads() { return reinterpret_cast<Read *>(memory::readsStart); }
static uint8_t readCount() { return uint8_t(memory::readsEnd() - memory::readsStart) / sizeof(Read); }

// Parses a request to read. It ends with the number of bytes, and the register, if there is one, comes before that.
static Read readIn(const uint8_t *data, uint16_t length) {
  Read read;
  read.address = data[0];
  read.hasRegister = length >= 6;
  read.deviceRegister = read.hasRegister ? joinSeptets(data + 2) : 0;
  uint16_t count = length < 4 ? 0 : joinSeptets(data + (read.hasRegister ? 4 : 2));
  read.count = min(count, LONGEST_READ + 1);
  read.repeatedStart = data[1] & REPEATED_START;
  return read;
}

static bool fits(const Read &read) { return read.count <= LONGEST_READ && reports::couldHold(read.answerBytes()); }

static bool claimPins() {
  if (twi::enabled()) return true;
  for (uint8_t pin = twi::SDA_PIN; pin <= twi::SCL_PIN; pin++) {
    if (!pins::belongsToRig(pin)) continue;
    reports::refuse(reports::PinInUse, pin);
    return false;
  }
  pins::setMode(twi::SDA_PIN, pins::I2c);
  pins::setMode(twi::SCL_PIN, pins::I2c);
  twi::enable();
  return true;
}

static void addRead(const Read &read) {
  for (uint8_t i = 0; i < readCount(); i++) {
    if (memcmp(reads() + i, &read, sizeof read) == 0) return;
  }
  if (memory::spareBytes() < sizeof read || readCount() == MAX_CONTINUOUS_READS) {
    return reports::refuse(reports::NoMemory, read.address);
  }
  memory::readsStart -= sizeof read;
  *reads() = read;
  dueCount++;
}

static void removeReads(uint8_t address) {
  Read *all = reads();
  uint8_t firstKept = readCount();
  for (uint8_t i = firstKept; i-- > 0;) {
    if (all[i].address != address) all[--firstKept] = all[i];
  }
  memory::readsStart += firstKept * sizeof(Read);
  dueCount = 0;
}

void reset() {
  twi::disable();
  transaction::reset();
  memory::readsStart = memory::readsEnd();
  dueCount = 0;
}

void configure(const uint8_t *data, uint8_t length) {
  // Firmata sends the pause as two septets, but firmata-io sends two whole bytes. A top bit gives that away.
  uint16_t micros = 0;
  if (length >= 2) micros = isCommand(data[0] | data[1]) ? data[0] | uint16_t(data[1]) << 8 : joinSeptets(data);
  // johnny-five sends this message for each device, with a pause of 0 for one that needs none. A 0 is ignored, or it
  // would cancel the pause that another device needs.
  if (micros > 0) transaction::setPause(min((micros - 1) / 1000 + 1, LONGEST_PAUSE_MS));
  claimPins();
}

__attribute__((noinline)) bool execute(const uint8_t *data, uint16_t length) {
  if (length < 2) return true;
  uint8_t action = data[1] & ACTION_BITS;
  Read read = readIn(data, length);
  if (action == StopReading) {
    removeReads(read.address);
  } else if (data[1] & TEN_BIT_ADDRESS) {
    reports::refuse(reports::I2cNoAnswer, read.address);
  } else if (!claimPins()) {
    return true;
  } else if (action == Write) {
    return transaction::write(read.address, data + 2, (length - 2) / 2);
  } else if (!fits(read)) {
    reports::refuse(reports::I2cTooLong, read.address);
  } else if (action == ReadContinuously) {
    addRead(read);
  } else {
    if (!transaction::run()) return false;
    transaction::beginRead(read);
  }
  return true;
}

uint8_t answerBytes(const uint8_t *data, uint16_t length) {
  if (length < 2 || (data[1] & ACTION_BITS) != ReadOnce) return 0;
  Read read = readIn(data, length);
  return fits(read) ? read.answerBytes() : 0;
}

void beginRound() {
  if (dueCount == 0) dueCount = readCount();
}

bool readNext() {
  if (!transaction::run() || dueCount == 0 || !twi::enabled()) return false;
  if (!reports::hasRoom(reads()[dueCount - 1].answerBytes())) return false;
  transaction::beginRead(reads()[--dueCount]);
  return true;
}

}  // namespace i2c
