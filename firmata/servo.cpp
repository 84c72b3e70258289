#include "servo.h"

#include <util/atomic.h>

#include "memory.h"
#include "pins.h"
#include "timer1.h"

namespace servo {

constexpr uint16_t DEFAULT_MIN_MICROS = 544;
constexpr uint16_t DEFAULT_MAX_MICROS = 2400;
constexpr uint8_t MAX_DEGREES = 180;
// Between two sequenced pulses. It is long enough for the interrupt to have set the next match before that is due.
constexpr uint8_t GAP_TICKS = 16;

struct Range {
  uint16_t minMicros;
  uint16_t maxMicros;
};

// The table of sequenced servos. It lies in the memory pool, and only while they are in use.
struct Sequence {
  // By pin. A width of 0 is no pulse.
  volatile uint16_t widthTicks[pins::COUNT];
  Range ranges[pins::COUNT];
  // The pin whose pulse is under way, or comes next.
  volatile uint8_t pin;
  volatile bool isPulsing;
};
static_assert(sizeof(Sequence) == 122, "src/protocol/setup.ts has this size.");

static Range timerPinRanges[2];

static inline __attribute__((always_inline)) Sequence &sequence() {
  return *reinterpret_cast<Sequence *>(memory::pool + memory::POOL_BYTES - memory::messageBytes - memory::reportBytes -
                                       sizeof(Sequence));
}

static Range &rangeOf(uint8_t pin) {
  return timer1::drives(pin) ? timerPinRanges[pin - timer1::OC1A_PIN] : sequence().ranges[pin];
}

static volatile uint16_t &compareOf(uint8_t pin) { return pin == timer1::OC1A_PIN ? OCR1A : OCR1B; }
static uint8_t outputBitOf(uint8_t pin) { return pin == timer1::OC1A_PIN ? _BV(COM1A1) : _BV(COM1B1); }
static bool canPulse(uint8_t pin) { return timer1::sequences() || timer1::drives(pin); }

static void beginSequence() {
  memory::makeRoomForServos(sizeof(Sequence));
  memset(&sequence(), 0, sizeof(Sequence));
  for (uint8_t pin = timer1::OC1A_PIN; pin <= timer1::OC1B_PIN; pin++) {
    sequence().widthTicks[pin] = pulseMicros(pin) / timer1::MICROS_PER_TICK;
    detach(pin);
  }
  timer1::setSequencing(true);
}

bool hasRoom(uint8_t pin) { return canPulse(pin) || memory::spareBytes() >= sizeof(Sequence); }

__attribute__((noinline)) void attach(uint8_t pin) {
  timer1::keepTime();
  if (!canPulse(pin)) beginSequence();
  rangeOf(pin) = {DEFAULT_MIN_MICROS, DEFAULT_MAX_MICROS};
}

void setRange(uint8_t pin, uint16_t minMicros, uint16_t maxMicros) {
  bool isSound = minMicros >= timer1::MICROS_PER_TICK && minMicros <= maxMicros;
  if (isSound && canPulse(pin)) rangeOf(pin) = {minMicros, maxMicros};
}

void write(uint8_t pin, uint16_t value) {
  if (!canPulse(pin)) return;
  const Range &range = rangeOf(pin);
  if (value < DEFAULT_MIN_MICROS) {
    value = range.minMicros + uint32_t(range.maxMicros - range.minMicros) * min(value, MAX_DEGREES) / MAX_DEGREES;
  }
  value = constrain(value, range.minMicros, range.maxMicros);
  uint16_t ticks = (value + timer1::MICROS_PER_TICK / 2) / timer1::MICROS_PER_TICK;
  // Timer1's 16-bit registers share one byte of buffer, which the echo's interrupt uses too.
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (timer1::sequences()) {
      sequence().widthTicks[pin] = max(ticks, GAP_TICKS);
    } else {
      // A pulse lasts one tick more than the compare value. The timer takes a new value only as a period starts.
      compareOf(pin) = ticks - 1;
      TCCR1A |= outputBitOf(pin);
    }
  }
}

void detach(uint8_t pin) {
  if (timer1::sequences()) {
    holdInterrupts();
    sequence().widthTicks[pin] = 0;
    interrupts();
    return;
  }
  uint8_t mask = digitalPinToBitMask(pin);
  uint16_t sinceTicks = timer1::nowTicks();
  while (timer1::drives(pin) && TCCR1A & outputBitOf(pin)) {
    // The time limit is for a pin that something else holds high.
    bool waitedEnough = uint16_t(timer1::nowTicks() - sinceTicks) > timer1::PERIOD_TICKS;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
      if (waitedEnough || (!(PINB & mask) && TCNT1 < timer1::PERIOD_TICKS - 2)) TCCR1A &= ~outputBitOf(pin);
    }
  }
}

uint16_t pulseMicros(uint8_t pin) {
  if (timer1::sequences()) return sequence().widthTicks[pin] * timer1::MICROS_PER_TICK;
  return timer1::drives(pin) && TCCR1A & outputBitOf(pin) ? (compareOf(pin) + 1) * timer1::MICROS_PER_TICK : 0;
}

void endSequence() {
  if (!timer1::sequences()) return;
  holdInterrupts();
  timer1::setSequencing(false);
  interrupts();
  memory::servoBytes = 0;
}

void holdInterrupts() {
  noInterrupts();
  while (timer1::sequences() && sequence().isPulsing) {
    interrupts();
    // The instruction after sei always runs before any interrupt.
    _NOP();
    noInterrupts();
  }
}

}  // namespace servo

// Begins or ends a pulse. Both edges come the same time after their match, so that time drops out of the width.
ISR(TIMER1_COMPB_vect) {
  using namespace servo;
  uint16_t matchTicks = TCNT1 - 1;
  Sequence &all = sequence();
  uint8_t pin = all.pin;
  uint16_t waitTicks = all.widthTicks[pin];
  if (waitTicks > 0) *portInputRegister(digitalPinToPort(pin)) = digitalPinToBitMask(pin);
  all.isPulsing = waitTicks > 0 && !all.isPulsing;
  if (!all.isPulsing) {
    do pin++;
    while (pin < pins::COUNT && all.widthTicks[pin] == 0);
    waitTicks = GAP_TICKS;
    // After the last pin comes D0, which has no pulse, at the start of the timer's next period.
    if (pin == pins::COUNT) pin = matchTicks = 0;
    all.pin = pin;
  }
  matchTicks += waitTicks;
  OCR1B = matchTicks < timer1::PERIOD_TICKS ? matchTicks : matchTicks - timer1::PERIOD_TICKS;
}
