// Times an ultrasonic sensor's echoes by Timer1, and decides when to ping. docs/protocol.md has the rules as a table.
#pragma once
#include <Arduino.h>

#include "timer1.h"

namespace ranger {

// The HC-SR04 datasheet's interval between pings.
constexpr uint8_t DATASHEET_MS = 60;
// Given as the interval, this asks for quick ranging: a ping as soon as the sensor is free.
constexpr uint8_t QUICK = 0;

// Ranges with the rig's sensor. The trigger and the echo may be the same pin. The caller must have set their modes.
void pingForEver(uint8_t triggerPin, uint8_t echoPin, uint8_t intervalMs);
void stop();
bool repeating();

// A single ping, of any other sensor, takes its turn between those of the rig's. It is Unanswered if the echo pin never
// rose, and otherwise Answered, even with no echo.
enum Stage : uint8_t { Unwanted, Wanted, Listening, Answered, Unanswered };
struct Single {
  Stage stage;
  uint8_t triggerPin;
  uint8_t echoPin;
  uint16_t echoMicros;
};
extern Single single;
void pingOnce(uint8_t triggerPin, uint8_t echoPin);
void cancelSingle();

// Ends the ping that is over, and starts the one that is due.
void run();

// One ping's result, laid out as it is in a receipt.
struct Reading {
  // 0 for no echo.
  uint16_t echoMicros;
  uint16_t atMs;
};

constexpr uint8_t KEPT_READINGS = 6;
// The number of the rig's pings that have ended, modulo 256.
uint8_t pingCount();
uint16_t echoMicros();
// The last `count` readings, oldest first. Ranging slows down while readings wait to be taken.
const Reading *takeReadings(uint8_t count);

// The rest is for code that runs with interrupts off, and so must watch the echo pin itself.
struct Echo {
  volatile uint8_t *input;
  // 0 when there is nothing to listen for.
  uint8_t mask;
  // The masked input, as last seen.
  uint8_t level;
  bool fell;
  uint16_t roseAtTicks;
  uint16_t fellAtTicks;
};
extern volatile Echo echo;

inline __attribute__((always_inline)) void noteEdge(uint8_t level) {
  echo.level = level;
  if (echo.fell) return;
  uint16_t nowTicks = timer1::ticksWithInterruptsOff();
  if (level) {
    echo.roseAtTicks = nowTicks;
  } else {
    echo.fellAtTicks = nowTicks;
    echo.fell = true;
  }
}

}  // namespace ranger
