// Drives WS2812 LEDs by bit-banging: a loop of counted cycles, with interrupts off. The work that interrupts would have
// done is polled for in the gap after each byte.
#include "ws2812.h"

#include <Arduino.h>
#include <util/atomic.h>

#include "buzzer.h"
#include "line.h"
#include "ranger.h"
#include "servo.h"

static_assert(F_CPU == 16000000, "The LEDs' timing is counted in cycles at 16 MHz.");

// The Arduino core's count behind millis().
extern "C" volatile unsigned long timer0_millis;

namespace ws2812 {

// Newer parts latch only after 280 us of low.
constexpr uint16_t LATCH_MICROS = 300;

constexpr uint8_t BYTES_PER_MS = 96;

static uint16_t sentAtMicros;

// By the WS2812B datasheet a 0 is high for 400 ns and a 1 for 800 ns, each within 150. Here a bit takes 19 cycles of
// 62.5 ns, and is high for 6 or 13 of them. The pin is flipped through its PIN register, which leaves the rest of the
// port alone, the buzzer included. The last bit ends early, as the caller's work fills out its low time.
static inline __attribute__((always_inline)) void sendByte(volatile uint8_t *input, uint8_t mask, uint8_t byte) {
  uint8_t bitsLeft = 8;
  uint8_t flip;
  asm volatile(
      "1: st %a[input], %[mask]  \n"  // cycle 0: high
      "   lsl %[byte]            \n"
      "   sbc %[flip], %[flip]   \n"
      "   com %[flip]            \n"
      "   and %[flip], %[mask]   \n"
      "   st %a[input], %[flip]  \n"  // cycle 6: low, for a 0
      "   eor %[flip], %[mask]   \n"
      "   rjmp .+0               \n"
      "   nop                    \n"
      "   dec %[bitsLeft]        \n"
      "   st %a[input], %[flip]  \n"  // cycle 13: low, for a 1
      "   breq 2f                \n"
      "   nop                    \n"
      "   rjmp 1b                \n"
      "2:                        \n"
      : [byte] "+r"(byte), [bitsLeft] "+r"(bitsLeft), [flip] "=&r"(flip)
      : [input] "e"(input), [mask] "r"(mask));
}

// Never inlined, so that its variables have the registers to themselves and the gap between bytes stays short. It is
// called with interrupts off, and turns them on.
template <Polled polled>
__attribute__((noinline)) static void sendBytes(uint8_t pin, const uint8_t *bytes, const uint8_t *end) {
  volatile uint8_t *input = portInputRegister(digitalPinToPort(pin));
  uint8_t mask = digitalPinToBitMask(pin);
  volatile uint8_t *echoInput = ranger::echo.input;
  uint8_t echoMask = ranger::echo.mask;
  uint8_t echoLevel = ranger::echo.level;
  do {
    sendByte(input, mask, *bytes++);
    // Only one of these jobs is done in each gap. The oldest LEDs take a gap of nearly 5 us for the end of the frame.
    uint8_t level = *echoInput & echoMask;
    if (__builtin_expect(level != echoLevel, false)) {
      ranger::noteEdge(echoLevel = level);
    } else if (polled == SerialLine && bit_is_set(UCSR0A, RXC0)) {
      line::takeFromUsart();
    } else if (polled == Buzzer && bit_is_set(TIFR2, OCF2A)) {
      TIFR2 = _BV(OCF2A);
      *buzzer::toggle.input = buzzer::toggle.mask;
    }
  } while (bytes != end);
  interrupts();
}

void send(uint8_t pin, const uint8_t *bytes, uint16_t length, Polled polled) {
  if (length == 0) return;
  // The pin is only ever flipped from here on, so it has to start low.
  digitalWrite(pin, LOW);
  while (uint16_t(micros() - sentAtMicros) < LATCH_MICROS) continue;
  servo::holdInterrupts();
  (polled == Buzzer ? sendBytes<Buzzer> : sendBytes<SerialLine>)(pin, bytes, bytes + length);
  sentAtMicros = micros();
  // Timer0 could raise only one interrupt during the show, so the milliseconds that millis() missed are added to it.
  if (length < BYTES_PER_MS) return;
  uint8_t lostMs = (length - BYTES_PER_MS / 2) / BYTES_PER_MS;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) timer0_millis += lostMs;
}

}  // namespace ws2812
