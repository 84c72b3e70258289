#include "parts.h"

#include <Arduino.h>

#include "buzzer.h"
#include "frames.h"
#include "i2c.h"
#include "leds.h"
#include "line.h"
#include "memory.h"
#include "messages.h"
#include "ping_queue.h"
#include "pins.h"
#include "ranger.h"
#include "servo.h"
#include "transfer.h"

namespace parts {

constexpr uint8_t NO_PIN = 0;
constexpr uint8_t RGB_BYTES = 3;
constexpr uint8_t RGBW_BYTES = 4;
constexpr uint8_t MAX_PING_MS = 250;
constexpr uint8_t ACTIVE_BUZZER = 1;
constexpr uint8_t ACTIVE_LOW_BUZZER = 2;

static void attach(const Setup &setup, uint8_t buzzerFlags, uint8_t pingMs) {
  frames::markDirty();
  if (leds::matrix.count > 0) pins::giveToRig(setup.matrixPin, OUTPUT);
  if (pins::exists(setup.buzzerPin)) {
    buzzer::attach(setup.buzzerPin, buzzerFlags & ACTIVE_BUZZER, buzzerFlags & ACTIVE_LOW_BUZZER);
  }
  if (pins::exists(setup.triggerPin) && pins::exists(setup.echoPin)) {
    pins::giveToRig(setup.triggerPin, OUTPUT);
    pins::giveToRig(setup.echoPin, INPUT);
    ranger::pingForEver(setup.triggerPin, setup.echoPin, pingMs);
  }
}

static void detach() {
  buzzer::detach();
  ranger::stop();
  servo::endSequence();
  pins::takeBackFromRig();
}

bool canStart(const Setup &setup) {
  uint8_t highestPin = max(max(setup.matrixPin, setup.buzzerPin), max(setup.triggerPin, setup.echoPin));
  if (setup.rate >= line::RATE_COUNT || highestPin >= pins::COUNT) return false;
  if (setup.ledCount > memory::MAX_LED_BYTES / RGB_BYTES) return false;
  // The host set up the stick and the button in messages with no checksum, so they are checked here.
  if (reports::queued() || setup.start.analogChannels != pins::reportedChannels) return false;
  uint8_t button = setup.start.buttonPin;
  if (button == NO_PIN) return true;
  return pins::exists(button) && pins::modeOf(button) == pins::PullUp && bitRead(pins::reportedPorts, button / 8);
}

void start(const Setup &setup) {
  detach();
  ping_queue::reset();
  i2c::reset();
  if (setup.ledCount > 0 || leds::matrix.count > 0) {
    leds::setMatrix({setup.matrixPin, RGB_BYTES, pins::exists(setup.matrixPin) ? setup.ledCount : 0});
  }
  attach(setup, setup.buzzerFlags ? ACTIVE_BUZZER : 0, ranger::DATASHEET_MS);
}

bool isWellFormed(const Setup &setup) {
  return setup.rate < line::RATE_COUNT && (setup.open.bytesPerLed == RGB_BYTES || setup.open.bytesPerLed == RGBW_BYTES);
}

// Never inlined, so that its list of pins is not on the stack while a palette is.
__attribute__((noinline)) reports::Reason refusalOfOpen(const Setup &setup) {
  bool halfNamed = (setup.matrixPin == NO_PIN) != (setup.ledCount == 0) ||
                   (setup.triggerPin == NO_PIN) != (setup.echoPin == NO_PIN);
  if (halfNamed || setup.open.pingMs > MAX_PING_MS) return reports::BadSetup;
  uint8_t echoPin = setup.echoPin == setup.triggerPin ? NO_PIN : setup.echoPin;
  const uint8_t named[] = {setup.matrixPin, setup.triggerPin, echoPin, setup.buzzerPin};
  bool namedTwice = false;
  for (uint8_t i = 0; i < sizeof named; i++) {
    if (named[i] == NO_PIN) continue;
    if (!pins::exists(named[i])) return reports::BadSetup;
    namedTwice |= memchr(named, named[i], i) != nullptr;
  }
  if (namedTwice) return reports::PinInUse;
  return setup.ledCount > memory::MAX_LED_BYTES / setup.open.bytesPerLed ? reports::NoMemory : reports::NoReason;
}

void open(const Setup &setup) {
  detach();
  leds::setMatrix({setup.matrixPin, setup.open.bytesPerLed, setup.ledCount});
  memory::shareForTransfers(leds::matrix.byteCount());
  transfer::reset();
  messages::reset();
  attach(setup, setup.buzzerFlags, setup.open.pingMs);
}

void quieten() {
  buzzer::endNote();
  buzzer::hold(0);
  leds::darken();
}

void close() {
  detach();
  leds::setMatrix({});
  if (reports::queued()) pins::keepPullUps();
  // This comes before the pool is divided afresh, since a reset releases the outputs only while reports are queued.
  messages::reset();
  memory::shareForPlainFirmata();
  reports::reset();
}

}  // namespace parts
