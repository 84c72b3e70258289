// Plays steady pitches, using Timer2: on the rig's buzzer, and as a "note" on any other pin. The timer holds one pitch,
// so a note silences a passive buzzer while it lasts. Arduino's tone() toggles the pin from an interrupt, so its pitch
// would stall during every show.
#pragma once
#include <Arduino.h>

namespace buzzer {

// An `activeLow` module conducts while its pin is low, so its pin rests high.
void attach(uint8_t pin, bool active, bool activeLow);
// Silences the buzzer, and gives Timer2 back to PWM.
void detach();
// Sounds this pitch until the next call. A pitch that is out of range, such as 0, silences the buzzer.
void hold(uint16_t hertz);

// Sounds a note in place of any other. A duration of 0 has no end, and a pitch that is out of range ends the pin's
// note. It is refused while Timer2 is dimming a pin.
void playNote(uint8_t pin, uint16_t hertz, uint16_t durationMs);
void endNote();
void endNoteOn(uint8_t pin);
// Ends the note once it has lasted its time.
void run();

// Whether this is one of Timer2's two pins.
bool drives(uint8_t pin);
// Whether PWM on this pin is unavailable, because it needs Timer2 and a passive buzzer is using that timer.
bool takesPwmFrom(uint8_t pwmPin);

// The pin that is sounding, for code that has to toggle it. Timer2 toggles D3 and D11 in hardware. Any other pin is
// toggled by the timer's interrupt or, while interrupts are off, by the loop in ws2812.cpp.
struct Toggle {
  // Writing a 1 to a PIN register flips the output.
  volatile uint8_t *input;
  // 0 when there is nothing to toggle.
  uint8_t mask;
};
extern volatile Toggle toggle;

}  // namespace buzzer
