#include "memory.h"

#include <string.h>

namespace memory {

constexpr uint16_t LARGE_MATRIX_BYTES = 1152;

uint8_t pool[POOL_BYTES];
uint16_t messageBytes;
uint8_t reportBytes;
uint8_t servoBytes;
uint8_t *ledsEnd = pool;
uint8_t *readsStart;

static void share(uint16_t forMessages, uint8_t forReports) {
  messageBytes = forMessages;
  reportBytes = forReports;
  readsStart = reports();
}

void makeRoomForServos(uint8_t bytes) {
  memmove(readsStart - bytes, readsStart, readsEnd() - readsStart);
  readsStart -= bytes;
  servoBytes = bytes;
}

void shareForPlainFirmata() { share(PLAIN_MESSAGE_BYTES, 0); }

// With no WS2812s, a display's frames travel as messages, so those get more room.
void shareForTransfers(uint16_t matrixBytes) {
  if (matrixBytes > LARGE_MATRIX_BYTES) return share(40, 48);
  share(matrixBytes > 0 ? 240 : 480, 120);
}

}  // namespace memory
