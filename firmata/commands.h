// Firmata's command bytes, by the names that its protocol gives them.
#pragma once
#include <stdint.h>

constexpr uint8_t DIGITAL_MESSAGE = 0x90;
constexpr uint8_t REPORT_ANALOG = 0xC0;
constexpr uint8_t REPORT_DIGITAL = 0xD0;
constexpr uint8_t ANALOG_MESSAGE = 0xE0;
constexpr uint8_t START_SYSEX = 0xF0;
constexpr uint8_t SET_PIN_MODE = 0xF4;
constexpr uint8_t SET_DIGITAL_PIN = 0xF5;
constexpr uint8_t END_SYSEX = 0xF7;
constexpr uint8_t REPORT_VERSION = 0xF9;
constexpr uint8_t SYSTEM_RESET = 0xFF;

// The byte after START_SYSEX.
constexpr uint8_t SYSEX_PIXELRIG = 0x0C;
constexpr uint8_t SYSEX_REFUSAL = 0x0D;
constexpr uint8_t SYSEX_NOTE = 0x0E;
constexpr uint8_t SYSEX_SHIFT_OUT = 0x0F;
constexpr uint8_t SYSEX_NODE_PIXEL = 0x51;
constexpr uint8_t ANALOG_MAPPING_QUERY = 0x69;
constexpr uint8_t ANALOG_MAPPING_RESPONSE = 0x6A;
constexpr uint8_t CAPABILITY_QUERY = 0x6B;
constexpr uint8_t CAPABILITY_RESPONSE = 0x6C;
constexpr uint8_t PIN_STATE_QUERY = 0x6D;
constexpr uint8_t PIN_STATE_RESPONSE = 0x6E;
constexpr uint8_t EXTENDED_ANALOG = 0x6F;
constexpr uint8_t SERVO_CONFIG = 0x70;
constexpr uint8_t STRING_DATA = 0x71;
constexpr uint8_t PING_READ = 0x75;
constexpr uint8_t I2C_REQUEST = 0x76;
constexpr uint8_t I2C_REPLY = 0x77;
constexpr uint8_t I2C_CONFIG = 0x78;
constexpr uint8_t REPORT_FIRMWARE = 0x79;
constexpr uint8_t SAMPLING_INTERVAL = 0x7A;

inline bool isCommand(uint8_t byte) { return byte & 0x80; }

// The command in a message's first byte, without the pin or port that some carry in their low bits.
inline uint8_t commandOf(uint8_t first) { return first < START_SYSEX ? first & 0xF0 : first; }

// Firmata sends a number 7 bits at a time, low bits first.
inline uint16_t joinSeptets(const uint8_t *septets) { return septets[0] | septets[1] << 7; }
