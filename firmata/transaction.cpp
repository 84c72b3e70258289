// A state machine on the status codes of the ATmega328P datasheet's master modes. A device may be slow in two ways. It
// may stretch the clock, which keeps a step from ending. Or, being busy with the last command that was written to it,
// it may give a NACK to its address, and is then called again ("acknowledge polling").
#include "transaction.h"

#include <Arduino.h>

#include "commands.h"
#include "reports.h"
#include "twi.h"

namespace transaction {

// How long a device may stretch the clock or stay busy. The slowest that we know of, the SHT21, takes 85 ms.
constexpr uint8_t PATIENCE_MS = 120;
// How long a read's message takes at 57,600 baud. Drivers count on that time after a write, and a transfer leaves none.
constexpr uint16_t AFTER_WRITE_MICROS = 1600;
constexpr uint8_t NO_ADDRESS = 0xFF;
// An answer with no data, and a refusal.
constexpr uint8_t FAILURE_BYTES = 12;

enum Phase : uint8_t { Idle, Pausing, ToStart, OnBus, Failed };
// A read that names a register begins with Naming, and goes on to Reading.
enum Job : uint8_t { Writing, Naming, Reading };

static Phase phase;
static Job job;
// A write uses only the address.
static Read current;
static uint8_t sentCount;
// When the transaction began, or last moved on.
static uint8_t sinceMs;
static uint8_t pauseMs;
// The device that last acknowledged a write, and so may be busy with it.
static uint8_t commandedAddress;
// The last address that did not answer. It is remembered so that a missing device is reported only once.
static uint8_t silentAddress;

static void enter(Phase next) {
  phase = next;
  sinceMs = millis();
}

static uint8_t waitedMs() { return uint8_t(millis()) - sinceMs; }

static void succeed() {
  twi::stop();
  phase = Idle;
  if (silentAddress == current.address) silentAddress = NO_ADDRESS;
}

static void abandonBus() {
  twi::disable();
  twi::enable();
  phase = Failed;
}

static void beginAnswer() {
  reports::beginSysex(I2C_REPLY);
  reports::writeSeptets(current.address);
  reports::writeSeptets(current.deviceRegister);
}

static void reportFailure() {
  if (silentAddress != current.address) reports::refuse(reports::I2cNoAnswer, current.address);
  silentAddress = current.address;
  if (commandedAddress == current.address) commandedAddress = NO_ADDRESS;
  phase = Idle;
}

// Each byte is reported as it is read, since there is no RAM for a buffer. No other report may come in between, so this
// does wait for a device that stretches the clock after its first byte. If it waits in vain, the report ends early.
static void relay() {
  beginAnswer();
  enter(OnBus);
  for (uint8_t left = current.count; left > 0 && twi::stepEnded();) {
    uint8_t byte = TWDR;
    if (--left > 0) twi::receive(left == 1);
    reports::writeSeptets(byte);
    while (!twi::stepEnded() && waitedMs() <= PATIENCE_MS) continue;
  }
  reports::write(END_SYSEX);
  if (twi::stepEnded()) return succeed();
  abandonBus();
  reportFailure();
}

static void start() {
  bool holdsBus = job == Reading && current.hasRegister && current.repeatedStart;
  bool isStillStuck = current.address == silentAddress && twi::clockIsHeld();
  phase = holdsBus || (!isStillStuck && twi::clearBus()) ? OnBus : Failed;
  if (phase == OnBus) twi::start();
}

static void sendNext(const uint8_t *septets, uint8_t count) {
  enter(OnBus);
  if (job == Writing) {
    commandedAddress = current.address;
    return sentCount < count ? twi::send(joinSeptets(septets + 2 * sentCount++)) : succeed();
  }
  if (sentCount++ == 0) return twi::send(current.deviceRegister);
  if (!current.repeatedStart) twi::stop();
  job = Reading;
  enter(pauseMs > 0 ? Pausing : ToStart);
}

// Acts on the step that has ended. False if the next one has to wait.
static bool takeStep(const uint8_t *septets, uint8_t count) {
  switch (TW_STATUS) {
    case TW_START:
    case TW_REP_START:
      twi::send(current.address << 1 | (job == Reading ? TW_READ : TW_WRITE));
      return true;
    case TW_MT_SLA_ACK:
    case TW_MT_DATA_ACK:
      sendNext(septets, count);
      return true;
    case TW_MR_SLA_ACK:
      enter(OnBus);
      twi::receive(current.count <= 1);
      return true;
    case TW_MR_DATA_ACK:
    case TW_MR_DATA_NACK:
      if (!reports::hasRoom(current.answerBytes())) return false;
      relay();
      return true;
    case TW_MT_SLA_NACK:
    case TW_MR_SLA_NACK: {
      twi::stop();
      bool mayBeBusy = current.address == commandedAddress || (job == Reading && current.hasRegister);
      phase = mayBeBusy && waitedMs() <= PATIENCE_MS ? ToStart : Failed;
      return phase == Failed;
    }
    default:
      twi::stop();
      phase = Failed;
      return true;
  }
}

// True once the transaction has ended.
static bool advance(const uint8_t *septets, uint8_t count) {
  // The host may have given SDA or SCL another mode meanwhile.
  if (phase != Idle && !twi::enabled()) phase = Failed;
  while (phase != Idle) {
    if (phase == Failed) {
      if (job != Writing && !reports::hasRoom(FAILURE_BYTES)) return false;
      reportFailure();
      if (job == Writing) break;
      beginAnswer();
      reports::write(END_SYSEX);
    } else if (phase == Pausing) {
      // millis() may have been about to count, and now and then it counts two at once.
      if (waitedMs() < pauseMs + 2) return false;
      enter(ToStart);
    } else if (phase == ToStart ? twi::stopping() : !twi::stepEnded()) {
      if (waitedMs() <= PATIENCE_MS) return false;
      abandonBus();
    } else if (phase == ToStart) {
      start();
    } else if (!takeStep(septets, count)) {
      return false;
    }
  }
  return true;
}

static void begin(Job firstJob) {
  job = firstJob;
  sentCount = 0;
  enter(ToStart);
}

void reset() {
  phase = Idle;
  pauseMs = 0;
  commandedAddress = silentAddress = NO_ADDRESS;
}

void setPause(uint8_t ms) { pauseMs = ms; }

bool run() { return job == Writing ? phase == Idle : advance(nullptr, 0); }

void beginRead(const Read &read) {
  // A device may need this time without saying so by a NACK.
  bool followsWrite = job == Writing && read.address == commandedAddress && waitedMs() <= 2;
  if (followsWrite && reports::queued()) delayMicroseconds(AFTER_WRITE_MICROS);
  current = read;
  begin(read.hasRegister ? Naming : Reading);
  run();
}

bool write(uint8_t address, const uint8_t *septets, uint8_t count) {
  if (run()) {
    current.address = address;
    begin(Writing);
  }
  return job == Writing && advance(septets, count);
}

}  // namespace transaction
