import type { DisplayWriter, PartHost } from '../../parts/driver.ts';
import type { Capabilities } from '../../protocol/capabilities.ts';
import { packFrame } from '../../protocol/packed-frame.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { ExchangeOutcome, FirmwareClient, MatrixDriver } from './firmware-client.ts';

/** Sends each frame as one request, in its shortest form. It needs our firmware. */
export function createPackedDriver(client: FirmwareClient, bytesPerLed: number): MatrixDriver {
  let shown: Uint8Array | undefined;
  return {
    send(leds, hertz) {
      const frame = packFrame(leds, shown, bytesPerLed);
      shown = leds;
      return client.exchange(hertz, frame);
    },
    forget() {
      shown = undefined;
    },
  };
}

/** Draws each frame by calls to johnny-five or node-pixel, and exchanges until the board has carried them all out. */
export function createFirmataDriver(
  client: FirmwareClient,
  pins: RigPins,
  can: Capabilities,
  openWriter: (host: PartHost) => DisplayWriter,
): MatrixDriver {
  const { queue } = pins;
  let writer: DisplayWriter | undefined;
  let frameEnd = 0;

  async function finishFrame(hertz: number): Promise<ExchangeOutcome> {
    for (;;) {
      const outcome = await client.exchange(hertz);
      if (outcome !== 'done' || queue.finished >= frameEnd) return outcome;
      // A long frame must not hold up a button's release. The link does this after the frame's last exchange.
      pins.noteCaughtUp();
    }
  }

  return {
    async send(leds, hertz) {
      // A frame that a failure cut short goes first, so that frames never pile up in the queue.
      const earlier = queue.finished < frameEnd ? await finishFrame(hertz) : 'done';
      if (earlier !== 'done') return earlier;
      pins.drawWith((host) => {
        writer ??= openWriter(host);
        writer.write(leds);
      });
      frameEnd = queue.end;
      return finishFrame(hertz);
    },
    forget() {
      // After a failure the writer is opened afresh, unless no write can have been lost.
      if (!can.countsWrites) writer = undefined;
    },
  };
}
