#include "twi.h"

#include <Arduino.h>

namespace twi {

constexpr uint32_t CLOCK_HERTZ = 100000;
// A turn of the loop in `step` takes about 10 cycles.
constexpr uint16_t TURNS_A_MS = F_CPU / 1000 / 10;
// A device that was cut off in the middle of a byte has at most eight bits and an acknowledgement left.
constexpr uint8_t CLEARING_PULSES = 9;
constexpr uint8_t HALF_PULSE_MICROS = 5;

void enable() {
  TWSR = 0;
  TWBR = (F_CPU / CLOCK_HERTZ - 16) / 2;
  TWCR = _BV(TWEN);
}

void disable() { TWCR = 0; }

static void step(uint8_t control) {
  TWCR = _BV(TWINT) | _BV(TWEN) | control;
  for (uint16_t turns = TURNS_A_MS; turns > 0; turns--) {
    if (control & _BV(TWSTO) ? !stopping() : stepEnded()) return;
  }
}

void start() { step(_BV(TWSTA)); }

void send(uint8_t byte) {
  TWDR = byte;
  step(0);
}

// The master acknowledges each byte but the last.
void receive(bool isLast) { step(isLast ? 0 : _BV(TWEA)); }

void stop() { step(_BV(TWSTO)); }

static bool dataIsHeld() { return bit_is_clear(PINC, PINC4); }

// Pulls a line low and lets it go again. It is never driven high, since a device may be holding it.
static void pulse(uint8_t pin) {
  digitalWrite(pin, LOW);
  pinMode(pin, OUTPUT);
  delayMicroseconds(HALF_PULSE_MICROS);
  pinMode(pin, INPUT_PULLUP);
  delayMicroseconds(HALF_PULSE_MICROS);
}

// This is the "bus clear" of the I2C specification. The pulse on SDA at its end is a start and a stop condition.
bool clearBus() {
  if (!dataIsHeld()) return true;
  disable();
  for (uint8_t i = 0; i < CLEARING_PULSES && dataIsHeld(); i++) pulse(SCL_PIN);
  pulse(SDA_PIN);
  enable();
  return !dataIsHeld();
}

}  // namespace twi
