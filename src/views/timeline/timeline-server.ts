import { InputError } from '../../core/errors.ts';
import { type PageServer, type RouteAnswer, servePage } from '../page-server.ts';
import type { Timeline } from './timeline.ts';

const MOST_THUMBNAILS = 100;

function json(value: unknown): RouteAnswer {
  return { type: 'application/json', body: JSON.stringify(value) };
}

/**
 * Serves the timeline page, and reloads the timeline each time that the page is loaded. It only reads: a log or a test
 * is saved by the browser, as a download.
 */
export function serveTimeline(first: Timeline, { port }: { port?: number } = {}): Promise<PageServer> {
  let timeline = first;
  const tickOf = (text: string | null): number => {
    const { ticks } = timeline.overview;
    if (/^\d+$/.test(text ?? '') && Number(text) <= ticks) return Number(text);
    throw new InputError('The recording has no such tick.', `Give a whole number from 0 to ${ticks}.`);
  };
  return servePage({
    view: 'timeline',
    port,
    routes: {
      '/overview': async () => {
        timeline = await timeline.reload();
        return json(timeline.overview);
      },
      '/view': (query) => json(timeline.viewAt(tickOf(query.get('tick')))),
      '/film': (query) =>
        json(
          query
            .getAll('tick')
            .slice(0, MOST_THUMBNAILS)
            .map((tick) => timeline.ledsAt(tickOf(tick))),
        ),
      '/log': (query) => json(timeline.log(tickOf(query.get('from')), tickOf(query.get('to')))),
      '/test': async () => json(await timeline.test()),
    },
  });
}
