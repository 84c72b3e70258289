// Reports the digital and analog inputs that the host has asked about.
#pragma once
#include <stdint.h>

namespace inputs {

void reportPort(uint8_t port, bool on);
void reportChannel(uint8_t channel, bool on);

// Reports each port that has changed, and each analog channel.
void sendChangedPorts();
void sendChannels();

// Keeps pings going, ends notes, and queues changes on digital inputs. Any loop that waits in a session must call this.
void watch();

}  // namespace inputs
