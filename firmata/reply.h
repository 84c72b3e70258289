// Sends the replies to pixelrig's requests. Each is encoded and checksummed as it is written, so none needs a buffer.
#pragma once
#include <stdint.h>

#include "reports.h"

namespace reply {

void hello(uint8_t sequence);
// `done` (protocol 1) and `receipt` (protocol 2) read the inputs afresh, and carry their values.
void done(uint8_t sequence);
void receipt(uint8_t sequence, uint16_t messagesTaken, uint8_t pingsHeard);
// A damaged request is refused with reports::NoReason.
void refused(uint8_t sequence, reports::Reason reason);
// After a session that `lapsed`, the reply has that session's count of message bytes.
void noSession(uint8_t sequence, bool lapsed);

}  // namespace reply
