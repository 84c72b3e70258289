// The pins' modes and values, and which of them the host wants to hear about.
#pragma once
#include <stdint.h>

namespace pins {

// D0 and D1 are the serial line. A0 to A5 are pins 14 to 19.
constexpr uint8_t FIRST = 2;
constexpr uint8_t FIRST_ANALOG = 14;
constexpr uint8_t COUNT = 20;
// The last two are a Nano's A6 and A7, which are analog inputs and nothing else.
constexpr uint8_t CHANNEL_COUNT = 8;
// A Firmata port is a group of eight pins, counted from D0. These are not the chip's own ports B, C and D.
constexpr uint8_t PORT_COUNT = 3;

enum Mode : uint8_t { Input = 0, Output = 1, Analog = 2, Pwm = 3, Servo = 4, I2c = 6, PullUp = 0x0B, Ping = 0x75 };

inline bool exists(uint8_t pin) { return pin >= FIRST && pin < COUNT; }

// A bit for each analog channel, and for each port, that is being reported.
extern uint8_t reportedChannels;
extern uint8_t reportedPorts;

void begin();

// What a reset does with an output that is being driven.
enum Reset : uint8_t { DriveLow, Release };
// Resets every pin that does not belong to the rig.
void reset(Reset outputs);

bool supports(uint8_t pin, uint8_t mode);
// False if the mode was refused.
bool setMode(uint8_t pin, uint8_t mode);
// These three writes do nothing to a pin that is in the wrong mode.
void write(uint8_t pin, bool high);
void writePort(uint8_t port, uint8_t levels);
void writeAnalog(uint8_t pin, uint16_t value);
// Clocks out `count` bytes, given as pairs of septets, highest bit first. As in johnny-five's shiftOut, each bit is set
// while the clock is low, and the clock is left high. Both pins must be outputs.
void shiftOut(uint8_t dataPin, uint8_t clockPin, const uint8_t *septets, uint8_t count);

// Makes the pin a low output for a node-pixel strip. Writes leave it alone, and a reset leaves it driven.
void giveToStrip(uint8_t pin);
// Gives the pin to the matrix, the sensor or the buzzer, out of Firmata's reach. `arduinoMode` is as for pinMode.
void giveToRig(uint8_t pin, uint8_t arduinoMode, bool high = false);
bool belongsToRig(uint8_t pin);
// Returns the rig's pins to Firmata. A low output stays a low output. A high output becomes a pulled-up input, and
// stays so through every later reset.
void takeBackFromRig();

// Leaves each pulled-up input so through every later reset, as a MAX7219's CS must stay.
void keepPullUps();

// Whether a digital pin has had no mode since the last reset. `unset` makes it so again, and leaves it undriven.
bool isUnset(uint8_t pin);
void unset(uint8_t pin);
// Whether Timer1 is giving PWM to D9 or D10, apart from `exceptPin`.
bool dimsOnTimer1(uint8_t exceptPin = 0);

uint8_t modeOf(uint8_t pin);
// What was last written to the pin. For a servo, that is its pulse in microseconds.
uint16_t stateOf(uint8_t pin);
// The levels of the port's inputs. Its other pins read as 0.
uint8_t readPort(uint8_t port);
uint16_t readChannel(uint8_t channel);

}  // namespace pins
