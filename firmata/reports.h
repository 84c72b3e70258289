// Sends reports, which are the Firmata messages from the board to the host. Outside a session of protocol 2 they go
// straight to the serial line. In one they are queued until the host acknowledges them,
// so that a lost reply loses nothing.
#pragma once
#include <stdint.h>

#include "memory.h"

namespace reports {

// src/protocol/refusals.ts says what each means.
enum Reason : uint8_t { NoReason, BadSetup, NoMemory, PinInUse, NoSuchMode, TimerInUse, I2cNoAnswer, I2cTooLong };

inline bool queued() { return memory::reportBytes > 0; }
// The length of the queue, which starts at memory::reports().
uint8_t queuedBytes();
// Empties the queue, and starts its count from 0.
void reset();
// Drops the reports that the host has received. `bytesHeard` counts their bytes over the whole session, modulo 256.
void acknowledge(uint8_t bytesHeard);

// Whether a report of this length fits now, and whether it would fit if the queue were empty.
bool hasRoom(uint8_t length);
bool couldHold(uint8_t length);
// Whether a report of a changed digital input fits. A missed change cannot be read later, so these reports may use a
// reserve at the end of the queue that others may not.
bool hasRoomForEdge();

// Before these are called, the caller must have checked that the queue has room.
void write(uint8_t byte);
void writeSeptets(uint16_t value);
void beginSysex(uint8_t id);
// `subject` is a pin or an I2C address.
void refuse(Reason reason, uint8_t subject);

}  // namespace reports
