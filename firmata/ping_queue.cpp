#include "ping_queue.h"

#include <Arduino.h>

#include "commands.h"
#include "pins.h"
#include "ranger.h"
#include "reports.h"

namespace ping_queue {

// PingFirmata's message names a single pin for both trigger and echo, which is how johnny-five's examples are wired.
// But the default rig's sensor has these two. So while D8 has no other use, a ping on D7 that gets no answer on one of
// them is made again with the other, and later pings start with the one that was tried last.
constexpr uint8_t DEFAULT_TRIGGER_PIN = 7;
constexpr uint8_t DEFAULT_ECHO_PIN = 8;
constexpr uint8_t ANSWER_BYTES = 13;

// A bit for each pin that waits for its turn.
static uint8_t waiting[pins::PORT_COUNT];
static struct {
  uint8_t pin : 5;
  bool isUnderWay : 1;
  bool isSecondTry : 1;
  bool prefersOnePin : 1;
} current;

static bool hasTwoWirings() {
  if (current.pin != DEFAULT_TRIGGER_PIN) return false;
  return pins::isUnset(DEFAULT_ECHO_PIN) || pins::modeOf(DEFAULT_ECHO_PIN) == pins::Ping;
}

static void ping() {
  uint8_t echoPin = hasTwoWirings() && !current.prefersOnePin ? DEFAULT_ECHO_PIN : current.pin;
  pins::setMode(current.pin, pins::Ping);
  pins::setMode(echoPin, pins::Ping);
  ranger::pingOnce(current.pin, echoPin);
  current.isUnderWay = true;
}

static void answer() {
  reports::beginSysex(PING_READ);
  reports::writeSeptets(current.pin);
  // Four bytes, the highest first.
  reports::writeSeptets(0);
  reports::writeSeptets(0);
  reports::writeSeptets(highByte(ranger::single.echoMicros));
  reports::writeSeptets(lowByte(ranger::single.echoMicros));
  reports::write(END_SYSEX);
  current.isUnderWay = current.isSecondTry = false;
}

void reset() {
  ranger::cancelSingle();
  memset(waiting, 0, sizeof waiting);
  current = {};
}

void add(uint8_t pin) {
  if (!pins::exists(pin)) return;
  if (pins::belongsToRig(pin)) return reports::refuse(reports::PinInUse, pin);
  if (reports::queued() && pins::dimsOnTimer1()) return reports::refuse(reports::TimerInUse, pin);
  bitSet(waiting[pin / 8], pin % 8);
}

void run() {
  if (current.isUnderWay) {
    if (ranger::single.stage < ranger::Answered || !reports::hasRoom(ANSWER_BYTES)) return;
    if (ranger::single.stage == ranger::Unanswered && hasTwoWirings() && !current.isSecondTry) {
      current.isSecondTry = true;
      current.prefersOnePin = !current.prefersOnePin;
      if (current.prefersOnePin) pins::unset(DEFAULT_ECHO_PIN);
      return ping();
    }
    answer();
  }
  if (!(waiting[0] | waiting[1] | waiting[2])) return;
  uint8_t pin = current.pin;
  do {
    pin = pin + 1 < pins::COUNT ? pin + 1 : 0;
  } while (!bitRead(waiting[pin / 8], pin % 8));
  bitClear(waiting[pin / 8], pin % 8);
  current.pin = pin;
  ping();
}

}  // namespace ping_queue
