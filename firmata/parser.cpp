#include "parser.h"

#include "commands.h"
#include "line.h"
#include "memory.h"
#include "messages.h"
#include "queries.h"
#include "session.h"

namespace parser {

// How many bytes of the current message have arrived. They are kept in memory::messages(). A transfer uses the same
// buffer, but never while a plain message is half read.
static uint8_t filled;

// Acts on a whole plain message. During a session nearly all are ignored, because they have no checksum and a damaged
// byte could otherwise become a pin mode or a reset.
static void finish(uint8_t *message, uint8_t length) {
  if (message[0] == REPORT_VERSION) return queries::sendVersion(line::write);
  bool isNodePixel = message[0] == START_SYSEX && message[1] == SYSEX_NODE_PIXEL;
  if (session::active() && !(isNodePixel && session::acceptsPlainNodePixel())) return;
  while (!messages::execute(message, length)) continue;
}

// firmata-io sends the two bytes of an I2C pause with their top bits, which other Firmatas let pass.
static bool isInI2cPause(const uint8_t *message) {
  return !session::active() && (filled == 2 || filled == 3) && message[0] == START_SYSEX && message[1] == I2C_CONFIG;
}

void take(uint8_t byte) {
  uint8_t *message = memory::messages();
  // A message that is too long is dropped.
  if (filled == memory::PLAIN_MESSAGE_BYTES || filled == memory::messageBytes) filled = 0;
  bool endsSysex = byte == END_SYSEX && filled > 0 && message[0] == START_SYSEX;
  if (isCommand(byte) && !endsSysex && !isInI2cPause(message)) filled = 0;
  if (filled == 0 && !isCommand(byte)) return;
  message[filled++] = byte;

  if (filled == 2 && message[0] == START_SYSEX && byte == SYSEX_PIXELRIG) {
    filled = 0;
    session::receive();
  } else if (endsSysex || filled == messages::lengthOf(message[0])) {
    uint8_t length = filled;
    filled = 0;
    finish(message, length);
  }
}

void forget() { filled = 0; }

}  // namespace parser
