// Servos, whose pulses Timer1 times in one of two ways. While there are servos only on D9 and D10, the timer's compare
// outputs make the pulses, which a show cannot disturb. With a servo on any other pin, all are "sequenced", as in
// Arduino's Servo library: an interrupt makes one pulse after another, and a show has to wait for the end of a pulse.
#pragma once
#include <stdint.h>

namespace servo {

// Whether a servo on this pin fits in RAM.
bool hasRoom(uint8_t pin);
// A servo gets no pulses until the first write.
void attach(uint8_t pin);
void setRange(uint8_t pin, uint16_t minMicros, uint16_t maxMicros);
// A value below 544 is degrees and any other is microseconds, as in Arduino's Servo library.
void write(uint8_t pin, uint16_t value);
// Stops the pulses. A pulse that is under way is left to end first, since a shortened one would move the servo.
void detach(uint8_t pin);
// 0 while there are no pulses.
uint16_t pulseMicros(uint8_t pin);

// Stops all sequenced servos and gives their RAM back. The continuous I2C reads must be reset next.
void endSequence();
// Turns interrupts off, once no sequenced pulse is under way.
void holdInterrupts();

}  // namespace servo
