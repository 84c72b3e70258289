#include "node_pixel.h"

#include <string.h>

#include "commands.h"
#include "leds.h"
#include "pins.h"
#include "reports.h"
#include "session.h"

namespace node_pixel {

// SetRun is our own addition to node-pixel's commands.
enum Command : uint8_t { Config = 1, Show, SetPixel, SetStrip, Shift, SetRun };
enum Order : uint8_t { Grb, Rgb, Brg };

constexpr uint8_t CONFIG_BYTES_EACH = 3;
constexpr uint8_t LOW_FIVE_BITS = 0x1F;
constexpr uint8_t SHIFT_FORWARD = 0x20;
constexpr uint8_t SHIFT_WRAP = 0x40;

// The colour order. All strips share that of the last one configured, as in node-pixel's own firmware.
static uint8_t order;

// Whether to go ahead with a list of strips. A session refuses the list unless every strip fits in full. Plain Firmata
// accepts it, and leaves off the LEDs that do not fit.
static bool accepts(const uint8_t *strips, uint8_t count) {
  uint16_t roomBytes = leds::roomForStrips();
  if (!reports::queued()) return count * sizeof(leds::Strip) <= roomBytes;
  for (uint8_t i = 0; i < count; i++, strips += CONFIG_BYTES_EACH) {
    uint8_t pin = strips[0] & LOW_FIVE_BITS;
    uint16_t bytes = sizeof(leds::Strip) + joinSeptets(strips + 1) * leds::STRIP_BYTES_EACH;
    reports::Reason reason = reports::NoReason;
    if (i == leds::MAX_STRIPS || bytes > roomBytes) reason = reports::NoMemory;
    if (!pins::exists(pin)) reason = reports::NoSuchMode;
    if (pins::belongsToRig(pin)) reason = reports::PinInUse;
    if (reason) {
      reports::refuse(reason, pin);
      return false;
    }
    roomBytes -= bytes;
  }
  return true;
}

__attribute__((noinline)) static void configure(const uint8_t *strips, uint8_t count) {
  if (!accepts(strips, count) || count > leds::MAX_STRIPS) return;
  leds::beginStrips(count);
  for (; count > 0; strips += CONFIG_BYTES_EACH, count--) {
    order = strips[0] >> 5;
    leds::addStrip(strips[0] & LOW_FIVE_BITS, joinSeptets(strips + 1));
  }
}

static void setLed(uint8_t *led, uint8_t red, uint8_t green, uint8_t blue) {
  led[0] = order == Rgb ? red : order == Brg ? blue : green;
  led[1] = order == Rgb ? green : red;
  led[2] = order == Brg ? green : blue;
}

// Sets `count` LEDs to one colour, which is given as 0xRRGGBB in four septets.
static void paint(uint16_t first, uint16_t count, const uint8_t *colour) {
  if ((first + count) * leds::STRIP_BYTES_EACH > leds::stripByteCount()) return;
  uint8_t blue = colour[0] | colour[1] << 7;
  uint8_t green = colour[1] >> 1 | colour[2] << 6;
  uint8_t red = colour[2] >> 2 | colour[3] << 5;
  for (uint8_t *led = leds::stripBytes() + first * leds::STRIP_BYTES_EACH; count > 0; count--) {
    setLed(led, red, green, blue);
    led += leds::STRIP_BYTES_EACH;
  }
}

// Sets the LEDs from `first` on. Their colours are one stream of bits, lowest first, in `count` septets.
__attribute__((noinline)) static void paintRun(uint16_t first, const uint8_t *septets, uint8_t count) {
  if (first * leds::STRIP_BYTES_EACH >= leds::stripByteCount()) return;
  uint8_t *led = leds::stripBytes() + first * leds::STRIP_BYTES_EACH;
  uint16_t bits = 0;
  uint8_t bitCount = 0;
  uint8_t byteCount = 0;
  // The last three bytes of the stream, oldest first.
  uint8_t blue = 0, green = 0, red = 0;
  for (; count > 0 && led < memory::ledsEnd; count--) {
    bits |= *septets++ << bitCount;
    bitCount += 7;
    if (bitCount < 8) continue;
    blue = green;
    green = red;
    red = bits;
    bits >>= 8;
    bitCount -= 8;
    if (++byteCount < leds::STRIP_BYTES_EACH) continue;
    byteCount = 0;
    setLed(led, red, green, blue);
    led += leds::STRIP_BYTES_EACH;
  }
}

static void reverse(uint8_t *first, uint8_t *end) {
  while (first + 1 < end) {
    uint8_t byte = *first;
    *first++ = *--end;
    *end = byte;
  }
}

// Moves the strips' pixels along. It rotates the buffer by three reversals, a method that needs no extra memory.
__attribute__((noinline)) static void shift(uint8_t how) {
  uint8_t length = (how & LOW_FIVE_BITS) * leds::STRIP_BYTES_EACH;
  if (length > leds::stripByteCount()) return;
  uint8_t *first = leds::stripBytes();
  uint8_t *end = first + leds::stripByteCount();
  bool forward = how & SHIFT_FORWARD;
  uint8_t *cut = forward ? end - length : first + length;
  if (!(how & SHIFT_WRAP)) memset(forward ? cut : first, 0, length);
  reverse(first, cut);
  reverse(cut, end);
  reverse(first, end);
}

__attribute__((noinline)) void execute(const uint8_t *data, uint8_t length) {
  if (data[0] == Config && length >= 4) return configure(data + 1, (length - 1) / CONFIG_BYTES_EACH);
  if (data[0] == Show && length == 1) return leds::showStrips(session::active() ? ws2812::Buzzer : ws2812::SerialLine);
  if (data[0] == SetPixel && length == 7) return paint(joinSeptets(data + 1), 1, data + 3);
  if (data[0] == SetStrip && length == 5) return paint(0, leds::stripByteCount() / leds::STRIP_BYTES_EACH, data + 1);
  if (data[0] == Shift && length == 2) return shift(data[1]);
  if (data[0] == SetRun && length > 3) paintRun(joinSeptets(data + 1), data + 3, length - 3);
}

}  // namespace node_pixel
