// Measures distance by time of flight, without blocking. A trigger pulse starts a ping. The pin-change interrupt, or
// the loop in ws2812.cpp during a show, stamps the echo's two edges with Timer1. `run` then polls for the result.
#include "ranger.h"

namespace ranger {

using timer1::TICKS_PER_MS;

// The HC-SR04 datasheet asks for a trigger of 10 us.
constexpr uint8_t TRIGGER_MICROS = 10;
// How long to wait for the echo pin to rise. The slowest sensor that we know of, M5Stack's, takes 42 ms.
constexpr uint16_t HOLD_OFF_LIMIT_TICKS = 50 * TICKS_PER_MS;
// How long to wait for it to fall. This is longer than an echo from the sensor's limit of 400 cm, and shorter than
// the 38 ms pulse that it gives when it finds nothing.
constexpr uint16_t LIMIT_TICKS = 30 * TICKS_PER_MS;

// The pace of quick ranging, as QUICK_PING in src/protocol/timing.ts describes it.
constexpr uint8_t STEADY_MS = 20;
constexpr uint16_t REST_TICKS = 2 * TICKS_PER_MS;
constexpr uint8_t BURST_READINGS = 4;
constexpr uint8_t SETTLE_MS = 50;
constexpr uint8_t RISE_MARGIN_MS = 5;
constexpr uint8_t LATE_HOLD_OFF_MS = 4;
constexpr uint8_t TWO_CM_MICROS = 116;

volatile Echo echo = {&PINB, 0, 0, false, 0, 0};

Single single;

static uint8_t triggerPin;
static uint8_t echoPin;
static uint8_t intervalMs;
static bool isRepeating;
static bool isListening;
// When the current ping was triggered, and when the last ping that gave a reading was.
static uint16_t triggeredAtTicks;
static uint16_t readAtTicks;
// How long after the last reading's trigger the next ping is due.
static uint8_t waitMs;
static uint8_t burstReadingsLeft;
// How long the rig's sensor last took to raise its echo pin.
static uint8_t holdOffMs;

static Reading readings[KEPT_READINGS];
static uint8_t count;
static uint8_t takenCount;

static void ignoreEcho() {
  PCICR = PCMSK0 = PCMSK1 = PCMSK2 = 0;
  echo.mask = echo.level = 0;
}

static void watchEcho(uint8_t pin) {
  ignoreEcho();
  echo.input = portInputRegister(digitalPinToPort(pin));
  echo.fell = false;
  echo.level = *echo.input & digitalPinToBitMask(pin);
  echo.mask = digitalPinToBitMask(pin);
  *digitalPinToPCMSK(pin) = _BV(digitalPinToPCMSKbit(pin));
  PCICR = _BV(digitalPinToPCICRbit(pin));
}

// Chooses the wait before the next ping, in quick ranging. A reading that is suddenly nearer may be a hand, a noise
// spike, or a late echo of an earlier ping. A burst of pings tells which within a few milliseconds. The pause after a
// burst lets its sound die away, so that late echoes can never make up a whole burst.
static uint8_t quickWaitMs(uint16_t micros, uint16_t lastMicros) {
  // With a sensor whose echo starts late, a burst lasts long enough to hear its own late echoes, so there is none.
  if (holdOffMs >= LATE_HOLD_OFF_MS) {
    burstReadingsLeft = 0;
    return SETTLE_MS;
  }
  if (micros != 0 && (lastMicros == 0 || micros < lastMicros - lastMicros / 4)) {
    burstReadingsLeft = BURST_READINGS - 1;
    return 0;
  }
  if (burstReadingsLeft == 0) return uint8_t(count - takenCount) > 2 ? DATASHEET_MS : STEADY_MS;
  bool agrees = micros != 0 && micros <= lastMicros + lastMicros / 4 + TWO_CM_MICROS;
  burstReadingsLeft = agrees ? burstReadingsLeft - 1 : 0;
  return burstReadingsLeft > 0 ? 0 : SETTLE_MS;
}

static void finish(uint16_t micros) {
  isListening = false;
  count++;
  waitMs = intervalMs == QUICK ? quickWaitMs(micros, echoMicros()) : intervalMs;
  readAtTicks = triggeredAtTicks;
  memmove(readings, readings + 1, sizeof readings - sizeof *readings);
  uint16_t agoMs = uint16_t(timer1::nowTicks() - triggeredAtTicks) / TICKS_PER_MS;
  readings[KEPT_READINGS - 1] = {micros, uint16_t(timer1::nowMs() - agoMs)};
}

// False if the echo pin is high. A sensor that found nothing may hold it so for 250 ms, or for ever, and ignores
// triggers meanwhile.
static bool trigger(uint8_t from, uint8_t to) {
  triggeredAtTicks = timer1::nowTicks();
  if (digitalRead(to)) return false;
  ignoreEcho();
  pinMode(from, OUTPUT);
  digitalWrite(from, HIGH);
  delayMicroseconds(TRIGGER_MICROS);
  digitalWrite(from, LOW);
  if (to == from) pinMode(to, INPUT);
  watchEcho(to);
  return true;
}

// How the ping that was last triggered stands.
static Stage listen(uint16_t riseLimitTicks) {
  // The time is read between the two edges' flags, so that it is after a rise, and before a fall that is not seen.
  bool rose = echo.level;
  uint16_t nowTicks = timer1::nowTicks();
  if (echo.fell) return Answered;
  if (rose) return uint16_t(nowTicks - echo.roseAtTicks) > LIMIT_TICKS ? Answered : Listening;
  return uint16_t(nowTicks - triggeredAtTicks) > riseLimitTicks ? Unanswered : Listening;
}

static uint16_t heardMicros() {
  uint16_t ticks = echo.fell ? echo.fellAtTicks - echo.roseAtTicks : 0;
  return ticks <= LIMIT_TICKS ? ticks * timer1::MICROS_PER_TICK : 0;
}

static void listenToRig() {
  uint16_t sinceReadTicks = triggeredAtTicks - readAtTicks;
  bool early = intervalMs < DATASHEET_MS && sinceReadTicks < DATASHEET_MS * TICKS_PER_MS;
  // An early trigger is given the sensor's usual time, and at least until just before the datasheet's next is due.
  int16_t untilDueTicks = DATASHEET_MS * TICKS_PER_MS - REST_TICKS - sinceReadTicks;
  int16_t usualTicks = (holdOffMs + RISE_MARGIN_MS) * TICKS_PER_MS;
  Stage stage = listen(early ? max(usualTicks, untilDueTicks) : HOLD_OFF_LIMIT_TICKS);
  if (stage == Listening) return;
  if (stage == Answered) {
    holdOffMs = uint16_t(echo.roseAtTicks - triggeredAtTicks) / TICKS_PER_MS;
    return finish(heardMicros());
  }
  // A trigger that came sooner than the datasheet allows may simply have been ignored, so it gives no reading.
  if (!early) finish(0);
  isListening = false;
  burstReadingsLeft = 0;
  waitMs = max(intervalMs, DATASHEET_MS);
}

static void endSingle(Stage stage) {
  single.stage = stage;
  single.echoMicros = stage == Answered ? heardMicros() : 0;
  isRepeating ? watchEcho(echoPin) : ignoreEcho();
}

static bool due() {
  uint16_t nowTicks = timer1::nowTicks();
  uint8_t leastMs = echo.level ? max(intervalMs, DATASHEET_MS + holdOffMs) : waitMs;
  if (echo.fell && uint16_t(nowTicks - echo.fellAtTicks) < REST_TICKS) return false;
  if (uint16_t(nowTicks - readAtTicks) >= uint16_t(leastMs) * TICKS_PER_MS) return true;
  // The tick count wraps after 262 ms, which a long interval and a show can exceed, so milliseconds are checked too.
  return leastMs > DATASHEET_MS && uint16_t(timer1::nowMs() - readings[KEPT_READINGS - 1].atMs) > leastMs + 1u;
}

// If the echo wire came off, a floating pin would pick up noise that reads as waves. The pull-up prevents that.
static void prepare(uint8_t from, uint8_t to) {
  if (to != from) pinMode(to, INPUT_PULLUP);
  timer1::keepTime();
}

void pingForEver(uint8_t newTriggerPin, uint8_t newEchoPin, uint8_t newIntervalMs) {
  triggerPin = newTriggerPin;
  echoPin = newEchoPin;
  intervalMs = newIntervalMs;
  prepare(triggerPin, echoPin);
  readAtTicks = timer1::nowTicks() - DATASHEET_MS * TICKS_PER_MS;
  watchEcho(echoPin);
  isRepeating = true;
  isListening = trigger(triggerPin, echoPin);
  if (!isListening) finish(0);
}

void stop() {
  isRepeating = isListening = false;
  endSingle(Unwanted);
  count = takenCount = burstReadingsLeft = holdOffMs = 0;
  memset(readings, 0, sizeof readings);
}

void pingOnce(uint8_t newTriggerPin, uint8_t newEchoPin) {
  prepare(newTriggerPin, newEchoPin);
  single = {Wanted, newTriggerPin, newEchoPin, 0};
  run();
}

void cancelSingle() {
  if (single.stage == Listening) endSingle(Unwanted);
  single.stage = Unwanted;
}

// A single ping never breaks into a burst, which would delay a wave.
void run() {
  if (isListening) {
    listenToRig();
  } else if (single.stage == Listening) {
    Stage stage = listen(HOLD_OFF_LIMIT_TICKS);
    if (stage != Listening) endSingle(stage);
  } else if (single.stage == Wanted && burstReadingsLeft == 0) {
    single.stage = trigger(single.triggerPin, single.echoPin) ? Listening : Unanswered;
  } else if (isRepeating && due()) {
    isListening = trigger(triggerPin, echoPin);
    if (!isListening) finish(0);
  }
}

bool repeating() { return isRepeating; }
uint8_t pingCount() { return count; }
uint16_t echoMicros() { return readings[KEPT_READINGS - 1].echoMicros; }

const Reading *takeReadings(uint8_t readingCount) {
  takenCount = count;
  return readings + KEPT_READINGS - readingCount;
}

}  // namespace ranger

ISR(PCINT0_vect) {
  uint8_t level = *ranger::echo.input & ranger::echo.mask;
  if (level != ranger::echo.level) ranger::noteEdge(level);
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));
