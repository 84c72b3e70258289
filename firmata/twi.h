// A driver for the chip's I2C controller, which its datasheet calls TWI. It is a polled master at 100 kHz. It replaces
// Arduino's Wire library, whose buffers take 160 bytes of RAM, and which blocks while a device stretches the clock.
#pragma once
#include <util/twi.h>

namespace twi {

constexpr uint8_t SDA_PIN = 18;
constexpr uint8_t SCL_PIN = 19;

void enable();
void disable();
inline bool enabled() { return bit_is_set(TWCR, TWEN); }

// Each of these begins one step on the bus, and waits a millisecond at most for it to end.
void start();
void send(uint8_t byte);
void receive(bool isLast);
void stop();
// Whether the last of the first three steps has ended. TW_STATUS then says how.
inline bool stepEnded() { return bit_is_set(TWCR, TWINT); }
inline bool stopping() { return bit_is_set(TWCR, TWSTO); }

inline bool clockIsHeld() { return bit_is_clear(PINC, PINC5); }
// Frees SDA if a device is holding it low. False if it stays low.
bool clearBus();

}  // namespace twi
