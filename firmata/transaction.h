// One I2C write or read, from its start condition to its report. It never waits long for a device, so that frames and
// pins go on while a sensor measures: whoever began it calls again, until it has ended.
#pragma once
#include <stdint.h>

namespace transaction {

struct Read {
  uint8_t address : 7;
  bool hasRegister : 1;
  uint8_t deviceRegister;
  uint8_t count : 7;
  bool repeatedStart : 1;

  // The length of the report that answers it.
  uint8_t answerBytes() const { return 7 + 2 * count; }
};

void reset();
// Sets the pause between naming a register and reading it.
void setPause(uint8_t ms);

// Takes a read that is under way as far as it can go. True if the bus is then free for another transaction.
bool run();
// The bus must be free. Every read is answered, with no data if it failed.
void beginRead(const Read &read);
// Takes `count` bytes as pairs of septets. False if they have not all been written yet. There is no RAM to keep them,
// so the caller must then bring the same write again, before any other.
bool write(uint8_t address, const uint8_t *septets, uint8_t count);

}  // namespace transaction
