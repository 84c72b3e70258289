// The driver of the serial port (the USART). It replaces Arduino's Serial, which takes 175 bytes of RAM and falls
// behind at 1,000,000 baud.
#pragma once
#include <avr/io.h>

namespace line {

// A rate is given by its place in the list 57,600, 115,200, 250,000, 500,000 and 1,000,000 baud.
constexpr uint8_t START_RATE = 0;
constexpr uint8_t RATE_COUNT = 5;

// Sets the baud rate, after waiting for the last byte that was written to leave.
void begin(uint8_t rate);

// Waits until the USART can take the byte, since outgoing bytes have no buffer.
void write(uint8_t byte);
void writeSeptets(uint16_t value);

// Sleeps until the next interrupt, unless a byte is waiting. Timer0 interrupts each millisecond.
void sleepUntilInterrupt();

// Incoming bytes wait in a ring buffer.
// Its functions are inline, since a byte lasts only 160 cycles at the fastest rate.
constexpr uint8_t RING_BYTES = 64;
extern volatile uint8_t ring[RING_BYTES];
// The chip's spare I/O registers are quicker to reach than RAM, and take none.
static volatile uint8_t &head = GPIOR1;
static volatile uint8_t &tail = GPIOR2;

// Moves the received byte into the ring, or drops it if the ring is full. Interrupts must be off.
inline __attribute__((always_inline)) void takeFromUsart() {
  uint8_t place = head;
  ring[place] = UDR0;
  place = uint8_t(place + 1) % RING_BYTES;
  if (place != tail) head = place;
}

inline bool available() { return head != tail; }
inline uint8_t peek() { return ring[tail]; }
inline void skip() { tail = uint8_t(tail + 1) % RING_BYTES; }

inline uint8_t read() {
  uint8_t byte = peek();
  skip();
  return byte;
}

}  // namespace line
