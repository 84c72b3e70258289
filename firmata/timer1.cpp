#include "timer1.h"

#include <util/atomic.h>

namespace timer1 {

constexpr uint8_t CLOCK_BY_64 = _BV(CS11) | _BV(CS10);

volatile uint16_t periodStartTicks;
static volatile uint16_t periodStartMs;

// Mode 14 of the ATmega328P datasheet: fast PWM that counts up to ICR1.
void keepTime() {
  if (keepsTime()) return;
  TCCR1B = 0;
  TCCR1A = _BV(WGM11);
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  ICR1 = PERIOD_TICKS - 1;
  TCNT1 = 0;
  periodStartMs = 0;
  TIFR1 = _BV(TOV1);
  TIMSK1 = _BV(TOIE1);
  TCCR1B |= CLOCK_BY_64;
}

static inline __attribute__((always_inline)) void countPeriod() {
  periodStartTicks += PERIOD_TICKS;
  periodStartMs += PERIOD_MS;
}

// Sequencing is mode 4, which counts up to OCR1A. The timer stands still for the microsecond that the change takes.
void setSequencing(bool on) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    TCCR1B = _BV(WGM13) | _BV(WGM12);
    if (TIFR1 & TIMSK1 & (_BV(TOV1) | _BV(OCF1A))) countPeriod();
    TCCR1A = on ? 0 : _BV(WGM11);
    OCR1A = PERIOD_TICKS - 1;
    TIFR1 = _BV(TOV1) | _BV(OCF1A) | _BV(OCF1B);
    TIMSK1 = on ? _BV(OCIE1A) | _BV(OCIE1B) : _BV(TOIE1);
    OCR1B = 1;
    TCCR1B = (on ? 0 : _BV(WGM13)) | _BV(WGM12) | CLOCK_BY_64;
  }
}

// 8-bit PWM, as the Arduino core set it up.
void returnToPwm() {
  if (!keepsTime()) return;
  TIMSK1 = TCCR1B = 0;
  TCCR1A = _BV(WGM10);
  TCNT1 = 0;
  TCCR1B = CLOCK_BY_64;
}

uint16_t nowTicks() {
  uint16_t ticks;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) ticks = ticksWithInterruptsOff();
  return ticks;
}

uint16_t nowMs() {
  uint16_t ms, ticks;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    ms = periodStartMs;
    ticks = ticksWithInterruptsOff() - periodStartTicks;
  }
  return ms + ticks / TICKS_PER_MS;
}

}  // namespace timer1

ISR(TIMER1_OVF_vect) { timer1::countPeriod(); }
ISR(TIMER1_COMPA_vect, ISR_ALIASOF(TIMER1_OVF_vect));
