// Keeps a table of what each pin is used for, and refuses a mode that would clash with the rig's parts or with a timer
// that is busy.
#include "pins.h"

#include <Arduino.h>
#include <util/atomic.h>

#include "buzzer.h"
#include "commands.h"
#include "leds.h"
#include "reports.h"
#include "servo.h"
#include "timer1.h"
#include "twi.h"

namespace pins {

// A pin's use is its Firmata mode in four bits, or one of these.
enum Use : uint8_t {
  Pinged = Ping & 0x0F,
  // A digital pin that has had no mode since a reset. It counts as an output.
  Unset = 0x0C,
  // An input that was left pulled up when a session ended, so that a part which acts on a low pin stays at rest.
  HeldHigh = 0x0D,
  // An output that stays low, since WS2812s would take the noise on a floating pin for data.
  HeldLow = 0x0E,
  Rig = 0x0F,
};

uint8_t reportedChannels;
uint8_t reportedPorts;

// Two pins to a byte.
static uint8_t uses[COUNT / 2];
// A bit for each pin that is in an input mode, and for each that is in output mode.
static uint8_t inputs[PORT_COUNT];
static uint8_t outputs[PORT_COUNT];

static uint8_t useOf(uint8_t pin) { return pin & 1 ? uses[pin / 2] >> 4 : uses[pin / 2] & 0x0F; }

static void noteUse(uint8_t pin, uint8_t use) {
  uint8_t &pair = uses[pin / 2];
  pair = pin & 1 ? (pair & 0x0F) | use << 4 : (pair & 0xF0) | use;
  bitWrite(inputs[pin / 8], pin % 8, use == Input || use == PullUp);
  bitWrite(outputs[pin / 8], pin % 8, use == Output || use == Unset);
  if (pin >= FIRST_ANALOG) bitClear(reportedChannels, pin - FIRST_ANALOG);
}

// Detaches the note, the servo or the I2C controller from the pin. PWM needs nothing here: digitalWrite turns it off.
static void endUse(uint8_t pin) {
  buzzer::endNoteOn(pin);
  if (useOf(pin) == Servo) servo::detach(pin);
  if (useOf(pin) == I2c) twi::disable();
}

static bool isDriven(uint8_t pin) { return *portModeRegister(digitalPinToPort(pin)) & digitalPinToBitMask(pin); }
static bool isSetHigh(uint8_t pin) { return *portOutputRegister(digitalPinToPort(pin)) & digitalPinToBitMask(pin); }

void begin() {
  // An ADC clock of 250 kHz, twice Arduino's, since the stick is read on the way to every acknowledgement.
  ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1);
}

// As in other Firmatas, a digital pin is reset to a low output. But a pin that is not being driven is left undriven
// until the host writes to it, since a sensor's output may be wired to it.
__attribute__((noinline)) void reset(Reset drivenOutputs) {
  for (uint8_t pin = FIRST; pin < COUNT; pin++) {
    uint8_t use = useOf(pin);
    if (use == Rig || use == HeldHigh) continue;
    endUse(pin);
    // The pin becomes an input before its level is cleared, so that a high output is never driven low meanwhile.
    if (drivenOutputs == Release && use != HeldLow) pinMode(pin, INPUT);
    digitalWrite(pin, LOW);
    noteUse(pin, pin < FIRST_ANALOG ? uint8_t(Unset) : uint8_t(Analog));
  }
  reportedChannels = reportedPorts = 0;
}

bool supports(uint8_t pin, uint8_t mode) {
  if (!exists(pin)) return false;
  if (mode == Analog) return pin >= FIRST_ANALOG;
  if (mode == Pwm) return digitalPinHasPWM(pin);
  // Sequenced servos would hold up the matrix's shows, and a large matrix leaves no RAM for them.
  if (mode == Servo) return timer1::drives(pin) || leds::matrix.count == 0;
  if (mode == I2c) return pin == twi::SDA_PIN || pin == twi::SCL_PIN;
  return mode == Input || mode == Output || mode == PullUp || mode == Ping;
}

static reports::Reason refusalOf(uint8_t pin, uint8_t mode) {
  if (belongsToRig(pin)) return reports::PinInUse;
  if (!supports(pin, mode)) return reports::NoSuchMode;
  bool timerInUse = false;
  // Plain Firmata lets a pin take PWM mode without its timer, as StandardFirmata does beside a servo.
  if (mode == Pwm && timer1::drives(pin)) timerInUse = timer1::keepsTime() && reports::queued();
  if (mode == Pwm) timerInUse |= buzzer::takesPwmFrom(pin);
  if (mode == Servo) timerInUse = dimsOnTimer1(pin);
  if (timerInUse) return reports::TimerInUse;
  if (mode != Servo || servo::hasRoom(pin)) return reports::NoReason;
  // Plain Firmata's text for NoMemory is about I2C.
  return reports::queued() ? reports::NoMemory : reports::NoSuchMode;
}

