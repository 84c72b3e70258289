// Decodes the three forms of frame that src/protocol/packed-frame.ts makes: every LED's bytes, indexed colour with a
// palette, or runs of the LEDs that changed. There is no RAM for a second buffer, so each is decoded in place.
#include "frames.h"

#include <string.h>

#include "leds.h"
#include "memory.h"
#include "request.h"

namespace frames {

using leds::matrix;

// 16 RGB colours, or 12 RGBW ones.
constexpr uint8_t PALETTE_BYTES = 48;

static bool readRest(uint16_t length) {
  return request::bytesLeft() == length && request::read(matrix.bytes(), length);
}

// Replaces the palette indexes, which lie at the start of the pixel buffer, with the colours that they stand for. It
// works from the last LED back to the first, so that no index is overwritten before it has been used.
template <uint8_t bytesEach>
static inline __attribute__((always_inline)) void expand(const uint8_t *colours, uint8_t indexBits) {
  uint16_t bitCount = matrix.count * indexBits;
  const uint8_t *indexes = matrix.bytes() + (bitCount + 7) / 8;
  uint8_t *place = matrix.bytes() + matrix.byteCount();
  uint8_t toTop = 1 << indexBits;
  uint8_t bitsLeft = (bitCount - 1) % 8 + 1;
  uint8_t byte = *--indexes << (8 - bitsLeft);
  while (place != matrix.bytes()) {
    if (bitsLeft == 0) {
      byte = *--indexes;
      bitsLeft = 8;
    }
    // The chip multiplies in 2 cycles, but shifts only a bit at a time.
    uint16_t shifted = byte * toTop;
    uint8_t offset = uint8_t(shifted >> 8) * bytesEach;
    byte = shifted;
    bitsLeft -= indexBits;
    if (bytesEach == 4 && offset >= PALETTE_BYTES) {
      for (uint8_t i = 0; i < bytesEach; i++) *--place = 0;
      continue;
    }
    const uint8_t *colour = colours + offset;
    if (bytesEach == 4) *--place = colour[3];
    *--place = colour[2];
    *--place = colour[1];
    *--place = colour[0];
  }
}

// Never inlined, so that the palette is on the stack only now, when no deep call can come on top of it. It
// returns true, so that its caller can end by jumping to it.
__attribute__((noinline)) static bool expand(const uint8_t *received, uint8_t colourBytes, uint8_t indexBits) {
  uint8_t colours[PALETTE_BYTES] = {};
  memcpy(colours, received, colourBytes);
  matrix.bytesEach == 4 ? expand<4>(colours, indexBits) : expand<3>(colours, indexBits);
  return true;
}

static bool readWhole() { return readRest(matrix.byteCount()); }

// The colours wait in the pixel buffer, after the indexes. They fit there whenever this form is shorter than the whole
// frame, and otherwise wait in spare RAM.
__attribute__((noinline)) static bool readPalette() {
  if (!request::read(matrix.bytes(), 1)) return false;
  uint8_t colourCount = *matrix.bytes();
  if (colourCount == 0 || colourCount * matrix.bytesEach > PALETTE_BYTES) return false;
  uint8_t colourBytes = colourCount * matrix.bytesEach;
  uint8_t indexBits = colourCount <= 2 ? 1 : colourCount <= 4 ? 2 : 4;
  uint16_t indexBytes = (matrix.count * indexBits + 7) / 8;
  bool fits = indexBytes + colourBytes <= matrix.byteCount();
  if (!fits && memory::spareBytes() < colourBytes) return false;
  uint8_t *colours = fits ? matrix.bytes() + indexBytes : memory::ledsEnd;
  if (!request::read(colours, colourBytes) || !readRest(indexBytes)) return false;
  return expand(colours, colourBytes, indexBits);
}

__attribute__((noinline)) static bool readChanges() {
  while (request::bytesLeft() > 0) {
    uint8_t run[2];
    if (!request::read(run, sizeof run)) return false;
    uint16_t first = run[0] | (run[1] & 1) << 8;
    uint8_t count = (run[1] >> 1) + 1;
    if (first + count > matrix.count) return false;
    if (!request::read(matrix.bytes() + first * matrix.bytesEach, count * matrix.bytesEach)) return false;
  }
  return true;
}

// True when the pixel buffer may differ from the last frame that the host knows was shown. A frame that lists only the
// changed LEDs is then refused, since it would be applied to the wrong picture.
static bool dirty;

void markDirty() { dirty = true; }

bool read(Form form) {
  if (form == None) return request::bytesLeft() == 0;
  bool wasDirty = dirty;
  dirty = true;
  if (matrix.count == 0) return false;
  if (form == Whole) return readWhole();
  if (form == Palette) return readPalette();
  return !wasDirty && readChanges();
}

void show() {
  dirty = false;
  leds::showMatrix();
}

}  // namespace frames
