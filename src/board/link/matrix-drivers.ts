import type { DisplayWriter, PartHost } from '../../parts/driver.ts';
import type { Capabilities } from '../../protocol/capabilities.ts';
import { packFrame } from '../../protocol/packed-frame.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { ExchangeOutcome, FirmwareClient, MatrixDriver } from './firmware-client.ts';

/** Refreshes are at least this far apart, and on a slow link so far that they take at most a fifth of its time. */
const REFRESH_GAP_MS = 100;
const REFRESH_GAP_FACTOR = 4;
/** A matrix that has just been set up needs none yet. */
const FIRST_REFRESH_MS = 1000;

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
  let refreshDueMs = 0;
  const nowMs = (): number => pins.clock?.now() ?? 0;
  const isRefreshDue = (): boolean => writer?.refresh !== undefined && nowMs() >= refreshDueMs;

  async function finishFrame(hertz: number): Promise<ExchangeOutcome> {
    for (;;) {
      const outcome = await client.exchange(hertz);
      if (outcome !== 'done' || queue.finished >= frameEnd) return outcome;
      // A long frame must not hold up a button's release. The link does this after the frame's last exchange.
      pins.noteCaughtUp();
    }
  }

  /** Draws the frame if there is one, and adds a refresh if one is due. */
  async function draw(hertz: number, leds?: Uint8Array): Promise<ExchangeOutcome> {
    // A frame that a failure cut short goes first, so that frames never pile up in the queue.
    const earlier = queue.finished < frameEnd ? await finishFrame(hertz) : 'done';
    if (earlier !== 'done') return earlier;
    const [startMs, refreshes] = [nowMs(), isRefreshDue()];
    pins.drawWith((host) => {
      if (!writer) refreshDueMs = startMs + FIRST_REFRESH_MS;
      writer ??= openWriter(host);
      if (leds) writer.write(leds);
      if (refreshes) writer.refresh?.();
    });
    frameEnd = queue.end;
    const outcome = await finishFrame(hertz);
    if (refreshes) refreshDueMs = nowMs() + Math.max(REFRESH_GAP_MS, REFRESH_GAP_FACTOR * (nowMs() - startMs));
    return outcome;
  }

  return {
    send: (leds, hertz) => draw(hertz, leds),
    poll: (hertz) => (isRefreshDue() ? draw(hertz) : client.exchange(hertz)),
    release: () => pins.drawWith(() => writer?.release?.()),
    forget() {
      // After a failure the writer is opened afresh, unless no write can have been lost.
      if (!can.countsWrites) writer = undefined;
    },
  };
}