bool setMode(uint8_t pin, uint8_t mode) {
  if (reports::Reason reason = refusalOf(pin, mode)) {
    // Plain Firmata ignores other modes in silence, as scripts for other Firmatas expect.
    if (reports::queued() || mode == Servo) reports::refuse(reason, pin);
    return false;
  }
  uint8_t use = mode & 0x0F;
  if (use != (isUnset(pin) ? uint8_t(Output) : useOf(pin))) {
    endUse(pin);
    digitalWrite(pin, LOW);
    if (mode == Servo) servo::attach(pin);
  }
  bool driven = mode == Output || mode == Pwm || mode == Servo;
  pinMode(pin, driven ? OUTPUT : mode == PullUp || mode == I2c ? INPUT_PULLUP : INPUT);
  noteUse(pin, use);
  if (mode == Analog) bitSet(reportedChannels, pin - FIRST_ANALOG);
  return true;
}

// Writes to one of the chip's own ports, whose DDR register lies just before its PORT register.
static inline __attribute__((always_inline)) void writeRegisters(volatile uint8_t &port, uint8_t toLow, uint8_t toHigh,
                                                                 uint8_t toDrive) {
  // The buzzer's interrupt may toggle a pin of the same port.
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    port = (port & ~toLow) | toHigh;
    (&port)[-1] |= toDrive;
  }
}

// Writes straight to the port registers, for speed, since writes come by the hundred. Only the pins in `mask` are
// written. An output that has not been driven yet starts to be driven only if it is in `driveMask`.
static void writeMasked(uint8_t port, uint8_t levels, uint8_t mask, uint8_t driveMask) {
  uint8_t toLow = outputs[port] & mask;
  // Writing 1 to an input turns its pull-up on, which is how johnny-five's Button does that.
  uint8_t toHigh = (outputs[port] | inputs[port]) & mask & levels;
  uint8_t toDrive = toLow & driveMask;
  if (port == 0) writeRegisters(PORTD, toLow, toHigh, toDrive);
  if (port == 1) writeRegisters(PORTB, toLow & 0x3F, toHigh & 0x3F, toDrive & 0x3F);
  if (port == 1) writeRegisters(PORTC, toLow >> 6, toHigh >> 6, toDrive >> 6);
  if (port == 2) writeRegisters(PORTC, toLow << 2, toHigh << 2, toDrive << 2);
}

// firmata-io sets one pin by writing to its whole port. In a session, such a write must not start to drive the port's
// other outputs, so only those that it sets high are driven.
void writePort(uint8_t port, uint8_t levels) {
  if (port < PORT_COUNT) writeMasked(port, levels, 0xFF, reports::queued() ? levels : 0xFF);
}

void write(uint8_t pin, bool high) {
  if (exists(pin)) writeMasked(pin / 8, high ? 0xFF : 0, 1 << pin % 8, 0xFF);
}

__attribute__((noinline)) void writeAnalog(uint8_t pin, uint16_t value) {
  if (!exists(pin)) return;
  if (useOf(pin) == Servo) servo::write(pin, value);
  if (useOf(pin) != Pwm) return;
  uint8_t duty = value;
  // For 0 and 255 analogWrite uses no timer, so a pin that has lost its timer can still be switched.
  if (timer1::drives(pin) && timer1::keepsTime()) duty = duty < 128 ? 0 : 255;
  if (buzzer::drives(pin) && duty != 0 && duty != 255) buzzer::endNote();
  analogWrite(pin, duty);
}

static bool isOutput(uint8_t pin) { return exists(pin) && bitRead(outputs[pin / 8], pin % 8); }

