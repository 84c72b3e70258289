import * as z from 'zod';
import { INPUT_RANGES } from '../../core/part-state.ts';
import { ADC_MAX } from '../../core/sample.ts';
import type { ViewModel, ViewRequest } from '../../core/view-state.ts';
import { benchRoutes, benchSource } from '../bench/bench-server.ts';
import { MAX_MESSAGE_BYTES, messageReader, POSES } from '../bench/messages.ts';
import { type PageServer, type RouteAnswer, servePage } from '../page-server.ts';
import { buildSite } from '../site.ts';
import { type PageSource, type Seen, Tabs } from '../tabs.ts';
import { restOf } from '../web/held-parts.ts';
import { LCD_SIZES, type PartsRequest, type PartsViewModel } from './parts-view.ts';

const fields = z.record(z.string(), z.unknown());
const [leastCelsius, mostCelsius] = INPUT_RANGES.celsius;

const read = messageReader<PartsRequest | Seen>(
  z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('seen') }),
    z.strictObject({ type: z.literal('set'), id: z.int(), change: fields, rest: fields.optional() }),
    z.strictObject({
      type: z.literal('pin'),
      pin: z.int().min(0),
      held: z.union([z.boolean(), z.int().min(0).max(ADC_MAX), z.null()]),
    }),
    z.strictObject({ type: z.literal('lcd'), size: z.enum(LCD_SIZES) }),
    z.strictObject({ type: z.literal('thermometer'), celsius: z.number().min(leastCelsius).max(mostCelsius) }),
    ...POSES,
  ]),
);

function partsSource(viewModel: PartsViewModel): PageSource<PartsRequest> {
  return {
    picture: () => viewModel.view(),
    read,
    request: (asked) => viewModel.request(asked),
    lettingGo: (asked) =>
      asked.type === 'set' ? asked.rest && { type: 'set', id: asked.id, change: asked.rest } : restOf(asked.type),
  };
}

/** One socket serves both pages: its picture has all that either shows, and it takes the messages of both. */
function withBench(
  parts: PageSource<PartsRequest>,
  bench: PageSource<ViewRequest>,
): PageSource<PartsRequest | ViewRequest> {
  const isForParts = (asked: PartsRequest | ViewRequest): asked is Exclude<PartsRequest, ViewRequest> =>
    ['set', 'pin', 'lcd', 'thermometer'].includes(asked.type);
  return {
    picture: () => ({ ...bench.picture(), ...parts.picture() }),
    read: (text) => bench.read(text) ?? parts.read(text),
    request: (asked) => (isForParts(asked) ? parts.request(asked) : bench.request(asked)),
    lettingGo: (asked) => (isForParts(asked) ? parts.lettingGo(asked) : bench.lettingGo(asked)),
  };
}

/** The bench page's own routes, and the page itself under `/bench`. */
async function routesOfBench(bench: ViewModel): Promise<Record<string, () => RouteAnswer>> {
  const files = [...(await buildSite('bench'))].map(([path, { type, body }]) =>
    path === '/'
      ? ['/bench', () => ({ type, body: body.replaceAll('"/page.', '"/bench/page.') })]
      : [`/bench${path}`, () => ({ type, body })],
  );
  return { ...benchRoutes(bench), ...Object.fromEntries(files) };
}

/**
 * Serves the page of parts: on `port` if given (0 is any free one), else on the usual port or failing that any.
 * With `bench`, the page's keys play the rig's games, and it links to the bench page.
 */
export async function servePartsPage(
  viewModel: PartsViewModel,
  { port, bench }: { readonly port?: number; readonly bench?: ViewModel },
): Promise<PageServer> {
  const parts = partsSource(viewModel);
  const open = () => (bench ? new Tabs(withBench(parts, benchSource(bench))) : new Tabs(parts));
  return servePage({
    view: 'parts',
    port,
    routes: bench && (await routesOfBench(bench)),
    // The pictures from @wokwi/elements light their LEDs with style attributes.
    hasStyleAttributes: true,
    live: { maxMessageBytes: MAX_MESSAGE_BYTES, open },
  });
}
