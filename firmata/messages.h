// Carries out standard Firmata messages, whether they arrive bare on the serial line or inside a transfer.
#pragma once
#include <stdint.h>

namespace messages {

// Firmata's system reset. The rig's own pins are left as they are.
void reset();

// The length of the message that starts with this byte. 0 for a sysex, and for a command that we do not know.
uint8_t lengthOf(uint8_t first);
// Carries out one whole message. A sysex message includes its END_SYSEX. False if it is waiting for the I2C bus: the
// caller must then bring it again, before any other message.
bool execute(const uint8_t *message, uint16_t length);
// The most bytes of reports that `execute` would make of the message.
uint8_t answerBytes(const uint8_t *message, uint16_t length);

// True once in each sampling interval.
bool samplingDue();
// Outside a session, sends the reports that are due.
void run();

}  // namespace messages
