// pixelrig's firmware, for an Uno or a Nano with an ATmega328P at 16 MHz. It needs no library. docs/protocol.md says
// what it does on the wire.
//
// The board starts as a plain Firmata, which any johnny-five script can use. A pixelrig host then begins a session
// (session.h), in which every request has a checksum and gets exactly one reply. Three words recur in these files. A
// "show" is the sending of a pixel buffer to the LEDs, during which interrupts are off. A "report" is a Firmata message
// from the board to the host. A "septet" is a byte of which only the low 7 bits carry data.
//
// The chip has 2 KB of RAM, and little of it is left for the stack. That is why many functions are marked `noinline`:
// inlined, their variables would stay on the stack under their caller's other calls.
#include "inputs.h"
#include "line.h"
#include "memory.h"
#include "messages.h"
#include "parser.h"
#include "pins.h"
#include "queries.h"
#include "ranger.h"
#include "session.h"

void setup() {
  line::begin(line::START_RATE);
  memory::shareForPlainFirmata();
  pins::begin();
  messages::reset();
  // A Firmata board announces itself as it starts.
  queries::sendVersion(line::write);
  queries::sendFirmware();
}

void loop() {
  while (line::available()) parser::take(line::read());
  ranger::run();
  if (session::active()) {
    inputs::watch();
    session::run();
  } else {
    messages::run();
  }
  line::sleepUntilInterrupt();
}
