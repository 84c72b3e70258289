// The session's state machine. `start` or `open` switches the baud rate and puts the session on probation: unless the
// host confirms at the new rate in time, the board goes back to the first rate. A confirmed session lasts until `stop`,
// or until the watchdog finds that the host has gone quiet. The board then remembers how many of the host's messages
// it had carried out, so that a host that had only stalled can go on from there.
#include "session.h"

#include <Arduino.h>

#include "buzzer.h"
#include "frames.h"
#include "leds.h"
#include "line.h"
#include "memory.h"
#include "parser.h"
#include "parts.h"
#include "reply.h"
#include "request.h"
#include "transfer.h"

namespace session {

// Poll and Transfer are each followed by three codes for the same request with a frame, in the order of frames::Form.
enum Code : uint8_t { Hello, Start, Confirm, Stop, Poll, Open = 8, Transfer, Rate = 13, CodeCount };

constexpr uint16_t PROBATION_MS = 300;
constexpr uint16_t WATCHDOG_MS = 2000;

// The fixed-size start of a request's data. A poll fills in only `head.hertz`, and `rate` only `setup.rate`.
union Data {
  parts::Setup setup;
  transfer::Head head;
};

// Lapsed is Closed, after the watchdog has ended a session of transfers.
enum State : uint8_t { Closed, Lapsed, OnProbation, Confirmed };

static State state;
static uint16_t heardAtMs;

static bool beginsSession(uint8_t code) { return code == Start || code == Open; }
static bool isTransfer(uint8_t code) { return code >= Transfer && code < Rate; }
static bool carriesTone(uint8_t code) { return code >= Poll && code != Open && code != Rate; }
static frames::Form formOf(uint8_t code) { return frames::Form(code - (code >= Transfer ? Transfer : Poll)); }

static void end(State next) {
  state = next;
  parts::close();
  parser::forget();
  line::begin(line::START_RATE);
}

static uint8_t fixedBytesOf(uint8_t code) {
  if (beginsSession(code)) return sizeof(parts::Setup);
  if (code == Rate) return sizeof(parts::Setup::rate);
  if (isTransfer(code)) return sizeof(transfer::Head);
  return code >= Poll ? sizeof(transfer::Head::hertz) : 0;
}

// False if the data is not what the code calls for.
static bool readData(uint8_t code, Data &data) {
  if (code >= CodeCount || !request::read(reinterpret_cast<uint8_t *>(&data), fixedBytesOf(code))) return false;
  if (code == Start && !parts::canStart(data.setup)) return false;
  if (code == Open && !parts::isWellFormed(data.setup)) return false;
  if (code == Rate && data.setup.rate >= line::RATE_COUNT) return false;
  if (!carriesTone(code)) return request::bytesLeft() == 0;
  // Outside a session the rest is only checked, to tell `noSession` from `refused`.
  if (!active()) return code != Poll || request::bytesLeft() == 0;
  if (isTransfer(code) != reports::queued()) return false;
  if (isTransfer(code)) {
    uint16_t length = data.head.messageBytes;
    if (length > memory::messageBytes || !request::read(memory::messages(), length)) return false;
  }
  return frames::read(formOf(code));
}

// Never inlined, so that the registers that it saves are not on the stack while a palette is.
__attribute__((noinline)) static void execute(request::Head head, const Data &data) {
  if (head.code == Start) parts::start(data.setup);
  if (head.code == Open) parts::open(data.setup);
  if (beginsSession(head.code)) state = OnProbation;
  if (head.code == Confirm) state = Confirmed;
  if (head.code == Stop) parts::quieten();
  if (carriesTone(head.code)) buzzer::hold(data.head.hertz);
  if (isTransfer(head.code)) transfer::execute(data.head);
  if (carriesTone(head.code) && formOf(head.code) != frames::None) {
    frames::show();
    transfer::afterShow();
  }
  if (isTransfer(head.code)) {
    reply::receipt(head.sequence, transfer::messagesTaken(), data.head.pingsHeard);
  } else {
    reply::done(head.sequence);
  }
  heardAtMs = millis();
  if (beginsSession(head.code) || head.code == Rate) line::begin(data.setup.rate);
  if (head.code == Stop) end(Closed);
}

bool active() { return state >= OnProbation; }
bool acceptsPlainNodePixel() { return !reports::queued() && leds::matrix.count == 0; }

void receive() {
  Data data;
  request::Head head = request::begin();
  bool fits = readData(head.code, data);
  request::Ending ending = request::end();
  if (ending == request::CutOff) return;
  if (ending == request::Damaged || !fits) return reply::refused(head.sequence, reports::NoReason);
  if (head.code == Hello) return reply::hello(head.sequence);
  if (!beginsSession(head.code) && !active()) return reply::noSession(head.sequence, state == Lapsed);
  reports::Reason refusal = head.code == Open ? parts::refusalOfOpen(data.setup) : reports::NoReason;
  refusal ? reply::refused(head.sequence, refusal) : execute(head, data);
}

void run() {
  if (uint16_t(millis() - heardAtMs) < (state == Confirmed ? WATCHDOG_MS : PROBATION_MS)) return;
  parts::quieten();
  end(reports::queued() ? Lapsed : Closed);
}

}  // namespace session