// The pins are flipped through their PIN registers, which is quick and leaves the rest of their ports alone.
__attribute__((noinline)) void shiftOut(uint8_t dataPin, uint8_t clockPin, const uint8_t *septets, uint8_t count) {
  if (!isOutput(dataPin) || !isOutput(clockPin) || count == 0) return;
  write(clockPin, LOW);
  bool isHigh = septets[1] & 1;
  write(dataPin, isHigh);
  volatile uint8_t *dataFlip = portInputRegister(digitalPinToPort(dataPin));
  volatile uint8_t *clockFlip = portInputRegister(digitalPinToPort(clockPin));
  uint8_t dataMask = digitalPinToBitMask(dataPin);
  uint8_t clockMask = digitalPinToBitMask(clockPin);
  for (uint8_t clockFall = 0; count > 0; count--, septets += 2) {
    uint8_t byte = joinSeptets(septets);
    for (uint8_t bit = 0x80; bit > 0; bit >>= 1) {
      *clockFlip = clockFall;
      if (bool(byte & bit) != isHigh) *dataFlip = dataMask;
      isHigh = byte & bit;
      // About a microsecond for each half of the clock, which long wires and the slowest shift registers can follow.
      __builtin_avr_delay_cycles(12);
      clockFall = clockMask;
      *clockFlip = clockMask;
      __builtin_avr_delay_cycles(8);
    }
  }
}

void giveToStrip(uint8_t pin) {
  endUse(pin);
  digitalWrite(pin, LOW);
  pinMode(pin, OUTPUT);
  noteUse(pin, HeldLow);
}

void giveToRig(uint8_t pin, uint8_t arduinoMode, bool high) {
  endUse(pin);
  digitalWrite(pin, high);
  pinMode(pin, arduinoMode);
  noteUse(pin, Rig);
}

bool belongsToRig(uint8_t pin) { return exists(pin) && useOf(pin) == Rig; }

void takeBackFromRig() {
  for (uint8_t pin = FIRST; pin < COUNT; pin++) {
    if (useOf(pin) != Rig) continue;
    uint8_t use = !isDriven(pin) ? Pinged : isSetHigh(pin) ? HeldHigh : HeldLow;
    if (use == HeldHigh) pinMode(pin, INPUT_PULLUP);
    noteUse(pin, use);
  }
}

void keepPullUps() {
  for (uint8_t pin = FIRST; pin < COUNT; pin++) {
    if (useOf(pin) == PullUp) noteUse(pin, HeldHigh);
  }
}

bool isUnset(uint8_t pin) { return useOf(pin) == Unset; }

void unset(uint8_t pin) {
  pinMode(pin, INPUT);
  noteUse(pin, Unset);
}

bool dimsOnTimer1(uint8_t exceptPin) {
  uint8_t bits = (exceptPin == timer1::OC1A_PIN ? 0 : _BV(COM1A1)) | (exceptPin == timer1::OC1B_PIN ? 0 : _BV(COM1B1));
  return !timer1::keepsTime() && TCCR1A & bits;
}

uint8_t modeOf(uint8_t pin) {
  uint8_t use = useOf(pin);
  if (use == Unset) return Output;
  if (use == Pinged) return Ping;
  if (use == HeldHigh) return PullUp;
  if (use == HeldLow || use == Rig) return isDriven(pin) ? Output : Input;
  return use;
}

// The duty is read back from the timer, to save RAM. For 0 and 255 analogWrite uses no timer, and sets the pin.
static uint8_t dutyOf(uint8_t pin) {
  uint8_t timer = digitalPinToTimer(pin);
  if (timer == TIMER0A && bit_is_set(TCCR0A, COM0A1)) return OCR0A;
  if (timer == TIMER0B && bit_is_set(TCCR0A, COM0B1)) return OCR0B;
  if (timer == TIMER1A && bit_is_set(TCCR1A, COM1A1)) return OCR1A;
  if (timer == TIMER1B && bit_is_set(TCCR1A, COM1B1)) return OCR1B;
  if (timer == TIMER2A && bit_is_set(TCCR2A, COM2A1)) return OCR2A;
  if (timer == TIMER2B && bit_is_set(TCCR2A, COM2B1)) return OCR2B;
  return isSetHigh(pin) ? 255 : 0;
}

uint16_t stateOf(uint8_t pin) {
  if (useOf(pin) == Servo) return servo::pulseMicros(pin);
  return useOf(pin) == Pwm ? dutyOf(pin) : isSetHigh(pin);
}

uint8_t readPort(uint8_t port) {
  uint8_t levels = port == 0 ? PIND : port == 1 ? (PINB & 0x3F) | PINC << 6 : PINC >> 2;
  return levels & inputs[port];
}

// By the ATmega328P datasheet, going to sleep starts a conversion on the channel that was read last. This waits for
// that conversion to end, or analogRead would return its result for the wrong channel.
uint16_t readChannel(uint8_t channel) {
  loop_until_bit_is_clear(ADCSRA, ADSC);
  return analogRead(channel);
}

}  // namespace pins
