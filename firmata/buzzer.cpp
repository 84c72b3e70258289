#include "buzzer.h"

#include "pins.h"
#include "reports.h"

namespace buzzer {

constexpr uint8_t OC2A_PIN = 11;
constexpr uint8_t OC2B_PIN = 3;
constexpr uint16_t MIN_HERTZ = 31;
constexpr uint16_t MAX_HERTZ = 16000;

// Timer2's prescalers as powers of two, for the clock select values 1 to 7 of the ATmega328P datasheet.
static const uint8_t PRESCALER_SHIFTS[] PROGMEM = {0, 3, 5, 6, 7, 8, 10};

volatile Toggle toggle = {&PINB, 0};

// The rig's buzzer. Its pin is 0 when none is attached.
static struct {
  uint8_t pin : 5;
  bool isActive : 1;
  bool restsHigh : 1;
  uint16_t hertz;
} rig;

// The note that is sounding. Its pin is 0 when there is none.
static struct {
  uint8_t pin : 5;
  bool isTimed : 1;
  uint16_t endMs;
} note;

static bool isPlayable(uint16_t hertz) { return hertz >= MIN_HERTZ && hertz <= MAX_HERTZ; }
static bool rigNeedsTimer() { return rig.pin && !rig.isActive; }

// Takes the smallest prescaler at which half a period fits the 8-bit counter, since that comes nearest to the pitch.
static void startTimer(uint8_t pin, uint16_t hertz) {
  uint32_t halfPeriodCycles = F_CPU / 2 / hertz;
  uint8_t select = 0;
  uint32_t counts;
  do {
    uint8_t shift = pgm_read_byte(PRESCALER_SHIFTS + select++);
    counts = (halfPeriodCycles + (1 << shift >> 1)) >> shift;
  } while (counts > 256);
  uint8_t output = pin == OC2A_PIN ? _BV(COM2A0) : pin == OC2B_PIN ? _BV(COM2B0) : 0;
  TCCR2A = _BV(WGM21) | output;
  if (!output) {
    toggle.input = portInputRegister(digitalPinToPort(pin));
    toggle.mask = digitalPinToBitMask(pin);
    TIMSK2 = _BV(OCIE2A);
  }
  OCR2A = counts - 1;
  OCR2B = TCNT2 = 0;
  TCCR2B = select;
}

// Gives Timer2 to the note, or else to the rig's buzzer, or else back to the 8-bit PWM that the Arduino core set up.
static void assignTimer(uint16_t noteHertz = 0) {
  TIMSK2 = TCCR2B = TCCR2A = 0;
  toggle.mask = 0;
  if (rigNeedsTimer()) digitalWrite(rig.pin, rig.restsHigh);
  if (noteHertz) return startTimer(note.pin, noteHertz);
  if (rigNeedsTimer() && rig.hertz) return startTimer(rig.pin, rig.hertz);
  TCCR2A = _BV(WGM20);
  TCCR2B = _BV(CS22);
}

void attach(uint8_t pin, bool active, bool activeLow) {
  rig.pin = pin;
  rig.isActive = active;
  rig.restsHigh = activeLow;
  pins::giveToRig(pin, OUTPUT, activeLow);
}

void detach() {
  endNote();
  hold(0);
  rig.pin = 0;
}

void hold(uint16_t hertz) {
  if (!isPlayable(hertz)) hertz = 0;
  if (!rig.pin || hertz == rig.hertz) return;
  rig.hertz = hertz;
  if (rig.isActive) return digitalWrite(rig.pin, rig.restsHigh != (hertz > 0));
  if (!note.pin) assignTimer();
}

__attribute__((noinline)) void playNote(uint8_t pin, uint16_t hertz, uint16_t durationMs) {
  if (!isPlayable(hertz)) return endNoteOn(pin);
  if (TCCR2A & (_BV(COM2A1) | _BV(COM2B1))) return reports::refuse(reports::TimerInUse, pin);
  if (!pins::setMode(pin, pins::Output)) return;
  endNote();
  note.pin = pin;
  note.isTimed = durationMs > 0;
  note.endMs = millis() + durationMs;
  assignTimer(hertz);
}

void endNote() {
  uint8_t pin = note.pin;
  if (!pin) return;
  note.pin = 0;
  assignTimer();
  digitalWrite(pin, LOW);
}

void endNoteOn(uint8_t pin) {
  if (pin == note.pin) endNote();
}

void run() {
  if (note.pin && note.isTimed && int16_t(millis() - note.endMs) >= 0) endNote();
}

bool drives(uint8_t pin) { return pin == OC2A_PIN || pin == OC2B_PIN; }
bool takesPwmFrom(uint8_t pwmPin) { return rigNeedsTimer() && drives(pwmPin); }

}  // namespace buzzer

ISR(TIMER2_COMPA_vect) { *buzzer::toggle.input = buzzer::toggle.mask; }
