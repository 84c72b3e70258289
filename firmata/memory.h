// One pool of RAM for everything whose size depends on the rig, so that a small matrix leaves room for other things.
//
//   | matrix | strip table | strip pixels | spare... | continuous I2C reads | servos | report queue | messages |
//
// The LEDs grow up from the start and the I2C reads grow down towards them. src/protocol/setup.ts has the same sizes.
#pragma once
#include <stdint.h>

namespace memory {

constexpr uint16_t POOL_BYTES = 1630;
constexpr uint16_t MAX_LED_BYTES = 1536;
// The longest plain message is an I2C write of 32 bytes.
constexpr uint8_t PLAIN_MESSAGE_BYTES = 70;

extern uint8_t pool[POOL_BYTES];
extern uint16_t messageBytes;
// 0 unless a session of protocol 2 is queueing reports.
extern uint8_t reportBytes;
// 0 unless servos are being sequenced.
extern uint8_t servoBytes;
// The bytes from `ledsEnd` up to `readsStart` are spare.
extern uint8_t *ledsEnd;
extern uint8_t *readsStart;

inline uint8_t *messages() { return pool + POOL_BYTES - messageBytes; }
inline uint8_t *reports() { return messages() - reportBytes; }
inline uint8_t *readsEnd() { return reports() - servoBytes; }
inline uint16_t spareBytes() { return readsStart - ledsEnd; }

// Moves the continuous reads down by this many of the spare bytes.
void makeRoomForServos(uint8_t bytes);

// These two divide the pool afresh, and forget the continuous I2C reads. The caller must then keep the LEDs within what
// is left.
void shareForPlainFirmata();
void shareForTransfers(uint16_t matrixBytes);

}  // namespace memory
