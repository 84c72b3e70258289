// Carries out the Firmata messages of a transfer, each exactly once. The host numbers the bytes of its messages, as TCP
// does, so the board can skip those that a retransmitted transfer repeats.
#pragma once
#include <stdint.h>

namespace transfer {

// The start of a transfer's data, byte for byte.
struct Head {
  uint16_t hertz;
  uint8_t reportsHeard;
  uint8_t pingsHeard;
  uint16_t messagesFrom;
  uint16_t messageBytes;
};

// Starts the counts of messages and reports from 0.
void reset();
// Takes a transfer whose checksum was right, and whose messages lie in memory::messages().
void execute(const Head &head);
// Goes on with an I2C read that was waiting for its device, so that the receipt can still carry its answer.
void afterShow();
// The bytes of messages that have been carried out in this session, modulo 65,536.
uint16_t messagesTaken();

}  // namespace transfer
