// Timer1 as a clock that keeps counting while interrupts are off for a show. It counts to 20 ms and starts again, which
// is also a servo's period, so the ranger and the servos can share it. Meanwhile D9 and D10 have no PWM.
#pragma once
#include <Arduino.h>

namespace timer1 {

constexpr uint8_t MICROS_PER_TICK = 4;
constexpr uint8_t TICKS_PER_MS = 1000 / MICROS_PER_TICK;
constexpr uint8_t PERIOD_MS = 20;
constexpr uint16_t PERIOD_TICKS = PERIOD_MS * TICKS_PER_MS;
constexpr uint8_t OC1A_PIN = 9;
constexpr uint8_t OC1B_PIN = 10;

inline bool drives(uint8_t pin) { return pin == OC1A_PIN || pin == OC1B_PIN; }
inline bool keepsTime() { return bit_is_set(TCCR1B, WGM12); }
void keepTime();
void returnToPwm();

// While servos are sequenced, the timer keeps the same time in a mode with no PWM, in which OCR1B can be moved within a
// period. Its interrupt then makes the pulses.
inline bool sequences() { return bit_is_set(TIMSK1, OCIE1B); }
void setSequencing(bool on);

// When the present period began, in ticks.
extern volatile uint16_t periodStartTicks;

// The time in ticks, for code that runs with interrupts off. The longest show is shorter than the timer's period, so at
// most one period's end can be waiting for its interrupt.
inline __attribute__((always_inline)) uint16_t ticksWithInterruptsOff() {
  uint16_t ticks = TCNT1;
  if (TIFR1 & TIMSK1 & (_BV(TOV1) | _BV(OCF1A))) {
    ticks = TCNT1;
    if (ticks != PERIOD_TICKS - 1) ticks += PERIOD_TICKS;
  }
  return periodStartTicks + ticks;
}

// Both clocks wrap at 65,536, which the ticks reach after 262 ms.
uint16_t nowTicks();
uint16_t nowMs();

}  // namespace timer1
