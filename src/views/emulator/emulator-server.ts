import { z } from 'zod';
import { ADC_MAX } from '../../core/sample.ts';
import { MAX_MESSAGE_BYTES, messageReader, POSES } from '../bench/messages.ts';
import { type PageServer, servePage } from '../page-server.ts';
import { type Seen, Tabs } from '../tabs.ts';
import { restOf } from '../web/held-parts.ts';
import { CELSIUS_RANGE, type EmulatorRequest, type EmulatorViewModel, LCD_SIZES } from './emulator-view.ts';

const read = messageReader<EmulatorRequest | Seen>(
  z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('seen') }),
    ...POSES,
    z.strictObject({
      type: z.literal('pin'),
      pin: z.int().min(0),
      held: z.union([z.boolean(), z.int().min(0).max(ADC_MAX), z.null()]),
    }),
    z.strictObject({
      type: z.literal('thermometer'),
      celsius: z.number().min(CELSIUS_RANGE.least).max(CELSIUS_RANGE.most),
    }),
    z.strictObject({ type: z.literal('lcd'), size: z.enum(LCD_SIZES) }),
  ]),
);

/**
 * Serves the page of an emulated board: on `port` if given (0 is any free one),
 * else on the usual port or failing that any.
 */
export function serveEmulatorPage(viewModel: EmulatorViewModel, port?: number): Promise<PageServer> {
  const open = (): Tabs<EmulatorRequest> =>
    new Tabs({
      picture: () => viewModel.view(),
      read,
      request: (asked) => viewModel.request(asked),
      lettingGo: ({ type }) => restOf(type),
    });
  return servePage({ view: 'emulator', port, live: { maxMessageBytes: MAX_MESSAGE_BYTES, open } });
}
