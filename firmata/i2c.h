// Firmata's I2C messages.
#pragma once
#include <stdint.h>

namespace i2c {

void reset();
// `configure` and `execute` take the bytes between the sysex id and END_SYSEX.
void configure(const uint8_t *data, uint8_t length);
// False if a device is keeping the bus waiting. The caller must then bring the same request again, before any other.
bool execute(const uint8_t *data, uint16_t length);
// The length of the report that would answer the request, or 0 for none.
uint8_t answerBytes(const uint8_t *data, uint16_t length);

// Marks every continuous read as due, unless the previous round is still unfinished.
void beginRound();
// Goes on with the read that is under way, or begins the next continuous read that is due. False if none could begin.
bool readNext();

}  // namespace i2c
